"""The acoustic model: two small convolutions, then residual blocks, 33 outputs a second.

Every operation here has a twin among Kaldi's nnet3 components, which `kaldi.py` writes, and
another in the count decoder's `network.py`.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from assistant.hearing.counts.network import BLANK, HOPS_A_FRAME, LOOK_AHEAD, TAPS

from . import features
from .sounds import ENGLISH, OTHER, OUTPUTS

WIDTH = 192
HIDDEN = 384
INPUT_SCALE = 0.25
INPUT_CENTRE = 1.5


class Block(nn.Module):
    """A filter over time for each channel, then a two-layer mix of the channels."""

    def __init__(self, ahead: int) -> None:
        super().__init__()
        self.ahead = ahead
        self.filter = nn.Conv2d(WIDTH, WIDTH, (TAPS, 1), groups=WIDTH, bias=False)
        self.norm = nn.BatchNorm1d(WIDTH)
        self.up = nn.Linear(WIDTH, HIDDEN)
        self.down = nn.Linear(HIDDEN, WIDTH)
        self.filter.weight.data[:, :, TAPS - 1 - ahead] += 0.5

    def forward(self, x: Tensor) -> Tensor:
        before = x[:, :1].expand(-1, TAPS - 1 - self.ahead, -1)
        after = x[:, -1:].expand(-1, self.ahead, -1)
        padded = torch.cat([before, x, after], 1)[:, :, None].permute(0, 3, 1, 2)
        filtered = self.filter(padded).permute(0, 2, 3, 1).reshape(-1, WIDTH)
        return x + self.down(self.up(self.norm(filtered)).relu_()).view_as(x)


def _within_sets(scores: Tensor) -> Tensor:
    """Log probabilities of the blank, and of each sound given that its set is being spoken."""
    sounding = scores[..., ENGLISH.start :].logsumexp(-1, keepdim=True)
    total = torch.logaddexp(scores[..., : ENGLISH.start], sounding)
    sets = [scores[..., sounds].log_softmax(-1) + sounding for sounds in (ENGLISH, OTHER)]
    return torch.cat([scores[..., : ENGLISH.start], *sets], -1) - total


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.floor = nn.Buffer(torch.from_numpy(features.floor()))
        self.first = nn.Conv2d(1, 24, (7, 5), (HOPS_A_FRAME, 2), (0, 2))
        self.second = nn.Conv2d(24, 32, (1, 5), (1, 2), (0, 2))
        self.project = nn.Linear(32 * features.BINS // 4, WIDTH)
        self.blocks = nn.ModuleList(Block(ahead) for ahead in LOOK_AHEAD)
        self.norm = nn.BatchNorm1d(WIDTH)
        self.output = nn.Linear(WIDTH, OUTPUTS)
        self.halfway = nn.Sequential(nn.BatchNorm1d(WIDTH), nn.Linear(WIDTH, OUTPUTS))
        self.output.bias.data[BLANK] = 3

    def forward(self, mel: Tensor) -> tuple[Tensor, Tensor]:
        """Log probabilities from the top, and from halfway up, which only training uses."""
        x = (mel - self.floor).relu() * INPUT_SCALE - INPUT_CENTRE
        x = functional.pad(x[:, None], (0, 0, 3, 3), "replicate")
        x = self.first(x.contiguous(memory_format=torch.channels_last)).relu_()
        x = self.project(self.second(x).relu_().permute(0, 2, 3, 1).flatten(2))
        for depth, block in enumerate(self.blocks):
            if depth == len(self.blocks) // 2:
                middle = self.halfway(x.flatten(0, 1))
            x = block(x)
        top = self.output(self.norm(x.flatten(0, 1)))
        shape = (*x.shape[:2], OUTPUTS)
        return _within_sets(top.view(shape).float()), _within_sets(middle.view(shape).float())

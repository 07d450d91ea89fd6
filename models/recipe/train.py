"""CTC training, with a checkpoint every hundred steps."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from tqdm import tqdm

from assistant.hearing.counts.network import BLANK, HOPS_A_FRAME

from .corpus import Clip
from .kaldi_reader import unfold
from .network import Network
from .scenes import Scene, Scenes
from .sounds import OUTPUTS

LEARNING_RATE = 3e-3
TUNING_RATE = 5e-4
WEIGHT_DECAY = 0.04
SURELY_BLANK = torch.where(torch.arange(OUTPUTS) == BLANK, 0.0, -30.0)
# Nearly twice as quick where the processor has it, and 70 times slower elsewhere.
BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def _muon_step(weights: list[Tensor], momenta: list[Tensor], rate: float) -> None:
    """PyTorch's own Muon always works in bfloat16."""
    for weight, momentum in zip(weights, momenta, strict=True):
        momentum.lerp_(weight.grad, 0.08)
        update = weight.grad.lerp(momentum, 0.92)
        tall = update.shape[0] > update.shape[1]
        update = (update.T if tall else update) / (update.norm() + 1e-7)
        update = update.bfloat16() if BFLOAT16 else update
        for _ in range(5):
            gram = update @ update.T
            update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
        weight.data.mul_(1 - rate * WEIGHT_DECAY)
        weight.data.sub_(update.T if tall else update, alpha=rate * 0.2 * max(weight.shape) ** 0.5)


def _mel(batch: list[Scene]) -> Tensor:
    return torch.from_numpy(np.stack([scene.mel for scene in batch]))


def _losses(network: Network, batch: list[Scene]) -> list[Tensor]:
    targets = torch.tensor([label for scene in batch for label in scene.labels])
    lengths = [len(scene.labels) for scene in batch]
    unjudged = torch.from_numpy(np.stack([it.unjudged[::HOPS_A_FRAME, None] for it in batch]))
    with torch.autocast("cpu", enabled=BFLOAT16):
        outputs = network(_mel(batch))
    return [
        functional.ctc_loss(
            torch.where(unjudged, SURELY_BLANK, output).transpose(0, 1),
            targets,
            [output.shape[1]] * len(batch),
            lengths,
            reduction="sum",
            zero_infinity=True,
        )
        / len(targets)
        for output in outputs
    ]


def train(
    groups: dict[str, list[Clip]], checkpoint: Path, steps: int, start: Network | None
) -> None:
    """`start` is a network from `kaldi_reader` to go on from, or None to begin afresh."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    network, peak_rate = (start, TUNING_RATE) if start else (Network(), LEARNING_RATE)
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.995), use_buffers=True)
    named = dict(network.named_parameters())
    hidden = [named.pop(n) for n in list(named) if n.endswith(("up.weight", "down.weight"))]
    hidden.append(named.pop("project.weight"))
    adam = torch.optim.AdamW(named.values(), betas=(0.9, 0.98), weight_decay=0.01)
    parts = {"network": network, "average": average, "adam": adam}
    momenta, done = [torch.zeros_like(weight) for weight in hidden], 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        momenta, done = saved["momenta"], saved["step"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    scenes = Scenes(groups, np.random.default_rng(done))
    if start and not done:
        unfold(network, _mel(scenes.batch()))
    network.train()
    progress = tqdm(range(done + 1, steps + 1), "training", steps, initial=done, mininterval=20)
    recent: list[float] = []
    for step in progress:
        rate = peak_rate * min(step / 60, 1, 0.02 + (1 - step / steps) / 0.6)
        top, halfway = _losses(network, scenes.batch())
        network.zero_grad()
        (0.75 * top + 0.25 * halfway).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2)
        adam.param_groups[0]["lr"] = rate
        adam.step()
        _muon_step(hidden, momenta, rate)
        average.update_parameters(network)
        recent = [*recent[-99:], top.item()]
        progress.set_postfix(loss=f"{np.mean(recent):.3f}", refresh=False)
        if step % 100 == 0 or step == steps:
            state = {name: part.state_dict() for name, part in parts.items()}
            torch.save(state | {"momenta": momenta, "step": step}, checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)


def trained(checkpoint: Path) -> Network:
    """The running average of the weights, which generalises better than the last step's."""
    average = AveragedModel(Network())
    average.load_state_dict(torch.load(checkpoint)["average"])
    network: Network = average.module.eval()
    return network


def averaged(start: Network, tuned: Network) -> Network:
    """Halfway between them keeps what tuning has learnt, and forgets less of the rest."""
    for weight, before in zip(tuned.parameters(), start.parameters(), strict=True):
        weight.data.lerp_(before.data, 0.5)
    return tuned

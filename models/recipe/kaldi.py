"""Writes the trained network as `final.mdl`, in Kaldi's binary format."""

import math
import struct

import numpy as np
import torch
from torch import Tensor, nn

from assistant.hearing.counts.network import BLANK, TAPS

from .features import BINS
from .network import INPUT_CENTRE, INPUT_SCALE, WIDTH, Network
from .sounds import ANY_SOUNDS, ENGLISH, OTHER, OUTPUTS

SHARPNESS_OF_MAXIMUM = 8


def _tokens(*names: str) -> bytes:
    return "".join(f"{name} " for name in names).encode()


def _ints(*values: int) -> bytes:
    return b"".join(struct.pack("<bi", 4, value) for value in values)


def _int_list(values: list[int]) -> bytes:
    return _ints(len(values)) + np.array(values, "<i4").tobytes()


def _vector(values: Tensor) -> bytes:
    return b"FV " + _ints(len(values)) + bytes(values.float().numpy().tobytes())


def _matrix(values: Tensor) -> bytes:
    """Kaldi's compressed form, two bytes a weight. Zero stays exact: a convolution has many."""
    step = (values.max() - values.min()).item() / 65534
    low, span = math.floor(values.min().item() / step) * step, 65535 * step
    levels = ((values - low) / span * 65535).round().numpy().astype("<u2")
    return b"CM2 " + struct.pack("<ffii", low, span, *values.shape) + bytes(levels.tobytes())


def _transition_model(outputs: list[int]) -> bytes:
    """One state a phone. Phone k, from 1, loops on transition 2k-1 and leaves on 2k."""
    half, count = struct.pack("<bf", 4, 0.5), len(outputs)
    states = _ints(2, 0, 2, 0) + half + _ints(1) + half + _ints(-1, 0)
    return b"".join(
        [
            _tokens("<TransitionModel>", "<Topology>"),
            _int_list(list(range(1, count + 1))) + _int_list([-1] + [0] * count),
            _ints(1) + states,
            _tokens("</Topology>", "<Triples>") + _ints(count),
            *(_ints(phone, 0, output) for phone, output in enumerate(outputs, 1)),
            _tokens("</Triples>", "<LogProbs>") + _vector(torch.full([2 * count + 1], -0.693)),
            _tokens("</LogProbs>", "</TransitionModel>"),
        ]
    )


class _Nnet3:
    def __init__(self) -> None:
        self.lines = [f"input-node name=input dim={BINS}"]
        self.components: list[bytes] = []

    def add(self, kind: str, source: str, body: bytes) -> str:
        name = f"n{len(self.components)}"
        self.lines.append(f"component-node name={name} component={name} input={source}")
        opening = _tokens("<ComponentName>", name, f"<{kind}Component>")
        self.components.append(opening + body + _tokens(f"</{kind}Component>"))
        return name

    def affine(self, source: str, weight: Tensor, bias: Tensor) -> str:
        body = b"<LinearParams> " + _matrix(weight) + b"<BiasParams> " + _vector(bias)
        return self.add("FixedAffine", source, body)

    def plain(self, kind: str, source: str, width: int) -> str:
        empty = _vector(torch.zeros(0))
        body = b"<Dim> " + _ints(width) + b"<ValueAvg> " + empty + b"<DerivAvg> " + empty
        return self.add(kind, source, body + b"<Count> " + struct.pack("<bd", 8, 0))

    def relu(self, source: str, weight: Tensor, bias: Tensor) -> str:
        return self.plain("RectifiedLinear", self.affine(source, weight, bias), len(bias))

    def copy(self, source: str, width: int) -> str:
        return self.add("FixedBias", source, b"<Bias> " + _vector(torch.zeros(width)))

    def filter(self, source: str, taps: Tensor, ahead: int) -> str:
        frames = _frames(source, range(3 * (ahead + 1 - TAPS), 3 * ahead + 1, 3))
        scaled = self.add("FixedScale", frames, b"<Scales> " + _vector(taps.flatten()))
        sizes = b"<InputDim> " + _ints(TAPS * WIDTH) + b"<OutputDim> " + _ints(WIDTH)
        return self.add("SumBlock", scaled, sizes + b"<Scale> " + struct.pack("<bf", 4, 1))

    def part(self, source: str, start: int, stop: int) -> str:
        name = f"part{len(self.lines)}"
        where = f"input-node={source} dim-offset={start} dim={stop - start}"
        self.lines.append(f"dim-range-node name={name} {where}")
        return name

    def log_softmax(self, source: str, start: int, stop: int) -> str:
        return self.plain("LogSoftmax", self.part(source, start, stop), stop - start)

    def within_sets(self, scores: str) -> str:
        """The chance of any sound is one sound's chance among all, over that among the sounds."""
        among_all = self.log_softmax(scores, BLANK, OUTPUTS)
        among_sounds = self.log_softmax(scores, ENGLISH.start, OUTPUTS)
        outputs = [self.part(among_all, BLANK, ENGLISH.start)]
        for start, stop in ((ENGLISH.start, ENGLISH.stop), (OTHER.start, OTHER.stop)):
            divisor = self.part(among_sounds, start - ENGLISH.start, stop - ENGLISH.start)
            sounding = f"Sum({self.part(among_all, start, stop)}, Scale(-1, {divisor}))"
            outputs.append(f"Sum({sounding}, {self.log_softmax(scores, start, stop)})")
        return self.copy(f"Append({', '.join(outputs)})", OUTPUTS)

    def maximum(self, source: str, among: list[int]) -> str:
        """Kaldi has none, but a steep softmax's normaliser is nearly one."""
        choice = torch.eye(OUTPUTS)[among] * SHARPNESS_OF_MAXIMUM
        steep = self.affine(source, choice, torch.zeros(len(among)))
        normalised = self.log_softmax(steep, 0, len(among))
        scale = 1 / SHARPNESS_OF_MAXIMUM
        first, divided = self.part(steep, 0, 1), self.part(normalised, 0, 1)
        return f"Sum(Scale({scale}, {first}), Scale({-scale}, {divided}))"

    def finish(self, output: str) -> bytes:
        nodes = "\n".join([*self.lines, f"output-node name=output input={output}"])
        return b"".join(
            [
                f"<Nnet3> \n{nodes}\n\n<NumComponents> ".encode() + _ints(len(self.components)),
                *self.components,
                _tokens("</Nnet3>", "<LeftContext>") + _ints(0) + b"<RightContext> " + _ints(0),
                b"<Priors> " + _vector(torch.zeros(0)),
            ]
        )


def _frames(source: str, offsets: range) -> str:
    return f"Append({', '.join(f'Offset({source}, {offset})' for offset in offsets)})"


def _dense(convolution: nn.Conv2d, frames: int, bins: int) -> tuple[Tensor, Tensor]:
    """The convolution as a matrix, found by feeding it every unit input."""
    size = frames * bins * convolution.in_channels
    units = torch.cat([torch.zeros(1, size), torch.eye(size)])
    images = units.view(size + 1, frames, bins, -1).permute(0, 3, 1, 2)
    responses = convolution(images).permute(0, 2, 3, 1).flatten(1)
    return (responses[1:] - responses[0]).T, responses[0]


def _folded(norm: nn.BatchNorm1d, linear: nn.Linear) -> tuple[Tensor, Tensor]:
    scale = norm.weight / (norm.running_var + norm.eps).sqrt()
    return linear.weight * scale, linear(norm.bias - norm.running_mean * scale)


def acoustic_model(network: Network, outputs: list[int], blank_penalty: float) -> bytes:
    """`outputs` gives the network's output for each of the graph's phones."""
    net = _Nnet3()
    with torch.no_grad():
        x = net.relu("input", torch.eye(BINS), -network.floor)
        weight, bias = _dense(network.first, 7, BINS)
        bias = bias - INPUT_CENTRE * weight.sum(1)
        x = net.relu(_frames(x, range(-3, 4)), weight * INPUT_SCALE, bias)
        x = net.relu(x, *_dense(network.second, 1, BINS // 2))
        x = net.affine(x, network.project.weight, network.project.bias)
        for block in network.blocks:
            y = net.filter(x, block.filter.weight.view(WIDTH, TAPS).T, block.ahead)
            y = net.relu(y, *_folded(block.norm, block.up))
            y = net.affine(y, block.down.weight, block.down.bias)
            x = net.copy(f"Sum({x}, {y})", WIDTH)
        weight, bias = _folded(network.norm, network.output)
        bias[BLANK] -= blank_penalty
        x = net.within_sets(net.affine(x, weight, bias))
    scores = [x, *(net.maximum(x, among) for among in ANY_SOUNDS.values())]
    return b"\0B" + _transition_model(outputs) + net.finish(f"Append({', '.join(scores)})")

"""Reads a `final.mdl` that `kaldi.py` wrote back into a network, so that training can go on."""

from pathlib import Path

import torch
from torch import Tensor, nn

from assistant.hearing.counts.network import BLANK, TAPS, stored_arrays

from .features import BINS
from .network import INPUT_CENTRE, INPUT_SCALE, WIDTH, Network
from .sounds import NEAREST_ENGLISH, OTHER, OTHER_SOUNDS, output


def _set(layer: nn.Linear | nn.Conv2d, weight: Tensor, bias: Tensor) -> None:
    layer.weight.data.copy_(weight.reshape(layer.weight.shape))
    layer.bias.data.copy_(bias)


def read(path: Path, blank_penalty: float) -> Network:
    """Its normalising layers pass everything through, until `unfold` has seen some speech."""
    network, arrays = Network(), map(torch.tensor, stored_arrays(path.read_bytes()))
    network.eval()
    next(arrays), next(arrays)  # The floor, which is not learnt.
    # In a convolution's matrix, the second output position is the first that sees no padding.
    weight, bias = next(arrays)[24:48] / INPUT_SCALE, next(arrays)[24:48]
    _set(network.first, weight.view(24, 7, BINS)[..., :5], bias + INPUT_CENTRE * weight.sum(1))
    weight, bias = next(arrays)[32:64], next(arrays)[32:64]
    _set(network.second, weight.view(32, -1, 24)[:, :5].transpose(1, 2), bias)
    _set(network.project, next(arrays), next(arrays))
    for block in network.blocks:
        block.filter.weight.data.copy_(next(arrays).view(TAPS, WIDTH).T[:, None, :, None])
        _set(block.up, next(arrays), next(arrays))
        _set(block.down, next(arrays), next(arrays))
    weight, bias = next(arrays), next(arrays)
    if len(bias) < OTHER.stop:  # With one set of sounds, the second starts from the English ones.
        nearest = [output(sound, "en") for sound in OTHER_SOUNDS.translate(NEAREST_ENGLISH)]
        outputs = [*range(OTHER.start), *nearest]
        weight, bias = weight[outputs], bias[outputs]
    _set(network.output, weight, bias)
    network.output.bias.data[BLANK] += blank_penalty
    return network


def unfold(network: Network, mel: Tensor) -> None:
    """Gives each normalising layer the statistics of `mel`, and leaves the outputs as they were."""
    pairs = [(block.norm, block.up) for block in network.blocks] + [(network.norm, network.output)]
    seen: list[Tensor] = []
    hooks = [norm.register_forward_pre_hook(lambda _, x: seen.append(x[0])) for norm, _ in pairs]
    with torch.no_grad():
        network(mel)
    for (norm, linear), inputs, hook in zip(pairs, seen, hooks, strict=True):
        hook.remove()
        norm.running_mean, norm.running_var = inputs.mean(0), inputs.var(0)
        deviation = (norm.running_var + norm.eps).sqrt()
        _set(linear, linear.weight * deviation, linear(norm.running_mean))
    # The halfway output is not stored. The top one is a fair start for it.
    _set(network.halfway[1], network.output.weight, network.output.bias)

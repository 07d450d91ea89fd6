"""The built-in network as streams, from the weights that Vosk loads. The recipe trains it."""

import re
import struct
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from .features import Floats

TAPS = 7
HOPS_A_FRAME = 3
LOOK_AHEAD = (1, 1, 1, 0, 1, 0, 1, 0, 1, 0)
"""For each block, in frames. Each delays an answer by 30 ms."""
BLANK = 0

_FIELD = re.compile(rb"<LinearParams> CM2 |<(?:BiasParams|Scales)> FV \x04")


def stored_arrays(model: bytes) -> Iterator[Floats]:
    """The matrices and vectors of a `final.mdl` that the recipe wrote, in their order."""
    at = 0
    while field := _FIELD.search(model, at):
        if field[0].endswith(b"CM2 "):
            low, span, rows, columns = struct.unpack_from("<ffii", model, field.end())
            levels = np.frombuffer(model, "<u2", rows * columns, field.end() + 16)
            at = field.end() + 16 + levels.nbytes
            yield (low + levels.reshape(rows, columns) * (span / 65535)).astype(np.float32)
        else:
            (size,) = struct.unpack_from("<i", model, field.end())
            at = field.end() + 4 + 4 * size
            yield np.frombuffer(model, "<f4", size, field.end() + 4).copy()


class Affine(NamedTuple):
    weight: Floats
    bias: Floats

    def __call__(self, x: Floats) -> Floats:
        # With few rows, this order of the product takes half the time.
        return np.asarray((self.weight @ x.T).T + self.bias)

    def rectified(self, x: Floats) -> Floats:
        return np.maximum(self(x), 0)


class Block(NamedTuple):
    taps: Floats
    up: Affine
    down: Affine


class Weights(NamedTuple):
    floor: Affine
    first: Affine
    second: Affine
    project: Affine
    blocks: list[Block]
    output: Affine


@cache
def read_weights(path: Path) -> Weights:
    arrays = stored_arrays(path.read_bytes())

    def affine() -> Affine:
        return Affine(next(arrays), next(arrays))

    front = affine(), affine(), affine(), affine()
    blocks = [Block(next(arrays).reshape(TAPS, -1), affine(), affine()) for _ in LOOK_AHEAD]
    return Weights(*front, blocks, affine())


class _Windows:
    """Each row of a stream with its neighbours. The first and last rows stand in past the ends."""

    def __init__(self, ahead: int, stride: int = 1) -> None:
        self._ahead, self._stride = ahead, stride
        self._kept: Floats | None = None

    def __call__(self, rows: Floats, *, is_last: bool) -> Floats:
        """Returns the windows that these rows complete, by window, tap and channel."""
        if self._kept is None and len(rows):
            self._kept = rows[:1].repeat(TAPS - 1 - self._ahead, 0)
        rows = rows if self._kept is None else np.concatenate([self._kept, rows])
        if is_last:
            rows = np.concatenate([rows, rows[-1:].repeat(self._ahead, 0)])
        starts = np.arange(0, len(rows) - TAPS + 1, self._stride)
        self._kept = rows[len(starts) * self._stride :] if len(rows) else None
        return rows.take(starts[:, None] + np.arange(TAPS), 0)


class Network:
    """It runs several streams side by side, because one product for all is far quicker."""

    def __init__(self, weights: Weights, streams: int) -> None:
        self._weights = weights
        self._inputs = [_Windows(TAPS // 2, HOPS_A_FRAME) for _ in range(streams)]
        self._blocks = [[_Windows(ahead) for _ in range(streams)] for ahead in LOOK_AHEAD]

    def feed(self, mels: Sequence[Floats], *, is_last: bool = False) -> list[Floats]:
        """Returns each stream's new frames: unnormalised log odds, with Vosk's blank penalty."""
        weights = self._weights

        def windows(layer: list[_Windows], streams: Sequence[Floats]) -> tuple[Floats, list[int]]:
            found = [it(rows, is_last=is_last) for it, rows in zip(layer, streams, strict=True)]
            return np.concatenate(found), [*map(len, found)]

        x, sizes = windows(self._inputs, [*map(weights.floor.rectified, mels)])
        x = weights.first.rectified(x.reshape(len(x), TAPS * x.shape[2]))
        x = weights.project(weights.second.rectified(x))
        for block, layer, ahead in zip(weights.blocks, self._blocks, LOOK_AHEAD, strict=True):
            x, sizes = windows(layer, _parts(x, sizes))
            filtered = np.einsum("ftc,tc->fc", x, block.taps)
            x = x[:, TAPS - 1 - ahead] + block.down(block.up.rectified(filtered))
        return _parts(weights.output(x), sizes)


def _parts(rows: Floats, sizes: list[int]) -> list[Floats]:
    return [rows[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]

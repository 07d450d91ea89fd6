"""The last few seconds of sound, and how loud each moment of them was."""

from collections import deque
from itertools import islice
from typing import TypeVar

import numpy as np

from ..audio import BLOCK_SECONDS, SILENCE_DECIBELS, Samples, decibels

SECONDS_KEPT = 20
FLOOR_BLOCKS = 100
# A level must last this many blocks to count as a peak, which a click does not.
PEAK_BLOCKS = 3
GAP_BLOCKS = 11
"""The quiet inside a word, as before the "t" of "sixteen"."""
PAUSE_BLOCKS = 14
MOST_WIDENED_SECONDS = 1.2

T = TypeVar("T")


class Tape:
    """Its clock, `now`, is the length of the sound so far."""

    def __init__(self) -> None:
        self.level = self.floor = SILENCE_DECIBELS
        self._count = 0
        self._blocks: deque[Samples] = deque(maxlen=round(SECONDS_KEPT / BLOCK_SECONDS))
        self._levels: deque[float] = deque(maxlen=self._blocks.maxlen)
        self._heard_levels: deque[float] = deque(maxlen=FLOOR_BLOCKS)

    @property
    def now(self) -> float:
        return self._count * BLOCK_SECONDS

    def add(self, block: Samples) -> None:
        self.level = decibels(block)
        self._keep(block, self.level)
        self._heard_levels.append(self.level)
        self.floor = sorted(self._heard_levels)[len(self._heard_levels) // 6]

    def add_unheard(self, block: Samples) -> None:
        """Keeps the time, and nothing of the sound."""
        self._keep(np.zeros_like(block), self.floor)

    def _keep(self, block: Samples, level: float) -> None:
        self._count += 1
        self._blocks.append(block)
        self._levels.append(level)

    def _between(self, kept: deque[T], start: float, end: float) -> list[T]:
        newest, oldest = (max(0, self._count - round(at / BLOCK_SECONDS)) for at in (end, start))
        return list(islice(reversed(kept), newest, max(newest, oldest)))[::-1]

    def blocks(self, start: float, end: float) -> list[Samples]:
        return self._between(self._blocks, start, end)

    def sound(self, start: float, end: float) -> Samples:
        return np.concatenate([np.zeros(0, np.float32), *self.blocks(start, end)])

    def loud_parts(self, start: float, end: float, least: float) -> Samples:
        """That time's sound, without the long stretches that stay under `least` decibels."""
        blocks, is_loud = self.blocks(start, end), np.array(self.levels(start, end)) > least
        loud = np.flatnonzero([is_loud[at : at + PEAK_BLOCKS].all() for at in range(len(blocks))])
        kept = [it for at, it in enumerate(blocks) if (abs(loud + 2 - at) <= PAUSE_BLOCKS).any()]
        return np.concatenate([np.zeros(0, np.float32), *kept])

    def unbroken(self, start: float, end: float, least: float) -> tuple[float, float]:
        """Widens that time over the sound next to it that is louder than `least` decibels."""

        def reach(levels: list[float]) -> float:
            last = 0
            for at, level in enumerate(levels, 1):
                last = at if level > least and at - last <= GAP_BLOCKS else last
            return last * BLOCK_SECONDS

        before = self.levels(start - MOST_WIDENED_SECONDS, start)[::-1]
        return start - reach(before), end + reach(self.levels(end, end + MOST_WIDENED_SECONDS))

    def leaps(self, start: float, end: float, *, by: float, to: float) -> bool:
        """Whether the level ever rises by so many decibels within two blocks, and that high."""
        levels = self.levels(start, end)
        return any(b - a > by and b > to for a, b in zip(levels, levels[2:], strict=False))

    def levels(self, start: float, end: float) -> list[float]:
        return self._between(self._levels, start, end)

    def peak(self, start: float, end: float) -> float:
        loudest = sorted(self.levels(start, end))[-PEAK_BLOCKS:]
        return loudest[0] if loudest else self.floor

    def loudest_moment(self, start: float, end: float) -> float:
        """Of sounds as long as a vowel."""
        levels = np.convolve(self.levels(start, end) or [0], np.ones(2 * PEAK_BLOCKS), "valid")
        return start + (int(levels.argmax()) + PEAK_BLOCKS) * BLOCK_SECONDS

    def usual_peak(self, start: float, end: float) -> float:
        """How loud the talk or the noise in that time mostly got."""
        levels = sorted(self.levels(start, end))
        return levels[len(levels) * 9 // 10] if levels else self.floor

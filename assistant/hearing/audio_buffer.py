"""The last few seconds of sound, and how loud each moment of them was."""

import math
from collections import deque
from itertools import islice
from typing import TypeVar

import numpy as np

from ..audio import BLOCK_SECONDS, SILENCE_DECIBELS, Samples, decibels

SECONDS_KEPT = 20
FLOOR_BLOCKS = 100
# A level must last this many blocks to count as a peak, which a click does not.
PEAK_BLOCKS = 3
ROOM_SECONDS = 10
STANDS_OUT_DECIBELS = 5
JUST_BEFORE_SECONDS = (1.0, 0.2)
VOWEL_BLOCKS = 8
GAP_SECONDS = 0.22
"""The quiet inside a word, as before the "t" of "sixteen"."""
PAUSE_BLOCKS = 14
MOST_WIDENED_SECONDS = 1.0

T = TypeVar("T")


class AudioBuffer:
    """Its clock, `now`, is the length of the sound so far."""

    def __init__(self) -> None:
        self.level = self.floor = SILENCE_DECIBELS
        self.counting_since = math.inf
        """While a child counts, their own voice is no part of the room."""
        self._count = 0
        self._seconds: deque[tuple[float, float]] = deque(maxlen=SECONDS_KEPT * 5)
        """When each second ended, and its peak."""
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
        if self._count % round(1 / BLOCK_SECONDS) == 0:
            self._seconds.append((self.now, self.peak(self.now - 1, self.now)))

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

    def unbroken(
        self, start: float, end: float, least: float, gap: float = GAP_SECONDS
    ) -> tuple[float, float]:
        """Widens that time over the sound next to it that is louder than `least` decibels."""

        def reach(levels: list[float]) -> float:
            last = 0
            for at, level in enumerate(levels, 1):
                last = at if level > least and at - last <= round(gap / BLOCK_SECONDS) else last
            return last * BLOCK_SECONDS

        most = MOST_WIDENED_SECONDS + gap
        before = self.levels(start - most, start)[::-1]
        return start - reach(before), end + reach(self.levels(end, end + most))

    def leaps(self, start: float, end: float, *, by: float, to: float) -> bool:
        """Whether the level ever rises by so many decibels within two blocks, and that high."""
        levels = self.levels(start, end)
        return any(b - a > by and b > to for a, b in zip(levels, levels[2:], strict=False))

    def levels(self, start: float, end: float) -> list[float]:
        return self._between(self._levels, start, end)

    def peak(self, start: float, end: float) -> float:
        loudest = sorted(self.levels(start, end))[-PEAK_BLOCKS:]
        return loudest[0] if loudest else self.floor

    def loudest_vowel(self, start: float, end: float) -> float:
        """The highest level that lasted for as long as a vowel does."""
        levels = [*self.levels(start, end), *[self.floor] * VOWEL_BLOCKS]
        return float(np.lib.stride_tricks.sliding_window_view(levels, VOWEL_BLOCKS).min(1).max())

    def room_level(self, until: float) -> float | None:
        """How loud even the quieter of the last seconds got, or None at the very start."""
        until = min(until, self.counting_since)
        earlier = (peak for end, peak in reversed(self._seconds) if end <= until)
        peaks = sorted(islice(earlier, ROOM_SECONDS))
        return peaks[len(peaks) // 4] if peaks else None

    def far_level(self, at: float) -> float:
        """A sound that begins then and is no louder belongs to unbroken talk or noise."""
        room = self.room_level(at)
        if room is None or at < ROOM_SECONDS / 2:
            return SILENCE_DECIBELS
        just_before = self.peak(*(at - seconds for seconds in JUST_BEFORE_SECONDS))
        return min(room, just_before) + STANDS_OUT_DECIBELS

    def usual_peak(self, start: float, end: float) -> float:
        """How loud the talk or the noise in that time mostly got."""
        levels = sorted(self.levels(start, end))
        return levels[len(levels) * 9 // 10] if levels else self.floor

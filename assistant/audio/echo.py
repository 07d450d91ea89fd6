"""Keeps the assistant from hearing itself.

Playback is correlated with the microphone to find how late the echo comes, if it comes at all.
The canceller then removes it. Until that is seen to work, the microphone is shut while
the echo of a spoken line lasts.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import soxr

from . import BLOCK, SAMPLE_RATE, Samples
from .canceller import Canceller, is_installed

EARLIEST = -SAMPLE_RATE * 3 // 10
LATEST = SAMPLE_RATE * 18 // 10
WINDOW = SAMPLE_RATE * 3 // 2
TAIL = SAMPLE_RATE // 5
CANCELLER_LEAD = SAMPLE_RATE // 40
SAME_DELAY = SAMPLE_RATE // 25

FAINT_PEAK = 0.07
CLEAR_PEAK = 0.25
SEARCHES_BEFORE_NO_ECHO = 4
SEARCHES_TO_FORGET = 40
CONVERGED_DECIBELS = 20
RESIDUE_DECIBELS = 7


@dataclass
class _Clip:
    start: int
    samples: Samples
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.samples)


class EchoGuard:
    """Its clock counts microphone samples."""

    def __init__(self, *, cancel: bool, expect_echo: bool = True) -> None:
        self.delay: int | None = None
        self.is_echoing = False
        self._can_cancel = cancel and is_installed()
        self._canceller: Canceller | None = None
        self._clips: deque[_Clip] = deque(maxlen=60)
        self._heard: deque[Samples] = deque(maxlen=WINDOW // BLOCK)
        self._rest: Samples = np.zeros(0, np.float32)
        self._now = 0
        self._candidate: int | None = None
        self._candidate_since = 0
        self._failed_searches = 0 if expect_echo else SEARCHES_BEFORE_NO_ECHO

    @property
    def removed_decibels(self) -> float:
        return self._canceller.removed_decibels if self._canceller else 0

    @property
    def is_deaf_to_itself(self) -> bool:
        """Whether a player can be heard over the assistant."""
        if self.delay is None:
            return self._failed_searches >= SEARCHES_BEFORE_NO_ECHO
        return self.removed_decibels >= CONVERGED_DECIBELS

    @property
    def delay_seconds(self) -> float:
        return max(self.delay or 0, 0) / SAMPLE_RATE

    def could_be_residue(self, decibels: float) -> bool:
        """Whether a sound is faint enough to be what the canceller left of the echo."""
        echo = self._canceller.echo_decibels if self._canceller else -100
        return decibels < echo - RESIDUE_DECIBELS

    def started(self, at: float, samples: Samples, rate: int, text: str) -> None:
        """`text` is empty for a cue."""
        self._clips.append(
            _Clip(round(at * SAMPLE_RATE), soxr.resample(samples, rate, SAMPLE_RATE), text)
        )

    def ended(self, at: float) -> None:
        if self._clips:
            clip = self._clips[-1]
            clip.samples = clip.samples[: max(0, round(at * SAMPLE_RATE) - clip.start)]

    def played_during(self, start_ago: float, end_ago: float) -> list[str]:
        """The text of each clip whose echo fell in a stretch given in seconds before now."""
        if self._spoken(self._now - WINDOW - LATEST, self._now):
            self._search()
        now = self._now - (self.delay or 0)
        start, end = (now - round(ago * SAMPLE_RATE) for ago in (start_ago, end_ago))
        return [clip.text for clip in self._played(start, end)]

    def clean(self, samples: Samples) -> Iterator[tuple[Samples, bool]]:
        """Blocks of microphone sound, each with whether it is fit to be listened to."""
        samples = np.concatenate([self._rest, samples])
        whole = len(samples) // BLOCK * BLOCK
        self._rest = samples[whole:]
        for block in samples[:whole].reshape(-1, BLOCK):
            self._now += BLOCK
            self._heard.append(block)
            if not self._clips or self._clips[-1].end < self._now - WINDOW - LATEST:
                yield block, True
                continue
            if self._now % (BLOCK * 20) == 0 and self._spoken(
                self._now - WINDOW - LATEST, self._now
            ):
                self._search()
            earliest, latest = (EARLIEST, LATEST) if self.delay is None else (self.delay,) * 2
            echoing = self._spoken(self._now - BLOCK - latest - TAIL, self._now - earliest + BLOCK)
            self.is_echoing = bool(echoing)
            yield self._cancelled(block, bool(echoing)), not echoing or self.is_deaf_to_itself

    def _played(self, start: int, end: int) -> list[_Clip]:
        return [clip for clip in self._clips if clip.start < end and clip.end > start]

    def _spoken(self, start: int, end: int) -> list[_Clip]:
        return [clip for clip in self._played(start, end) if clip.text]

    def _reference(self, start: int, end: int, clips: list[_Clip] | deque[_Clip]) -> Samples:
        reference = np.zeros(end - start, np.float32)
        for clip in clips:
            first, last = max(start, clip.start), min(end, clip.end)
            if first < last:
                part = clip.samples[first - clip.start : last - clip.start]
                reference[first - start : last - start] = part
        return reference

    def _cancelled(self, block: Samples, in_speech: bool) -> Samples:
        if self._canceller is None or self.delay is None:
            return block
        end = self._now - self.delay + CANCELLER_LEAD
        reference = self._reference(end - BLOCK, end, self._clips)
        cleaned = self._canceller.process(block, reference, is_speech=in_speech)
        return cleaned if end - CANCELLER_LEAD < self._clips[-1].end + 2 * TAIL else block

    def _search(self) -> None:
        """Cross-correlation with every frequency weighted alike, which survives a room."""
        heard = np.concatenate(self._heard)
        start, end = self._now - len(heard) - LATEST, self._now - EARLIEST
        clips = self._spoken(start, end)
        size = 1 << 16
        cross = (
            np.fft.rfft(self._reference(start, end, clips), size) * np.fft.rfft(heard, size).conj()
        )
        band = slice(size // 64, size // 4)
        weighted = np.zeros_like(cross)
        weighted[band] = cross[band] / (np.abs(cross[band]) + 1e-6)
        match = (
            np.abs(np.fft.irfft(weighted)[: LATEST - EARLIEST])
            * size
            / 2
            / (band.stop - band.start)
        )
        peak, delay = match.max(), LATEST - int(match.argmax())
        is_the_same = self._candidate is not None and abs(delay - self._candidate) < SAME_DELAY
        self._candidate = delay if peak >= FAINT_PEAK else None
        if not is_the_same:
            self._candidate_since = self._now
        # A player's word can match faintly too. Where there has been no echo, the same match
        # must come from two windows that share no sound.
        had_no_echo = self.delay is None and self.is_deaf_to_itself
        has_lasted = self._now - self._candidate_since >= WINDOW
        confirmed = has_lasted if had_no_echo else is_the_same
        if peak >= CLEAR_PEAK or (peak >= FAINT_PEAK and confirmed):
            self._found(delay)
        elif peak < FAINT_PEAK and clips and clips[0].start < self._now - WINDOW:
            self._failed_searches += 1
            if self._failed_searches >= SEARCHES_TO_FORGET:
                self.delay = self._canceller = None

    def _found(self, delay: int) -> None:
        self._failed_searches = 0
        if self.delay is None or abs(delay - self.delay) >= SAME_DELAY:
            self.delay = delay
            self._canceller = Canceller() if self._can_cancel else None

"""A browser's page as the microphone and the speaker. One page has the sound at a time.

The page posts its microphone's sound many times a second, and each reply may hold a clip to play.
That needs no WebSocket, which Safari refuses with a self-signed certificate.
"""

import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import soxr

from ..audio import SAMPLE_RATE, Samples
from ..audio.devices import Captured, Connection, Playback
from ..audio.files import pcm
from .inbox import Microphone

RATES = range(3000, 768_001)
"""All that Web Audio allows."""
LARGEST_PIECE = 400_000
GONE_SECONDS = 2.5
BURST_SECONDS = 4.0
"""How far a page's sound may run ahead of the clock."""
CLOCK_DRIFT = 1.05
LEAST_COST_SECONDS = 0.005
"""Of a piece with no sound in it, so that those are bounded too."""
TAKING_COST_SECONDS = 0.25
CUT = b""


class TooFastError(Exception):
    pass


class _Allowance:
    """Seconds of sound that may still be sent. It is one for all pages, so no take refills it."""

    def __init__(self) -> None:
        self._seconds, self._at = BURST_SECONDS, time.monotonic()

    def spend(self, seconds: float) -> None:
        now = time.monotonic()
        earned = min(self._seconds + (now - self._at) * CLOCK_DRIFT, BURST_SECONDS)
        if seconds > earned:
            raise TooFastError
        self._seconds, self._at = earned - seconds, now


@dataclass
class Holder:
    rate: int
    name: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    seen_at: float = field(default_factory=time.monotonic)
    orders: deque[bytes] = field(default_factory=deque)
    """Clips, and `CUT`."""

    def __post_init__(self) -> None:
        self.resampler = soxr.ResampleStream(self.rate, SAMPLE_RATE, 1, quality="LQ")


class PageSound:
    """The session calls `play` and `cut`. The server calls the rest, from its one thread."""

    def __init__(self, *, is_required: bool) -> None:
        self.is_required = is_required
        """If not, the page only offers it, and play goes on without."""
        self.holder: Holder | None = None
        self._report: Callable[[Any], object] = lambda _: None
        self.is_started = False
        self._allowance = _Allowance()

    def start(self, report: Callable[[Any], object]) -> None:
        self._report, self.is_started = report, True

    def relax(self, relaxed: bool) -> None:
        """The page sets the pace."""

    def play(self, samples: Samples, rate: int) -> None:
        if holder := self.holder:
            holder.orders.append(pcm(soxr.resample(samples, rate, holder.rate)))

    def cut(self) -> None:
        if holder := self.holder:
            holder.orders.append(CUT)

    def take(self, rate: int, *, has_microphone: bool) -> Holder:
        self._allowance.spend(TAKING_COST_SECONDS)
        self.release()
        self.holder = Holder(rate)
        self._report(Microphone(has_microphone))
        self._report(Connection(present=True))
        return self.holder

    def release(self) -> None:
        if self.holder:
            self.holder = None
            self._report(Connection(present=False))

    def release_if_gone(self) -> None:
        if self.holder and time.monotonic() - self.holder.seen_at > GONE_SECONDS:
            self.release()

    def receive(self, holder: Holder, piece: bytes, playback: list[Playback]) -> bytes | None:
        """`piece` is 16-bit sound. Returns the page's next order, if there is one."""
        samples = np.frombuffer(piece, "<i2").astype(np.float32) / np.float32(32768)
        self._allowance.spend(max(len(samples) / holder.rate, LEAST_COST_SECONDS))
        holder.seen_at = time.monotonic()
        for report in playback:
            self._report(report)
        if len(samples):
            self._report(Captured(holder.resampler.resample_chunk(samples)))
        return holder.orders.popleft() if holder.orders else None

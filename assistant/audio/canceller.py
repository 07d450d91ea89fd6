"""Removes an echo whose delay is known, and lets a player's voice through.

WebRTC's canceller removes the echo best, but it also mutes most of a voice that is no louder
than the echo. So a linear filter runs beside it. That never harms a voice, and its output is used
for as long as it holds more than the echo that usually leaks through.
"""

from collections import deque
from statistics import median

import numpy as np

from . import BLOCK, SAMPLE_RATE, Samples, decibels

try:
    from pywebrtc_audio import EchoCanceller
except ImportError:
    EchoCanceller = None  # type: ignore[assignment, misc, unused-ignore]

FILTER_BLOCKS = 20
FORGETTING = 0.0004
USABLE_LEAK_DECIBELS = -15
VOICE_OVER_LEAK_DECIBELS = 11
VOICE_LINGERS_BLOCKS = 12


def is_installed() -> bool:
    return EchoCanceller is not None


class _KalmanFilter:
    """The room's response, a block at a time in the frequency domain."""

    def __init__(self) -> None:
        shape = (FILTER_BLOCKS, BLOCK + 1)
        self._played = np.zeros(shape, np.complex64)
        self._response = np.zeros(shape, np.complex64)
        self._doubt = np.ones(shape) * 0.75 ** np.arange(FILTER_BLOCKS)[:, None]
        self._noise = np.zeros(BLOCK + 1)
        self._previous: Samples = np.zeros(BLOCK, np.float32)

    def echo(self, heard: Samples, played: Samples) -> Samples:
        newest = np.fft.rfft(np.concatenate([self._previous, played]))
        self._played, self._previous = np.vstack([newest, self._played[:-1]]), played
        echo = np.fft.irfft((self._response * self._played).sum(0))[BLOCK:]
        error = np.fft.rfft(np.concatenate([np.zeros(BLOCK), heard - echo]))
        self._noise = (self._noise + np.abs(error) ** 2) / 2
        power = np.abs(self._played) ** 2
        gain = self._doubt / ((self._doubt * power).sum(0) + 2 * self._noise + 1e-9)
        update = np.fft.irfft(gain * self._played.conj() * error)[:, :BLOCK]
        self._response += np.fft.rfft(update, 2 * BLOCK)
        self._doubt *= 1 - gain * power / 2
        self._doubt += FORGETTING * (np.abs(self._response) ** 2 - self._doubt)
        return echo.astype(np.float32)


class Canceller:
    def __init__(self) -> None:
        self._webrtc = EchoCanceller(SAMPLE_RATE)
        self._filter = _KalmanFilter()
        self._removed: deque[float] = deque(maxlen=150)
        self._leaks: deque[float] = deque([0.0], maxlen=100)
        self._residues: deque[float] = deque(maxlen=150)
        self._echoes: deque[float] = deque([-100.0], maxlen=150)
        self._echo_level = -100.0
        self._voice_blocks = 0

    @property
    def removed_decibels(self) -> float:
        """What is removed at least four fifths of the time."""
        return sorted(self._removed)[len(self._removed) // 5] if len(self._removed) >= 75 else 0

    @property
    def echo_decibels(self) -> float:
        return median(self._echoes)

    def process(self, heard: Samples, played: Samples, *, is_speech: bool) -> Samples:
        suppressed = self._webrtc.process(heard, played)
        echo = self._filter.echo(heard, played)
        residue = decibels(heard - echo)
        self._echo_level = max(decibels(echo), self._echo_level - 2)
        self._residues.append(residue)
        if is_speech and played.var() > 1e-4:
            self._leaks.append(residue - self._echo_level)
            if not self._voice_blocks:
                self._echoes.append(decibels(heard))
                self._removed.append(self._echoes[-1] - decibels(suppressed))
        leak = median(self._leaks)
        usual = max(self._echo_level + leak, sorted(self._residues)[len(self._residues) // 5])
        if leak < USABLE_LEAK_DECIBELS and residue > usual + VOICE_OVER_LEAK_DECIBELS:
            self._voice_blocks = min(self._voice_blocks + 4, VOICE_LINGERS_BLOCKS)
        else:
            self._voice_blocks = max(self._voice_blocks - 1, 0)
        return heard - echo if self._voice_blocks else suppressed

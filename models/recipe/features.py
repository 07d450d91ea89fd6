"""Kaldi's 40 log-mel bins, with a frequency warp and a tempo for training."""

from functools import cache

import numpy as np
import scipy.fft
from numpy.typing import NDArray

Floats = NDArray[np.float32]

RATE = 16000
BINS = 40
WINDOW = 400
HOP = 160
FBANK_CONF = "--num-mel-bins=40\n--low-freq=20\n--high-freq=-400\n--dither=0\n"
_POVEY = (np.hanning(WINDOW) ** 0.85).astype(np.float32)


@cache
def _filters(warp: float) -> Floats:
    def mel(hertz: NDArray[np.float64]) -> NDArray[np.float64]:
        return 1127 * np.log1p(hertz / 700)

    low, high = mel(np.array([20.0, RATE / 2 - 400]))
    edges = np.linspace(low, high, BINS + 2)
    knee = 6000 / max(warp, 1)
    hertz = np.interp(np.arange(257) * RATE / 512, [0, knee, 8000], [0, knee * warp, 8000])
    distance = np.abs(mel(hertz)[:, None] - edges[1:-1]) / (edges[1] - edges[0])
    return np.asarray(np.maximum(0, 1 - distance), np.float32)


def log_mel(samples: Floats, warp: float = 1.0, starts: NDArray[np.int_] | None = None) -> Floats:
    """Frames by bins. A warp above one shortens the vocal tract; closer starts slow the speech."""
    emphasised = (samples - 0.97 * np.roll(samples, 1)) * 32768
    windows = np.lib.stride_tricks.sliding_window_view(emphasised, WINDOW)
    frames = windows[::HOP] if starts is None else windows[starts]
    spectrum = scipy.fft.rfft(frames * _POVEY, 512)
    power = spectrum.real**2 + spectrum.imag**2
    return np.asarray(np.log(power @ _filters(round(warp, 2)) + 1e-7), np.float32)


def floor() -> Floats:
    """The level of one bit of noise. The network treats anything quieter as this."""
    noise = np.random.default_rng(0).standard_normal(RATE * 4, np.float32) / np.float32(32768)
    return np.asarray(log_mel(noise).mean(0), np.float32)

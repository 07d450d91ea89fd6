"""Kaldi's 40 log-mel bins, with a frequency warp and a tempo."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...audio import SAMPLE_RATE

Floats = NDArray[np.float32]

BINS = 40
WINDOW = 400
HOP = 160
FFT_SIZE = 512
_POVEY = (np.hanning(WINDOW) ** 0.85).astype(np.float32)


@cache
def _filters(warp: float) -> Floats:
    def mel(hertz: NDArray[np.float64]) -> NDArray[np.float64]:
        return 1127 * np.log1p(hertz / 700)

    top = SAMPLE_RATE / 2
    low, high = mel(np.array([20.0, top - 400]))
    edges = np.linspace(low, high, BINS + 2)
    knee = 6000 / max(warp, 1)
    hertz = np.interp(
        np.fft.rfftfreq(FFT_SIZE, 1 / SAMPLE_RATE), [0, knee, top], [0, knee * warp, top]
    )
    distance = np.abs(mel(hertz)[:, None] - edges[1:-1]) / (edges[1] - edges[0])
    return np.asarray(np.maximum(0, 1 - distance), np.float32)


def log_mel(samples: Floats, warp: float = 1.0, starts: NDArray[np.int_] | None = None) -> Floats:
    """Frames by bins. A warp above one shortens the vocal tract; closer starts slow the speech."""
    emphasised = (samples - 0.97 * np.roll(samples, 1)) * 32768
    windows = np.lib.stride_tricks.sliding_window_view(emphasised, WINDOW)
    frames = windows[::HOP] if starts is None else windows[starts]
    spectrum = np.fft.rfft(frames * _POVEY, FFT_SIZE)
    power = spectrum.real**2 + spectrum.imag**2
    return np.asarray(np.log(power @ _filters(round(warp, 2)) + 1e-7), np.float32)

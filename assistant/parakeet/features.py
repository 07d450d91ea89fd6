"""Parakeet's log-mel spectrogram."""

from functools import cache

import numpy as np

from ..audio import SAMPLE_RATE, Samples

MEL_BINS = 128
HOP, WINDOW, FFT = 160, 400, 512
HOPS_A_FRAME = 8
PREEMPHASIS = 0.97
LEAST_POWER = 2.0**-24
# Slaney's mel scale is linear up to here, and logarithmic above.
KNEE_HERTZ, KNEE_MELS, LOG_STEP = 1000, 15, np.log(6.4) / 27


@cache
def _filters() -> np.ndarray:
    highest = KNEE_MELS + np.log(SAMPLE_RATE / 2 / KNEE_HERTZ) / LOG_STEP
    mels = np.linspace(0, highest, MEL_BINS + 2)
    edges = KNEE_HERTZ * np.where(
        mels < KNEE_MELS, mels / KNEE_MELS, np.exp(LOG_STEP * (mels - KNEE_MELS))
    )
    hertz = np.fft.rfftfreq(FFT, 1 / SAMPLE_RATE)
    triangles = [edges[at : at + 3] for at in range(MEL_BINS)]
    return np.stack([np.interp(hertz, it, [0, 2 / (it[2] - it[0]), 0]) for it in triangles], 1)


def mel_power(sound: Samples) -> np.ndarray:
    emphasised = np.pad(sound - PREEMPHASIS * np.append(0, sound[:-1]), WINDOW // 2)
    windows = np.lib.stride_tricks.sliding_window_view(emphasised, WINDOW)[::HOP]
    spectra = np.fft.rfft(windows[: len(sound) // HOP] * np.hanning(WINDOW), FFT)
    return np.asarray(np.abs(spectra) ** 2 @ _filters())


def normalised(power: np.ndarray) -> np.ndarray:
    logs = np.log(power + LEAST_POWER)
    return np.asarray((logs - logs.mean(0)) / (logs.std(0, ddof=1) + 1e-5), np.float32)

"""Sound devices and sound files, resampling, and the assistant's own echo."""

import math

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

SAMPLE_RATE = 16000
BLOCK = SAMPLE_RATE // 50
BLOCK_SECONDS = BLOCK / SAMPLE_RATE
SILENCE_DECIBELS = -100.0
VOICE_DECIBELS = 12


def decibels(samples: Samples) -> float:
    centred = samples - samples.sum() / len(samples)  # Several times as quick as `var`.
    return 10 * math.log10(centred @ centred / len(samples) + 10 ** (SILENCE_DECIBELS / 10))


def is_a_voice(level: float, floor: float) -> bool:
    """Whether a sound stands well above the room's."""
    return level > floor + VOICE_DECIBELS

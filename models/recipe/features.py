"""What the recipe needs of the network's input, besides the log-mel bins that the game makes."""

import numpy as np

from assistant.audio import SAMPLE_RATE
from assistant.hearing.counts.features import BINS, HOP, WINDOW, Floats, log_mel

__all__ = ["BINS", "FBANK_CONF", "HOP", "RATE", "WINDOW", "Floats", "floor", "log_mel"]

RATE = SAMPLE_RATE
FBANK_CONF = f"--num-mel-bins={BINS}\n--low-freq=20\n--high-freq=-400\n--dither=0\n"


def floor() -> Floats:
    """The level of one bit of noise. The network treats anything quieter as this."""
    noise = np.random.default_rng(0).standard_normal(RATE * 4, np.float32) / np.float32(32768)
    return np.asarray(log_mel(noise).mean(0), np.float32)

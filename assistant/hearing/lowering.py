"""Makes a child's high, slow word more like an adult's, which both recognisers know better."""

from dataclasses import replace

import numpy as np
import soxr

from ..audio import SAMPLE_RATE, Samples
from ..language.words import Word

TIMES_LOWER = 1.3
HOP = SAMPLE_RATE // 100


def lowered(sound: Samples, *, times_faster: float) -> Samples:
    """It is slowed down, and then shortened by overlapping the pieces that fit best (WSOLA)."""
    slow = np.pad(soxr.resample(sound, 1, TIMES_LOWER), (HOP, 4 * HOP))
    pieces, window = int(len(sound) / times_faster / HOP), np.hanning(2 * HOP + 1)[:-1]
    result, last = np.zeros((pieces + 1) * HOP, np.float32), 0
    for index in range(pieces):
        source = int(index * HOP * TIMES_LOWER * times_faster)
        near, follower = slow[source : source + 4 * HOP], slow[last + HOP : last + 3 * HOP]
        last = source + int(np.correlate(near, follower).argmax())
        result[index * HOP : (index + 2) * HOP] += slow[last : last + 2 * HOP] * window
    return result


def at_its_own_pace(word: Word, times_faster: float, *, start: float = 0) -> Word:
    """Times a word of such a sound as it was said. The sound began at `start`."""
    return replace(
        word, start=start + word.start * times_faster, end=start + word.end * times_faster
    )

"""Makes a child's high, slow word more like an adult's, which both recognisers know better."""

import numpy as np
import soxr

from ..audio import Samples
from ..messages import SAMPLE_RATE

TIMES_LOWER = 1.3
TIMES_FASTER = 1.5
HOP = SAMPLE_RATE // 100


def lowered(sound: Samples) -> Samples:
    """It is slowed down, and then shortened by overlapping the pieces that fit best (WSOLA)."""
    slow = np.pad(soxr.resample(sound, 1, TIMES_LOWER), (HOP, 4 * HOP))
    pieces, window = int(len(sound) / TIMES_FASTER / HOP), np.hanning(2 * HOP + 1)[:-1]
    result, last = np.zeros((pieces + 1) * HOP, np.float32), 0
    for index in range(pieces):
        source = int(index * HOP * TIMES_LOWER * TIMES_FASTER)
        near, follower = slow[source : source + 4 * HOP], slow[last + HOP : last + 3 * HOP]
        last = source + int(np.correlate(near, follower).argmax())
        result[index * HOP : (index + 2) * HOP] += slow[last : last + 2 * HOP] * window
    return result

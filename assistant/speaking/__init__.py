"""Sentences and cues as sound."""

import numpy as np
from numpy.typing import NDArray

VOICE_RATE = 22050

Sound = NDArray[np.float32]

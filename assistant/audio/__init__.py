"""Sound devices and sound files, resampling, and the assistant's own echo."""

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

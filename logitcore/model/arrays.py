"""Array types."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]  # floats, or exact numbers in an object array
Mask = NDArray[np.bool_]

"""Array types."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]  # floats, or exact numbers in an object array
type Numbers = Any  # one number or an array, for a formula that gives back whichever it is given
type Mask = NDArray[np.bool_]

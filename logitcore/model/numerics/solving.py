"""Linear algebra on a positive definite matrix, through its Cholesky factor."""

import math
from collections.abc import Callable

import numpy as np
from scipy.linalg.lapack import dposv, dpotrf, dtrtri

from logitcore.model.arrays import Array

type Solver = Callable[[Array, Array], Array]

LEAST_DIAGONAL, MOST_DIAGONAL = 1e-200, 1e200  # beyond these, products of entries underflow or overflow


def solve_definite(matrix: Array, vector: Array) -> Array:
    """NaN if the matrix is not positive definite."""
    if not len(vector):
        return vector
    _, solution, failed = dposv(matrix, vector)
    return vector * math.nan if failed else solution


def inverse_root(matrix: Array) -> Array:
    """A triangle R such that R R' is the inverse. NaN if the matrix is not positive definite."""
    if not len(matrix):
        return matrix
    factor, failed = dpotrf(matrix)
    return matrix * math.nan if failed else dtrtri(factor)[0]


def condition(matrix: Array, root: Array, *, rescale: bool = True) -> float:
    """The condition number to within a factor of the matrix's size, from its `inverse_root`.

    With `rescale` it is that of the matrix scaled to a unit diagonal, so that units do not count.
    """
    diagonal = matrix.diagonal()
    if not all(LEAST_DIAGONAL < entry < MOST_DIAGONAL for entry in diagonal.tolist()):
        return math.inf
    scale = diagonal if rescale else np.full(len(diagonal), diagonal.max())
    number = sum(scale.dot(root * root).tolist())
    return math.inf if math.isnan(number) else number

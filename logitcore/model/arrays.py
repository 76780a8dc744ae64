"""Array types, and the checks that turn a caller's input into arrays or an InputError."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitcore.errors import InputError

Array = NDArray[Any]  # floats, or Fractions in an object array
Mask = NDArray[np.bool_]


def checked_data(X: ArrayLike, y: ArrayLike, *, scan: bool = True) -> tuple[Array, Array]:
    """X as an n by p float matrix and y as n floats, each 0 or 1. `scan` also checks that X is finite."""
    X, y = _floats(X, "X"), _floats(y, "y")
    if scan:
        require_finite(X, "X")
    if X.ndim != 2:
        raise InputError(f"X must be a table with a row for each observation, but its shape is {X.shape}.")
    if 0 in X.shape:
        raise InputError(f"X has no {'rows' if len(X) == 0 else 'columns'}, so there is nothing to fit.")
    if y.shape != (len(X),):
        raise InputError(f"y must list one outcome for each of the {len(X)} rows of X, but its shape is {y.shape}.")
    stray = y != (y == 1)
    if np.count_nonzero(stray):
        row = int(stray.argmax())
        raise InputError(f"Every outcome must be 0 or 1, but row {row + 1} of y is {y[row]:.15g}.")
    return X, y


def checked_beta(beta: ArrayLike, columns: int) -> Array:
    beta = _floats(beta, "beta")
    require_finite(beta, "beta")
    if beta.shape != (columns,):
        raise InputError(f"beta must list one value for each of the {columns} columns, but its shape is {beta.shape}.")
    return beta


def _floats(values: ArrayLike, name: str) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM" or np.ma.is_masked(values):
            raise TypeError
        return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"{name} must hold only real numbers, with the same count in every row.") from None


def require_finite(array: Array, name: str) -> None:
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0]
        raise InputError(f"Row {row + 1} of {name} has a missing or infinite value. Correct it or remove the row.")

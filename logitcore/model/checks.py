"""Turning a caller's input into arrays, or an InputError."""

import numpy as np
from numpy.typing import ArrayLike

from logitcore.errors import InputError
from logitcore.model.arrays import Array, Mask
from logitcore.model.likelihood import Likelihood

MOST_TRIALS = 10**15  # in all; not far above this, floats stop holding whole numbers exactly


def checked_data(X: ArrayLike, y: ArrayLike, trials: ArrayLike | None) -> Likelihood:
    """X is not scanned for NaN here, because `fit` meets one without a pass of its own. y and trials are copies."""
    X = _floats(X, "X")
    if X.ndim != 2:
        raise InputError(f"X must be a table with a row for each observation, but its shape is {X.shape}.")
    if 0 in X.shape:
        raise InputError(f"X has no {'rows' if len(X) == 0 else 'columns'}, so there is nothing to fit.")
    y = _one_for_each_row(y, "y", len(X))
    if trials is None:
        _refuse(y != (y == 1), y, "y", "Every outcome must be 0 or 1")
        return Likelihood(X, y, np.broadcast_to(1.0, y.shape))

    trials = _one_for_each_row(trials, "trials", len(X))
    for name, counts in (("trials", trials), ("y", y)):
        _refuse(~(counts >= 0) | (counts != np.rint(counts)), counts, name, "A count must be 0, 1, 2 and so on")
    _refuse(y > trials, y, "y", "A row cannot have more successes than trials")
    if trials.max() > MOST_TRIALS or trials.sum() > MOST_TRIALS:
        raise InputError(f"The trials add up to more than {MOST_TRIALS:,}, which is too many to count exactly.")
    return Likelihood(X, y, trials)


def checked_beta(beta: ArrayLike, columns: int) -> Array:
    beta = _floats(beta, "beta")
    require_finite(beta, "beta")
    if beta.shape != (columns,):
        raise InputError(f"beta must list one value for each of the {columns} columns, but its shape is {beta.shape}.")
    return beta


def require_finite(array: Array, name: str) -> None:
    if not np.isfinite(array).all():
        row = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0, 0]
        raise InputError(f"Row {row + 1} of {name} has a missing or infinite value. Correct it or remove the row.")


def _floats(values: ArrayLike, name: str) -> Array:
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM" or (array is not values and np.ma.is_masked(values)):
            raise TypeError
        return array.astype(float, copy=False)
    except TypeError, ValueError, OverflowError:
        raise InputError(f"{name} must hold only real numbers, with the same count in every row.") from None


def _one_for_each_row(values: ArrayLike, name: str, rows: int) -> Array:
    array = _floats(values, name)
    if array.shape != (rows,):
        raise InputError(
            f"{name} must list one value for each of the {rows} rows of X, but its shape is {array.shape}."
        )
    return array.copy()


def _refuse(wrong: Mask, values: Array, name: str, rule: str) -> None:
    if np.count_nonzero(wrong):
        row = int(wrong.argmax())
        raise InputError(f"{rule}, but row {row + 1} of {name} is {values[row]:.15g}.")

"""The score equations as a balance: each column's positive terms against its negative ones."""

from typing import NamedTuple

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.goodness import pearson_residuals, row_deviances
from logitcore.model.likelihood import Evaluation, Likelihood, score
from logitcore.model.rows import logistic

ROUNDING = 1e-11  # of the two totals: a sum this small is zero but for floating point
ROW_ROUNDING = 1e-13  # of a row's weight, which is how far an error in η moves its residual


class Balance(NamedTuple):
    """For each column, over all rows."""

    positive: Array
    negative: Array
    total: Array


def balance(X: Array, residual: Array, noise: Array | float = 0.0) -> Balance:
    """Works on floats and on Fractions. `noise` is each residual's rounding error, where that is not relative."""
    total = score(X, residual)
    positive = np.array([np.maximum(column * residual, 0).sum() for column in X.T], dtype=total.dtype)
    negative = np.array([np.minimum(column * residual, 0).sum() for column in X.T], dtype=total.dtype)
    if total.dtype == float:
        slack = ROUNDING * (positive - negative)
        if np.any(noise):
            slack += np.array([np.abs(column) @ noise for column in X.T])
        total = np.where(np.abs(total) <= slack, 0.0, total)
    return Balance(positive, negative, total)


def residual_noise(data: Likelihood, at: Evaluation) -> Array:
    """Only a row with both outcomes gets its residual by a subtraction."""
    both = (data.y > 0) & (data.y < data.trials)
    return np.where(both, ROW_ROUNDING * at.weight * (1 + np.abs(at.eta)), 0.0)


@np.errstate(invalid="ignore")
def plain_sums(residuals: list[Array]) -> Balance:
    """The unweighted sum of each list of residuals."""
    table = np.column_stack(residuals)
    return balance(table, np.ones(len(table), dtype=table.dtype))


def residual_kinds(data: Likelihood, at: Evaluation) -> dict[str, Array]:
    """The four things that software calls a residual. Only the first is in the score."""
    _, y, n = data
    with np.errstate(divide="ignore", over="ignore", invalid="ignore"):
        events = np.where(y > 0, y / logistic(at.eta), 0)
        others = np.where(y < n, (n - y) / logistic(-at.eta), 0)
    fitted_exactly = (at.residual == 0) & (y > 0) & (y < n)
    return {
        "Response": at.residual,
        "Deviance": np.sign(at.residual) * np.sqrt(row_deviances(y, n, at.eta)),
        "Pearson": pearson_residuals(y, n, at.eta),
        "Working": np.where(fitted_exactly, 0, (events - others) / n),  # the residual over the weight
    }

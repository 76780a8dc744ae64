"""The score equations as a balance: each column's positive terms against its negative ones."""

from dataclasses import dataclass

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.likelihood import Evaluation, score

ROUNDING = 1e-11  # of the two totals: a sum this small is zero but for floating point


@dataclass(frozen=True)
class Balance:
    """For each column, over all rows."""

    positive: Array
    negative: Array
    total: Array


def balance(X: Array, residual: Array) -> Balance:
    """Works on floats and on Fractions."""
    total = score(X, residual)
    positive = np.array([np.maximum(column * residual, 0).sum() for column in X.T], dtype=total.dtype)
    negative = np.array([np.minimum(column * residual, 0).sum() for column in X.T], dtype=total.dtype)
    if total.dtype == float:
        total = np.where(np.abs(total) <= ROUNDING * (positive - negative), 0.0, total)
    return Balance(positive, negative, total)


def plain_sums(residuals: list[Array]) -> Balance:
    """The unweighted sum of each list of residuals."""
    table = np.column_stack(residuals)
    return balance(table, np.ones(len(table), dtype=table.dtype))


def residual_kinds(at: Evaluation, y: Array) -> dict[str, Array]:
    """The four things that software calls a residual. Only the first is in the score."""
    sign = 2 * y - 1
    with np.errstate(over="ignore"):
        against = np.exp(-sign * at.eta)  # the odds against the outcome that happened
    return {
        "Response": at.residual,
        "Deviance": sign * np.sqrt(-2 * at.row_loglik),
        "Pearson": sign * np.sqrt(against),
        "Working": sign * (1 + against),
    }

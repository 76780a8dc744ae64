"""Wald's tests and intervals, for coefficients and for predictions."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from logitcore.model.arrays import Array
from logitcore.model.estimate import Estimate
from logitcore.model.rows import logistic

IN_SPAN = 1e-9  # how closely a new row must obey a dependence among the columns, beside the size of its terms


class Wald(NamedTuple):
    """z = coef / SE and what follows from it. All NaN for a coefficient that has no estimate."""

    z: Array
    p: Array
    low: Array
    high: Array


def wald(coef: Array, std_err: Array, level: float = 0.95) -> Wald:
    z, reach = coef / std_err, ndtri((1 + level) / 2) * std_err
    return Wald(z, 2 * ndtr(-np.abs(z)), coef - reach, coef + reach)


def predict(estimate: Estimate, rows: Array, level: float = 0.95) -> tuple[Array, Array, Array]:
    """π and its interval: η plus or minus z standard errors, sent through the logistic function.

    NaN for a row that the data do not determine, which happens only where columns depend on each other.
    """
    Z, null = estimate.basis.apply(rows), estimate.basis.null
    determined = (np.abs(rows @ null) <= IN_SPAN * (np.abs(rows) @ np.abs(null))).all(axis=1)
    eta = np.where(determined, Z @ estimate.gamma, np.nan)
    reach = ndtri((1 + level) / 2) * np.hypot.reduce(Z @ estimate.root, axis=1, initial=0.0)
    return logistic(eta), logistic(eta - reach), logistic(eta + reach)

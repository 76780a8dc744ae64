"""Wald and likelihood-ratio inference, summaries of fit, and predictions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtrc, ndtr, ndtri, xlogy

from logitcore.model.arrays import Array
from logitcore.model.fit import Estimate, Fit, fit
from logitcore.model.likelihood import logistic


@dataclass(frozen=True)
class Wald:
    """z = coef / SE and what follows from it. All NaN for a coefficient that has no estimate."""

    z: Array
    p: Array
    low: Array
    high: Array
    odds_ratio: Array
    odds_low: Array
    odds_high: Array


@dataclass(frozen=True)
class RatioTest:
    """Twice the gain in log-likelihood over a nested model, against chi-squared."""

    statistic: float
    df: int
    p: float


@dataclass(frozen=True)
class Summary:
    deviance: float
    null_loglik: float
    null_deviance: float
    aic: float
    bic: float
    mcfadden: float
    test: RatioTest


def wald(result: Fit, level: float = 0.95) -> Wald:
    coef, reach = result.coef, ndtri((1 + level) / 2) * result.std_err
    z = coef / result.std_err
    with np.errstate(over="ignore"):
        return Wald(z, 2 * ndtr(-np.abs(z)), coef - reach, coef + reach, *np.exp([coef, coef - reach, coef + reach]))


def summarise(result: Fit, y: Array) -> Summary:
    """The null model is the intercept alone or, where there is no intercept, pi = 1/2. Either is nested."""
    n, events = len(y), float(np.sum(y))
    intercept = result.basis.constant is not None
    share = events / n if intercept else 0.5
    null = float(xlogy(events, share) + xlogy(n - events, 1 - share))
    deviance = 0.0 - 2 * result.loglik
    test = _ratio_test(result.loglik, null, result.rank - intercept)
    mcfadden = test.statistic / (-2 * null) if null else np.nan
    aic, bic = deviance + 2 * result.rank, deviance + np.log(n) * result.rank
    return Summary(deviance, null, -2 * null, aic, bic, mcfadden, test)


def term_test(X: Array, y: Array, result: Fit, columns: Sequence[int]) -> RatioTest:
    """The test of the model against the one without `columns`."""
    rest = np.delete(X, list(columns), axis=1)
    if not rest.size:
        return _ratio_test(result.loglik, -len(y) * np.log(2), result.rank)
    smaller = fit(rest, y)
    return _ratio_test(result.loglik, smaller.loglik, result.rank - smaller.rank)


def _ratio_test(loglik: float, nested: float, df: int) -> RatioTest:
    statistic = float(np.maximum(2 * (loglik - nested), 0)) if df else 0.0
    return RatioTest(statistic, df, float(chdtrc(df, statistic)) if df else np.nan)


def predict(estimate: Estimate, rows: Array, level: float = 0.95) -> tuple[Array, Array, Array]:
    """pi and its interval: eta plus or minus z standard errors, sent through the logistic function.

    NaN for a row that the data do not determine, which happens only where columns depend on each other.
    """
    Z, null = estimate.basis.apply(rows), estimate.basis.null
    determined = (np.abs(rows @ null) <= 1e-9 * (np.abs(rows) @ np.abs(null))).all(axis=1)
    eta = np.where(determined, Z @ estimate.gamma, np.nan)
    reach = ndtri((1 + level) / 2) * np.hypot.reduce(Z @ estimate.root, axis=1, initial=0.0)
    return logistic(eta), logistic(eta - reach), logistic(eta + reach)

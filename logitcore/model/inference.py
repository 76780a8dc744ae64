"""Wald and likelihood-ratio inference, summaries of fit, and predictions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.special import chdtrc, ndtr, ndtri, xlogy

from logitcore.model.arrays import Array
from logitcore.model.fit import Estimate, Fit, fit
from logitcore.model.likelihood import logistic
from logitcore.model.newton import Derivatives, has_levelled, iterates
from logitcore.model.problem import Problem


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


def term_tests(X: Array, y: Array, result: Fit, terms: Sequence[Sequence[int]]) -> Iterator[RatioTest]:
    """For each list of columns, the test of the model against the one without them."""
    problem = Problem.of(X, y, result.basis) if result.status == "finite" else None
    for columns in map(list, terms):
        if len(columns) == X.shape[1]:
            yield _ratio_test(result.loglik, -len(y) * np.log(2), result.rank)
        elif problem and (loglik := _held_at_zero(problem, result, columns)) is not None:
            yield _ratio_test(result.loglik, loglik, len(columns))
        else:
            smaller = fit(np.delete(X, columns, axis=1), y)
            yield _ratio_test(result.loglik, smaller.loglik, result.rank - smaller.rank)


def _held_at_zero(problem: Problem, result: Fit, columns: list[int]) -> float | None:
    """The maximum with some coefficients at 0, with no copy of the data. It exists, since the full model's does."""
    assert result.estimate is not None
    root, spread = result.estimate.root, result.estimate.spread[columns]
    # In units of the standard errors, the allowed directions are those that leave these coefficients alone.
    allowed = np.linalg.qr(spread.T, mode="complete")[0][:, len(columns) :]
    N = root @ allowed

    def objective(delta: Array) -> Derivatives:
        loglik, U, H = problem(N @ delta)
        return loglik, U @ N, N.T @ H @ N

    start = allowed.T @ np.linalg.solve(root, result.estimate.gamma)  # the top of the full model's parabola
    with np.errstate(all="ignore"):
        steps = islice(iterates(objective, start, objective(start)), 30)
        return next((iterate.loglik for iterate in steps if has_levelled(iterate)), None)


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

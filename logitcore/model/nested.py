"""Likelihood-ratio tests: how much the deviance rises in a model with fewer columns."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from logitcore.model.arrays import Array
from logitcore.model.estimate import Estimate
from logitcore.model.fit import Fit, fit_own
from logitcore.model.goodness import deviance, null_deviance, row_deviances
from logitcore.model.likelihood import Likelihood
from logitcore.model.newton import Path, has_levelled, maximise
from logitcore.model.numerics.blocks import evaluate_in_blocks, hessian_work, in_blocks, score_work, subset
from logitcore.model.numerics.head_start import WORTH_ESTIMATING, Secant, approach
from logitcore.model.numerics.rounding import LEVEL
from logitcore.model.numerics.threads import climbing
from logitcore.model.objective import Derivatives, Restricted

MOST_HELD_STEPS = 30  # after which a fit from scratch is quicker

# For the forecast, in multiplications.
WORK_A_SECOND, CALL_WORK = 2e10, 1e6
HELD_PASSES = 12
REFIT_PASSES = {
    "finite": 6,
    "rank_deficient": 20,
    "complete_separation": 20,
    "quasi_separation": 150,
    "undetermined": 150,
}


class RatioTest(NamedTuple):
    statistic: float
    df: int
    p: float

    @classmethod
    def between(cls, smaller: float, larger: float, df: int) -> RatioTest:
        """From the deviances of the smaller and the larger model."""
        if not df:
            return cls(0.0, 0, np.nan)
        statistic = float(np.maximum(smaller - larger, 0))
        return cls(statistic, df, float(chdtrc(df, statistic)))


def term_tests(data: Likelihood, result: Fit, terms: Sequence[Sequence[int]]) -> Iterator[RatioTest]:
    """For each list of columns, the test of the model against the one without them.

    A full set of indicators stands in for an intercept. Dropping it leaves that intercept, so the test is the same.
    """
    full, held = deviance(data, result), None
    for columns in map(list, terms):
        keep_constant = make_a_constant(data.X, columns)
        found = None
        with climbing(data.X):
            if is_estimated(result, columns) and not keep_constant:
                held = held or _Held.of(data, result)
                found = held.deviance(columns)
            if found is None:
                held = None  # to make room
            smaller, df = _refit(data, result, columns, keep_constant) if found is None else (found, len(columns))
        yield RatioTest.between(smaller, full, df)


def make_a_constant(X: Array, columns: list[int]) -> bool:
    """Whether these columns are a full set of indicators."""
    return len(columns) > 1 and bool((X[:, columns].sum(axis=1) == 1).all())


def seconds_to_test(X: Array, result: Fit, terms: Iterable[Sequence[int]]) -> float:
    """A rough forecast for `term_tests`."""
    held = HELD_PASSES * (score_work(X) + CALL_WORK) / WORK_A_SECOND
    return sum(held if is_estimated(result, columns) else seconds_to_refit(X, result) for columns in terms)


def seconds_to_refit(X: Array, result: Fit) -> float:
    return REFIT_PASSES[result.status] * seconds_a_pass(X)


def seconds_a_pass(X: Array) -> float:
    """For ℓ, U and H once."""
    return (hessian_work(X) + CALL_WORK) / WORK_A_SECOND


def is_estimated(result: Fit, columns: Sequence[int]) -> bool:
    """Whether neither separation nor a dependence among the columns touches these coefficients."""
    return result.estimate is not None and not result.estimate.basis.null[list(columns)].any()


class _Held(NamedTuple):
    """The overlapping rows. Holding estimated coefficients at 0 leaves the others separated, and these a maximum."""

    likelihood: Likelihood
    estimate: Estimate
    top: Derivatives
    total_weight: float

    @classmethod
    def of(cls, data: Likelihood, result: Fit) -> _Held:
        assert result.estimate is not None
        rows = data if result.separated is None else subset(data, ~result.separated)
        likelihood = result.estimate.basis.likelihood(rows)
        at = evaluate_in_blocks(likelihood, likelihood.X @ result.estimate.gamma)
        return cls(likelihood, result.estimate, Derivatives(at.loglik, at.score, at.hessian), at.weight.sum())

    def deviance(self, columns: list[int]) -> float | None:
        """None if the climb from the full model's estimate does not arrive."""
        _, gamma, root = self.estimate
        # In units of the standard errors, the free directions are those that leave these coefficients alone.
        axes = np.linalg.qr(self.estimate.spread[columns].T, mode="complete")[0][:, len(columns) :]
        free, zero = root @ axes, np.zeros(len(gamma))
        start = axes.T @ np.linalg.solve(root, gamma)  # the top of the full model's parabola

        path: Path = []
        if hessian_work(self.likelihood.X) >= WORTH_ESTIMATING:
            stand_in = Secant(self.likelihood, gamma, self.top, self.total_weight)
            path = approach(Restricted(stand_in, zero, free), start, LEVEL)
        if not (path and has_levelled(path)):
            path = maximise(Restricted(in_blocks(self.likelihood), zero, free), start, until=_is_over)
        if not has_levelled(path):
            return None
        Z, y, n = self.likelihood
        eta: Array = Z @ (free @ (path[-1].beta + path[-1].step))
        return float(row_deviances(y, n, eta).sum())


def _is_over(path: Path) -> bool:
    return has_levelled(path) or len(path) > MOST_HELD_STEPS


def _refit(data: Likelihood, result: Fit, columns: list[int], keep_constant: bool) -> tuple[float, int]:
    """The smaller model's deviance, and how much rank it has lost."""
    X = np.delete(data.X, columns, axis=1)
    if not X.size:
        return null_deviance(data, keep_constant), result.rank - keep_constant
    if keep_constant:
        X = np.column_stack([np.ones(len(X)), X])
    smaller = data._replace(X=X)
    refitted = fit_own(smaller, with_limits=False)
    return deviance(smaller, refitted), result.rank - refitted.rank

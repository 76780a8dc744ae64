"""Three tests of a smaller model inside a larger one. Each measures how far it is from the top of the larger's ℓ.

    Wald              the distance, (β̂ − β)' (−H) (β̂ − β), with H taken at the top and β the nearest that is allowed
    score             the slope, U' (−H)⁻¹ U, with U and H taken at the smaller model's estimate
    likelihood ratio  the drop, twice the difference between the two log-likelihoods

Nothing here needs the logit: `objective` makes ℓ, U and H from some rows.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from scipy.special import chdtrc

from logitcore.interruption import with_checkpoints
from logitcore.model.arrays import Array, Mask
from logitcore.model.estimate import Estimate
from logitcore.model.fit import Fit
from logitcore.model.likelihood import Likelihood
from logitcore.model.newton import iterate
from logitcore.model.numerics.basis import Basis
from logitcore.model.numerics.blocks import in_blocks, spans, subset
from logitcore.model.numerics.preparing import prepare
from logitcore.model.numerics.solving import inverse_root
from logitcore.model.numerics.threads import climbing
from logitcore.model.objective import Objective

type MakeObjective = Callable[[Likelihood], Objective]

ONLY_ROUNDING = 1e-12  # of a statistic
INSIDE = 1e-6  # the share of a column's length that may lie outside a model that contains it


class Fitted(NamedTuple):
    data: Likelihood
    fit: Fit
    deviance: float

    def overlapping(self, separated: Mask | None) -> Likelihood:
        return self.data if separated is None else subset(self.data, ~separated)


class Slope(NamedTuple):
    """The larger model at the smaller one's estimate."""

    estimate: Estimate  # its covariance is the larger model's (−H)⁻¹ there
    score: Array  # an entry for each of the larger model's columns


@dataclass(frozen=True)
class ThreeTests:
    """Each statistic is about χ² on `df` degrees of freedom if the smaller model is right. NaN if it does not exist."""

    wald: float
    score: float
    likelihood_ratio: float
    df: int
    wald_p: float
    score_p: float
    likelihood_ratio_p: float
    slope: Slope | None = field(default=None, repr=False, compare=False)

    @classmethod
    def of(cls, wald: float, score: float, ratio: float, df: int, slope: Slope | None = None) -> ThreeTests:
        wald, score, ratio = (0.0 if value < ONLY_ROUNDING else float(value) for value in (wald, score, ratio))
        wald_p, score_p, ratio_p = (float(chdtrc(df, value)) if df else np.nan for value in (wald, score, ratio))
        return cls(wald, score, ratio, df, wald_p, score_p, ratio_p, slope)


def three_tests(larger: Fitted, smaller: Fitted, objective: MakeObjective = in_blocks) -> ThreeTests:
    """The larger model must contain the smaller."""
    df = larger.fit.rank - smaller.fit.rank
    if not df:
        return ThreeTests.of(0, 0, 0, 0)
    if smaller.fit.status == "undetermined":
        return ThreeTests.of(np.nan, np.nan, np.nan, df)
    if (null := smaller.fit.estimate) is None:  # it already predicts every row perfectly, so ℓ is level and at its best
        return ThreeTests.of(np.nan, 0, 0, df)

    # A row that the smaller model separates has no residual and no weight in the limit, so it adds to no statistic.
    separated = smaller.fit.separated
    rows, own_rows = larger.overlapping(separated), smaller.overlapping(separated)
    top = _top_for_wald(larger.fit, smaller.fit, df)
    with climbing(rows.X):
        basis = top.basis if top else larger.fit.basis if separated is None else prepare(rows).basis
        within, _ = _embedding(rows.X, basis, own_rows.X, null.basis)
        there = iterate(objective(basis.likelihood(rows)), within @ null.gamma)
    slope = Slope(Estimate(basis, there.beta, inverse_root(-there.hessian)), there.score @ basis.from_beta)
    wald = _squared_distance(top, within) if top else np.nan
    return ThreeTests.of(wald, 2 * there.gain, smaller.deviance - larger.deviance, df, slope)


def contains(larger: Fitted, smaller: Fitted) -> bool:
    """Whether the larger model's columns can make each of the smaller's, however the two are coded."""
    with climbing(larger.data.X):
        _, outside = _embedding(larger.data.X, larger.fit.basis, smaller.data.X, smaller.fit.basis)
    return bool((outside <= INSIDE).all())


def _top_for_wald(larger: Fit, smaller: Fit, df: int) -> Estimate | None:
    """Under quasi-separation there is a distance only if everything that is tested settles at a finite value."""
    top, null = larger.estimate, smaller.estimate
    if top is None or null is None:
        return None
    if larger.separated is not None and (smaller.separated is None or (larger.separated != smaller.separated).any()):
        return None
    return top if len(top.gamma) - len(null.gamma) == df else None


def _squared_distance(top: Estimate, within: Array) -> float:
    """From the estimate to the nearest point of the smaller model, in standard errors."""
    point, allowed = np.linalg.solve(top.root, top.gamma), np.linalg.solve(top.root, within)
    across = np.linalg.qr(allowed, mode="complete")[0][:, within.shape[1] :]
    return float(np.square(point @ across).sum())


def _embedding(X: Array, basis: Basis, smaller_X: Array, smaller_basis: Basis) -> tuple[Array, Array]:
    """N such that Z N comes nearest to the smaller model's Z, and the share of each column's length that is missed."""
    rank = len(basis.kept)
    R: Any = np.zeros((rank + len(smaller_basis.kept),) * 2)
    for span in with_checkpoints(spans(X)):
        both = np.hstack([basis.apply(X[span]), smaller_basis.apply(smaller_X[span])])
        R = np.linalg.qr(np.vstack([R, both]), mode="r")
    outside = np.hypot.reduce(R[rank:, rank:], initial=0.0) / np.hypot.reduce(R[:, rank:], initial=0.0)
    return np.linalg.solve(R[:rank, :rank], R[:rank, rank:]), outside

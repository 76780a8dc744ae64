"""The fit as machine learning sees it: a loss to minimise, by gradient descent or exactly, with an L2 penalty."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logitcore.data.design import Design
from logitcore.errors import InputError
from logitcore.lessons.point import Point
from logitcore.lessons.rivals import follow_slope, height_and_slope
from logitcore.lessons.scaling import Scaling
from logitcore.model.arrays import Array
from logitcore.model.checks import checked_beta
from logitcore.model.fit import Fit
from logitcore.model.likelihood import Likelihood, hessian
from logitcore.model.numerics.blocks import spans
from logitcore.model.numerics.threads import climbing
from logitcore.model.rows import log_probabilities, logistic, row_loglik, row_weight
from logitcore.model.shrinking import shrunk
from logitcore.results.classifying import Classifier

SMALLEST, LARGEST = 1e-30, 1e30  # of a rate, a penalty or C
MOST_STEPS = 1_000_000
OVERFLOW = 1e100  # a descent is stopped once a coefficient passes this
NEIGHBOURS = np.logspace(-3, 3, 19)  # as multiples of λ
ROUNDING = 1e-14  # as a share of the terms of a sum
RISE = 1e-12  # as a share of the loss; anything less is rounding


class Descent(NamedTuple):
    rate: float
    betas: Array  # a row for the start, and one for each update
    losses: Array
    overflowed: bool  # whether it was cut short for that reason

    @property
    def rises(self) -> Array:
        """The updates, counted from 1, that raised the loss."""
        return np.flatnonzero(np.diff(self.losses) > RISE * self.losses[:-1]) + 1


class Update(NamedTuple):
    beta: Array
    loss: float
    of_data: Array  # this and the next add up to the gradient
    of_penalty: Array
    after: Array


class Minimum(NamedTuple):
    coef: Array  # of the loss's own features
    cross_entropy: float
    penalty: float
    classifier: Classifier

    @property
    def loss(self) -> float:
        return self.cross_entropy + self.penalty


@dataclass(frozen=True, eq=False, repr=False)
class Loss:
    """J(β) = −ℓ/n + (λ/2) Σ βⱼ², where n counts individuals and the sum leaves out the intercept.

    Without `mean`, ℓ is not divided by n. With `standardise`, every β here is that of the standardised columns.
    """

    design: Design
    fit: Fit
    penalty: float = 0.0  # λ
    mean: bool = True
    standardise: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.penalty, Real) or self.penalty:
            positive(self.penalty, "A penalty λ other than 0")

    @classmethod
    def with_c(cls, design: Design, fit: Fit, C: float = 1.0, *, mean: bool = True, standardise: bool = False) -> Loss:
        """scikit-learn minimises C (−ℓ) + ½ Σ βⱼ². So λ is 1/C for the summed loss, and 1/(nC) for the mean."""
        summed = 0.0 if isinstance(C, Real) and np.inf == C else 1 / positive(C, "C")
        return cls(design, fit, summed / design.individuals if mean else summed, mean, standardise)

    @property
    def divisor(self) -> int:
        return self.design.individuals if self.mean else 1

    @property
    def C(self) -> float:
        return 1 / (self.penalty * self.divisor) if self.penalty else np.inf

    @cached_property
    def is_penalised(self) -> Array:
        """For each column."""
        return np.array([bool(column.factors) for column in self.design.columns])

    @cached_property
    def scaling(self) -> Scaling:
        X, _, trials = self.design.data
        return Scaling.standard(X, trials, self.design.has_intercept) if self.standardise else Scaling.none(X.shape[1])

    @cached_property
    def data(self) -> Likelihood:
        raw = self.design.data
        return raw._replace(X=self.scaling.apply(raw.X)) if self.standardise else raw

    @cached_property
    def reach(self) -> Array:
        """The largest size of each feature."""
        X, (centre, scale) = self.design.matrix, self.scaling
        return np.maximum(X.max(axis=0) - centre, centre - X.min(axis=0)) / scale

    # At one β.

    def value(self, beta: ArrayLike) -> float:
        return self._at(self._checked(beta))[0]

    def gradient(self, beta: ArrayLike) -> Array:
        """∇J = −U/n + λβ"""
        return self._at(self._checked(beta))[1]

    def penalty_at(self, beta: Array) -> float:
        return float(self.penalty / 2 * np.square(beta[self.is_penalised]).sum())

    def penalty_slope(self, beta: Array) -> Array:
        return self.penalty * self.is_penalised * beta

    def tidied(self, beta: Array) -> Array:
        """With 0 for a coefficient that is only rounding error, since it shows neither in η nor in the gradient."""
        parts = self.reach * np.abs(beta)
        is_lost_in_eta = parts <= ROUNDING * max(parts.sum(), 1)
        is_lost_in_gradient = np.abs(self.penalty_slope(beta)) <= ROUNDING * self.reach
        return np.where(is_lost_in_eta & is_lost_in_gradient, 0.0, beta)

    def _checked(self, beta: ArrayLike) -> Array:
        checked = checked_beta(beta, len(self.design.columns))
        if np.abs(checked).max() > OVERFLOW:
            raise InputError("These coefficients are too large: the loss would overflow.")
        return checked

    def _at(self, beta: Array) -> tuple[float, Array]:
        loglik, U = height_and_slope(self.data, beta)
        return self.penalty_at(beta) - loglik / self.divisor, self.penalty_slope(beta) - U / self.divisor

    # Gradient descent.

    def descend(
        self, rate: float, steps: int = 100, start: ArrayLike | None = None, report: Callable[[float], object] = float
    ) -> Descent:
        """β ← β − rate ∇J, from zero unless a start is given. `report` is told the share that is done."""
        rate = positive(rate, "The learning rate")
        if not isinstance(steps, Integral) or not 0 <= steps <= MOST_STEPS:
            raise InputError(f"The number of updates must be a whole number from 0 to {MOST_STEPS:,}.")
        first = np.zeros(len(self.design.columns)) if start is None else self._checked(start)
        betas, losses = [], []
        with climbing(self.data.X):
            for beta, loss in islice(follow_slope(self._at, first, -rate), steps + 1):
                if not np.abs(beta).max() <= OVERFLOW:
                    break
                betas.append(beta)
                losses.append(loss)
                report(len(betas) / (steps + 1))
        return Descent(rate, np.array(betas), np.array(losses), len(betas) <= steps)

    def updates(self, rate: float, start: Array, count: int) -> list[Update]:
        """The first few, to be written out. A sum that is only rounding error counts as 0."""
        found: list[Update] = []
        beta = start
        while len(found) < count and np.abs(beta).max() <= OVERFLOW:
            point = Point(self.data, beta)
            loss = self.penalty_at(beta) - point.at.loglik / self.divisor
            of_data, of_penalty = -point.balance.total / self.divisor, self.penalty_slope(beta)
            found.append(Update(beta, loss, of_data, of_penalty, beta - rate * (of_data + of_penalty)))
            beta = found[-1].after
        return found

    @cached_property
    def eigenvalue_at_zero(self) -> float:
        """The largest of J's Hessian. It is no larger anywhere else, so any rate below 2 over it always lowers J."""
        return self._largest_eigenvalue(np.zeros(self.design.row_count))

    @cached_property
    def eigenvalue_at_minimum(self) -> float | None:
        """With a rate above 2 over this, the minimum repels the descent."""
        return None if self.minimum is None else self._largest_eigenvalue(self.minimum.classifier.eta)

    @property
    def safe_rate(self) -> float:
        """A round number: 1, 2 or 5 times a power of ten, and at most half of the largest rate that is always safe."""
        most = min(max(1 / max(self.eigenvalue_at_zero, SMALLEST), SMALLEST), LARGEST)
        first, tens = f"{most:.12e}".split("e")
        return float(f"{max(digit for digit in (1, 2, 5) if digit <= float(first))}e{tens}")

    def _largest_eigenvalue(self, eta: Array) -> float:
        X, _, trials = self.data
        weight = row_weight(trials, logistic(eta), logistic(-eta))
        H = sum(hessian(X[span], weight[span]) for span in spans(X))
        return float(np.linalg.eigvalsh(np.diag(self.penalty * self.is_penalised) - H / self.divisor)[-1])

    # The minimum, by Newton's method.

    @property
    def intercept_runs_away(self) -> bool:
        """If every outcome is the same, the intercept alone can lower the loss for ever, and it has no penalty."""
        return self.design.has_intercept and self.design.successes.sum() in (0, self.design.individuals)

    @cached_property
    def minimum(self) -> Minimum | None:
        """None if there is none, or none can be found. With no penalty it is the MLE, with 0 for a redundant column."""
        if (found := self._lowest()) is None:
            return None
        beta, eta = found
        _, y, n = self.design.data
        cross_entropy = -row_loglik(y, n, *log_probabilities(eta)).sum() / self.divisor
        coef = self.scaling.from_raw(beta)
        if self.standardise and self.design.has_intercept:  # the features have mean 0, so this loses no digits
            coef[0] = np.average(eta, weights=n)
        coef = self.tidied(coef)
        beta = np.where(self.is_penalised & (coef == 0), 0.0, beta) if self.standardise else coef
        return Minimum(coef, float(cross_entropy), self.penalty_at(coef), Classifier(self.design, beta, eta))

    def solved(self) -> Minimum:
        """The minimum, or an error that says why there is none."""
        if self.minimum is None:
            raise InputError(self.why_no_minimum)
        return self.minimum

    @property
    def why_no_minimum(self) -> str:
        if self.intercept_runs_away:
            return (
                "Every outcome is the same, so the loss has no minimum: the intercept can lower it for ever. "
                "A penalty does not help, because it leaves the intercept alone."
            )
        if self.penalty:
            return "This penalty is too weak for the arithmetic to find the minimum. Use a larger λ or a smaller C."
        if self.fit.status == "undetermined":
            return "The arithmetic cannot decide whether this loss has a minimum. With a penalty it has one."
        return "The data are separated, so this loss has no minimum. With a penalty it has one."

    def neighbours(self, report: Callable[[float], object] = float) -> tuple[Array, Array]:
        """Penalties on either side of this one that have a minimum, and a row of coefficients for each."""
        penalties, rows = [], []
        for done, times in enumerate(NEIGHBOURS, 1):
            penalty = min(max(self.penalty * times, SMALLEST), LARGEST)
            if found := replace(self, penalty=penalty).minimum:
                penalties.append(penalty)
                rows.append(found.coef)
            report(done / len(NEIGHBOURS))
        return np.array(penalties), np.array(rows)

    def _lowest(self) -> tuple[Array, Array] | None:
        """β for the raw columns, and η. A penalty on a standardised column is one on the raw column, rescaled."""
        if self.intercept_runs_away:
            return None
        if self.penalty:
            strengths = self.penalty * self.divisor * self.is_penalised * np.square(self.scaling.scale)
            return shrunk(self.design.data, self.fit, strengths)
        if not self.fit.has_maximum or self.fit.estimate is None:
            return None
        return np.nan_to_num(self.fit.coef), self.fit.estimate.eta(self.design.matrix)


def positive(value: object, name: str) -> float:
    if not isinstance(value, Real) or not SMALLEST <= float(value) <= LARGEST:
        raise InputError(f"{name} must be a positive number, between 10⁻³⁰ and 10³⁰.")
    return float(value)

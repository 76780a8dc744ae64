"""Getting near the top cheaply, so that a large fit needs only one true Hessian.

Nothing here decides a result. The true likelihood is always climbed afterwards, from wherever this ends.
"""

import math

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.likelihood import Likelihood, score
from logitcore.model.newton import Path, has_levelled, maximise
from logitcore.model.numerics.blocks import hessian_work, score_work, sum_over_blocks
from logitcore.model.numerics.preparing import Prepared
from logitcore.model.numerics.rounding import FINE
from logitcore.model.objective import Derivatives, Objective
from logitcore.model.rows import logistic, row_residual, row_weight

WORTH_ESTIMATING = 5e5  # multiplications in a true pass; below this, the calls cost more than the arithmetic
ONE_STEP = 10  # the least that the cheap climb's last step, which is taken unseen, usually divides the gain by
NEAR = 1.0  # a promised gain below this is within about a standard error of the top
PROGRESS_FAR, PROGRESS_NEAR = 0.8, 0.1  # the cheap climb goes on while two steps shrink the gain to this share


class Secant:
    """A stand-in with the true score, and a Hessian learnt from how the score and the weights change.

    It does not compute ℓ. It reports the known one everywhere, which serves only as the scale for `has_levelled`.
    """

    def __init__(self, likelihood: Likelihood, beta: Array, known: Derivatives, total_weight: float) -> None:
        self.likelihood, self.beta, self.last, self.total_weight = likelihood, beta, known, total_weight

    def at(self, beta: Array) -> Derivatives:
        def one(block: Likelihood) -> tuple[Array, float]:
            Z, y, n = block
            pi = logistic(Z @ beta)
            rest = 1 - pi  # its lost digits cannot matter here
            return score(Z, row_residual(y, n, pi, rest)), row_weight(n, pi, rest).sum()

        U, total_weight = sum_over_blocks(one, self.likelihood, score_work(self.likelihood.X))
        H = self.last.hessian * (total_weight / self.total_weight)
        moved, observed = beta - self.beta, U - self.last.score
        expected = H @ moved
        if (curvature := observed.dot(moved)) < 0:  # the BFGS update, after which H explains the observed change
            pair = np.array([observed, expected])
            H += (pair.T / [curvature, -expected.dot(moved)]) @ pair
        self.beta, self.last, self.total_weight = beta, Derivatives(self.last.loglik, U, H), total_weight
        return self.last


def approach(stand_in: Objective, start: Array, tolerance: float) -> Path:
    """Climb a stand-in until it levels off or slows down, as it does where the data are nearly separated."""

    def is_over(path: Path) -> bool:
        if len(path) < 3:
            return has_levelled(path, tolerance)
        gain, earlier = path[-1].gain, path[-3].gain
        expected = PROGRESS_NEAR if gain < NEAR else PROGRESS_FAR
        return has_levelled(path, tolerance) or gain > expected * earlier

    return maximise(stand_in, start, halve=False, until=is_over)


def head_start(prepared: Prepared) -> Array:
    _, likelihood, U, information, root = prepared
    total = float(likelihood.trials.sum())
    # Newton's step from zero is a least-squares fit, and falls short by about the share of variation that it explains.
    step = root.dot(U.dot(root))
    start = step * (1 + step.dot(U) / total)
    if hessian_work(likelihood.X) < WORTH_ESTIMATING:
        return start
    at_zero = Derivatives(-math.log(2) * total, U, -information)
    path = approach(Secant(likelihood, np.zeros(len(U)), at_zero, total / 4), start, ONE_STEP * FINE)
    best = min(path, key=lambda iterate: iterate.gain)
    return best.beta + best.step if has_levelled([best], ONE_STEP * FINE) else best.beta

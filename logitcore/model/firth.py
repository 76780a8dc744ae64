"""Firth's estimate: the maximum of ℓ + ½ log det(−H). It is always finite, and it is not the MLE."""

from typing import NamedTuple

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.estimate import Estimate
from logitcore.model.fit import Fit
from logitcore.model.likelihood import Likelihood, hessian, score
from logitcore.model.newton import Iterate, Path, has_levelled, maximise
from logitcore.model.numerics.basis import Basis
from logitcore.model.numerics.blocks import evaluate_in_blocks, in_blocks, spans
from logitcore.model.numerics.solving import inverse_root
from logitcore.model.numerics.threads import climbing
from logitcore.model.objective import Derivatives

PAIRED_ROWS, PAIRED_PER_COLUMN = 100, 8  # how many rows of high leverage get their exact curvature
STEPS_PER_BASIS, MOST_BASES = 25, 40


class Penalised(NamedTuple):
    """With h for a row's leverage, the penalty acts like h/2 more events and h/2 more non-events in that row."""

    likelihood: Likelihood

    def at(self, beta: Array) -> Derivatives:
        X, _, trials = self.likelihood
        at = evaluate_in_blocks(self.likelihood, X @ beta)
        root = inverse_root(-at.hessian)
        leverage, U, H = np.empty(len(X)), at.score, at.hessian
        for span in spans(X):
            whitened = root.T @ X[span].T
            leverage[span] = at.weight[span] * np.einsum("ji,ji->i", whitened, whitened)
            U = U + score(X[span], leverage[span] * (0.5 - at.pi[span]))
            H = H + hessian(X[span], leverage[span] * at.weight[span] / trials[span])

        # The leverages move too. That flattens the curve by a sum over pairs of rows, nearly all of it from a few.
        count = min(len(X), PAIRED_ROWS + PAIRED_PER_COLUMN * len(beta))
        few = np.argpartition(leverage, -count)[-count:]
        Q = X[few] @ root * np.sqrt(at.weight[few])[:, None]
        pairs = np.square(Q @ Q.T)
        V = X[few] * (1 - 2 * at.pi[few])[:, None]
        exact = H + V.T @ (np.diag(pairs.sum(axis=1)) - pairs) @ V / 2
        is_concave = np.isfinite(inverse_root(-exact)).all()
        return Derivatives(at.loglik - np.log(root.diagonal()).sum(), U, exact if is_concave else H)


def firth(data: Likelihood, result: Fit) -> Estimate:
    """`result` is the plain fit of the same data. The covariance is the inverse of −H at Firth's estimate."""
    if not result.rank:
        return Estimate(result.basis, np.zeros(0), np.zeros((0, 0)))
    with climbing(data.X):
        start = _start(data, result)
        estimate = Estimate(result.basis, start.beta, inverse_root(-start.hessian))
        for _ in range(MOST_BASES):
            estimate, arrived = _climb(data, estimate)
            if arrived:
                break
        return estimate


def _start(data: Likelihood, result: Fit) -> Iterate:
    """The penalty costs about 1/2 in ℓ for each column, so start where the plain climb first came that near its end."""
    usable = [iterate for iterate in result.climb if np.isfinite(iterate.gain)]
    if usable:
        wanted = usable[-1].loglik - result.rank / 2
        if result.has_maximum or usable[0].loglik < wanted:
            return next(iterate for iterate in usable if iterate.loglik >= wanted)
    return _from_zero(data, result.basis, result.rank / 2)


def _from_zero(data: Likelihood, basis: Basis, gain: float) -> Iterate:
    """For when the plain climb's head start took it past that point."""
    likelihood = in_blocks(basis.likelihood(data))
    path = maximise(likelihood, np.zeros(len(basis.kept)), until=lambda path: path[-1].gain < gain / 2)
    return next(iterate for iterate in reversed(path) if np.isfinite(iterate.gain))


def _climb(data: Likelihood, start: Estimate) -> tuple[Estimate, bool]:
    """Under separation H is nearly singular and its determinant is noise, except in the basis that makes it −I."""

    def is_over(path: Path) -> bool:
        return has_levelled(path) or len(path) > STEPS_PER_BASIS

    basis, gamma = start.whitened()
    likelihood = basis.likelihood(data)
    path = maximise(Penalised(likelihood), gamma, until=is_over)
    arrived = has_levelled(path)
    gamma = path[-1].beta + path[-1].step if arrived else path[-1].beta
    return Estimate(basis, gamma, inverse_root(-in_blocks(likelihood).at(gamma).hessian)), arrived

"""Firth's estimate: the maximum of ℓ + ½ log det(−H). It is always finite, and it is not the MLE."""

from typing import NamedTuple

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.estimate import Estimate
from logitcore.model.fit import Fit
from logitcore.model.likelihood import Likelihood, hessian, score
from logitcore.model.newton import Iterate, Path, has_levelled, maximise
from logitcore.model.numerics.basis import Basis
from logitcore.model.numerics.blocks import hessian_work, in_blocks, spans, subset, sum_over_blocks
from logitcore.model.numerics.solving import inverse_root
from logitcore.model.numerics.threads import climbing, each
from logitcore.model.objective import Derivatives
from logitcore.model.rows import logistic, row_weight

FEW_ROWS, FEW_PER_COLUMN = 100, 8  # how many rows of high leverage get their exact curvature
FLATTEST, FLATTEST_IF_EXACT = 0.1, 1e-3  # the least curvature that is reported, beside that of the augmented data
NEAR, SLOW = 0.01, 0.1  # a gain below the first that shrinks by less than the second shows that few rows are not enough
STEPS_PER_BASIS, MOST_BASES = 25, 40


class Penalised(NamedTuple):
    """With h for a row's leverage, the penalty acts like h/2 more events and h/2 more non-events in that row."""

    likelihood: Likelihood
    every_row: bool = False  # whether the curvature is exact, which costs about as much as a Hessian for each column

    def at(self, beta: Array) -> Derivatives:
        (loglik, U, H), leverage, root = self.augmented(beta)
        flattest = FLATTEST_IF_EXACT if self.every_row else FLATTEST
        if self.every_row:
            flattening = _flattening_by_columns(self.likelihood, beta, root)
        else:
            count = min(len(leverage), FEW_ROWS + FEW_PER_COLUMN * len(beta))
            few = subset(self.likelihood, np.argpartition(leverage, -count)[-count:])
            flattening = _flattening_by_pairs(few, beta, root)
        return Derivatives(loglik, U, _curving_down(H + flattening, H, flattest))

    def augmented(self, beta: Array) -> tuple[Derivatives, Array, Array]:
        """The penalised ℓ and U, with H for the data so augmented; the leverages; and the plain −H's inverse root."""
        X, _, trials = self.likelihood
        runs, work = spans(X), hessian_work(X)
        plain = each(lambda run: subset(self.likelihood, run).at(beta), runs, work)
        root = inverse_root(-np.sum([at.hessian for at in plain], axis=0))

        def augment(k: int) -> tuple[Array, Array, Array]:
            rows, at = X[runs[k]], plain[k]
            whitened = root.T @ rows.T
            leverage = at.weight * np.einsum("ji,ji->i", whitened, whitened)
            U = at.score + score(rows, leverage * (0.5 - at.pi))
            return leverage, U, at.hessian + hessian(rows, leverage * at.weight / trials[runs[k]])

        leverage, U, H = zip(*each(augment, range(len(runs)), work), strict=True)
        loglik = sum(at.loglik for at in plain) - np.log(root.diagonal()).sum()
        return Derivatives(loglik, np.sum(U, axis=0), np.sum(H, axis=0)), np.concatenate(leverage), root


# The leverages move with β too. That flattens the curve by ¼ Σ (qᵢ'qⱼ)² (vᵢ − vⱼ)(vᵢ − vⱼ)' over all pairs of rows.


def _q_and_v(rows: Likelihood, beta: Array, root: Array) -> tuple[Array, Array]:
    eta = rows.X @ beta
    pi, rest = logistic(eta), logistic(-eta)
    Q = rows.X @ root * np.sqrt(row_weight(rows.trials, pi, rest))[:, None]
    return Q, rows.X * (rest - pi)[:, None]


def _flattening_by_pairs(few: Likelihood, beta: Array, root: Array) -> Array:
    """Under separation, the few rows nearest the boundary have nearly all the leverage."""
    Q, V = _q_and_v(few, beta, root)
    pairs = np.square(Q @ Q.T)
    return V.T @ (np.diag(pairs.sum(axis=1)) - pairs) @ V / 2


def _flattening_by_columns(whole: Likelihood, beta: Array, root: Array) -> Array:
    """The same sum over every pair, rearranged so that its cost grows only in proportion to the rows."""

    def one(block: Likelihood) -> tuple[Array, Array]:
        Q, V = _q_and_v(block, beta, root)
        return -hessian(V, np.einsum("ij,ij->i", Q, Q)), np.array([hessian(Q, v).ravel() for v in V.T])

    own, mixed = sum_over_blocks(one, whole, hessian_work(whole.X) * len(beta))
    return np.asarray(own - mixed @ mixed.T) / 2


def _curving_down(exact: Array, safe: Array, flattest: float) -> Array:
    """The penalised ℓ is not concave everywhere. Where it curves up, Newton's method is told that it curves down."""
    if np.isfinite(inverse_root(-exact)).all():
        return exact
    root = inverse_root(-safe)
    relative = root.T @ -exact @ root
    if not np.isfinite(relative).all():
        return safe
    values, vectors = np.linalg.eigh(relative)
    axes = safe @ root @ vectors
    return -(axes * np.maximum(np.abs(values), flattest)) @ axes.T


def firth(data: Likelihood, result: Fit) -> Estimate:
    """`result` is the plain fit of the same data. The covariance is that of the augmented data, as in R's logistf."""
    if not result.rank:
        return Estimate(result.basis, np.zeros(0), np.zeros((0, 0)))
    with climbing(data.X):
        start = _start(data, result)
        estimate = Estimate(result.basis, start.beta, inverse_root(-start.hessian))
        for attempt in range(MOST_BASES):
            estimate, arrived = _climb(data, estimate, every_row=attempt > 0)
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


def _climb(data: Likelihood, start: Estimate, every_row: bool) -> tuple[Estimate, bool]:
    """Under separation H is nearly singular and its determinant is noise, except in the basis that makes it −I."""

    def is_over(path: Path) -> bool:
        is_slow = not every_row and len(path) > 3 and NEAR > path[-1].gain > SLOW * path[-2].gain
        return has_levelled(path) or is_slow or len(path) > STEPS_PER_BASIS

    basis, gamma = start.whitened()
    penalised = Penalised(basis.likelihood(data), every_row)
    path = maximise(penalised, gamma, until=is_over)
    arrived = has_levelled(path)
    gamma = path[-1].beta + path[-1].step if arrived else path[-1].beta
    return Estimate(basis, gamma, inverse_root(-penalised.augmented(gamma)[0].hessian)), arrived

"""Other routes to the maximum, to set beside `fit`'s: any start, full steps, gradient ascent and IRLS."""

from itertools import islice

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.basis import Basis, blocks
from logitcore.model.fit import Fit
from logitcore.model.likelihood import Evaluation, row_terms, score
from logitcore.model.newton import Iterate, has_levelled, iterates
from logitcore.model.problem import Problem, in_user_units


def newton_from(X: Array, y: Array, basis: Basis, start: Array, *, halve: bool) -> tuple[Iterate, ...]:
    """At most 60 steps. It ends early once it levels off, or where H can no longer be inverted."""
    problem, gamma = Problem.of(X, y, basis), basis.from_beta @ start
    path: list[Iterate] = []
    with np.errstate(all="ignore"):
        for iterate in islice(iterates(problem, gamma, problem(gamma), halve=halve), 61):
            if path and not np.isfinite(iterate.loglik):
                break
            path.append(iterate)
            if len(path) > 1 and has_levelled(path[-2]):
                break
        moved = in_user_units(path, basis)
    # A start may also point along a flat direction, which no step changes.
    flat = start - moved[0].beta if basis.null.size else 0.0
    return (moved[0]._replace(beta=start), *(iterate._replace(beta=iterate.beta + flat) for iterate in moved[1:]))


def gradient_ascent(
    X: Array, y: Array, start: Array, size: float, steps: int, centred_on: int | None
) -> tuple[Array, Array, float]:
    """beta <- beta + rate U. Returns the betas, their log-likelihoods and the rate.

    The rate is `size` times the largest that is safe everywhere, 4 / (largest eigenvalue of X'X). With `centred_on`,
    the intercept's column, the climb uses centred predictors and is reported in the original coefficients.
    """
    T = np.eye(X.shape[1])
    if centred_on is not None:
        T[centred_on] = -X.mean(axis=0) / X[0, centred_on]
        T[centred_on, centred_on] = 1
    gram = sum(Z.T @ Z for Z in (rows @ T for rows in blocks(X)))
    rate = size * 4 / max(np.linalg.eigvalsh(gram)[-1], 1e-300)
    gamma, sign = np.linalg.solve(T, start), 2 * y - 1
    path, heights = [], []
    for _ in range(steps + 1):
        loglik, residual, _ = row_terms(X @ (T @ gamma), sign)
        path.append(gamma)
        heights.append(loglik.sum())
        gamma = gamma + rate * score(X, residual) @ T
    return np.array(path) @ T.T, np.array(heights), float(rate)


def irls_update(X: Array, at: Evaluation, basis: Basis) -> tuple[Array, Array] | None:
    """The working response z = eta + (y - pi) / w, and its least-squares coefficients with weights w.

    None where a weight has underflowed, so that z cannot be formed.
    """
    live = at.weight > 1e-300
    if (np.abs(at.residual[~live]) > 0.5).any() or not live.any():
        return None
    z = at.eta + np.divide(at.residual, at.weight, out=np.sign(at.eta), where=live)
    R = basis.factor(X, at.weight, z)[:-1]
    scale = np.maximum(np.hypot.reduce(R[:, :-1], axis=0, initial=0.0), 1e-300)
    gamma, _, rank, _ = np.linalg.lstsq(R[:, :-1] / scale, R[:, -1], rcond=1e-13)
    return (z, basis.to_beta @ (gamma / scale)) if rank == len(scale) else None


def correct_digits(path: tuple[Iterate, ...], result: Fit) -> Array:
    """-log10 of the worst relative error in each iterate. A coefficient near 0 is measured against its SE."""
    answer, std_err = result.coef, result.std_err
    known = np.isfinite(std_err)
    errors = np.abs(np.array([result.basis.reduced(iterate.beta) for iterate in path]) - answer)[:, known]
    relative = (errors / np.maximum(np.abs(answer), std_err)[known]).max(axis=1, initial=1e-15)
    return np.maximum(-np.log10(relative), 0)

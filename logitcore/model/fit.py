"""The whole fit: climb, decide whether there is a summit, and report in the user's units."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.linalg.lapack import dpotrf, dtrtri

from logitcore.model.arrays import Array, Mask, checked_data
from logitcore.model.basis import Basis, blocks
from logitcore.model.existence import largest_move
from logitcore.model.limits import infinite_limits
from logitcore.model.newton import Iterate, has_levelled, iterates
from logitcore.model.problem import Problem, in_user_units, prepare
from logitcore.model.separation import separated_rows
from logitcore.model.threads import sharing_cores

Status = Literal["finite", "complete_separation", "quasi_separation", "rank_deficient", "undetermined"]

MOST_STEPS = 200


@dataclass(frozen=True)
class Estimate:
    """Coefficients in the working basis, where predictions and their variances lose no digits."""

    basis: Basis
    gamma: Array
    root: Array  # root @ root.T is the covariance of gamma

    @classmethod
    def at(cls, basis: Basis, gamma: Array, hessian: Array) -> "Estimate":
        return cls(basis, gamma, dtrtri(dpotrf(-hessian)[0])[0] if len(gamma) else hessian)

    @property
    def beta(self) -> Array:
        """With 0 for each column that earlier ones span."""
        return self.basis.to_beta @ self.gamma

    @property
    def spread(self) -> Array:
        """spread @ spread.T is the covariance of beta."""
        return self.basis.to_beta @ self.root

    def eta(self, X: Array) -> Array:
        """X beta, without the cancellation that large offsets would cause."""
        return np.concatenate([self.basis.apply(block) @ self.gamma for block in blocks(X)])

    def reported(self) -> tuple[Array, Array]:
        """The coefficients and their standard errors, NaN for each column that earlier ones span."""
        coef, std_err = self.beta, np.hypot.reduce(self.spread, axis=1, initial=0.0)
        if aliased := self.basis.aliased:
            coef[aliased] = std_err[aliased] = np.nan
        return coef, std_err


@dataclass(frozen=True)
class Fit:
    status: Status
    coef: Array  # +inf, -inf or NaN where there is no estimate
    std_err: Array  # NaN where there is no estimate
    loglik: float  # the maximum, or under separation the supremum
    path: tuple[Iterate, ...]  # every Newton iterate, from zero
    basis: Basis
    estimate: Estimate | None = None  # under quasi-separation, that of the overlapping rows
    separated: Mask | None = None  # the rows that are predicted perfectly
    direction: Array | None = None  # along which the log-likelihood rises for ever

    @property
    def has_maximum(self) -> bool:
        return self.status in ("finite", "rank_deficient")

    @property
    def rank(self) -> int:
        return len(self.basis.kept)

    @property
    def aliased(self) -> list[int]:
        """The columns that earlier ones span."""
        return self.basis.aliased


def fit(X: ArrayLike, y: ArrayLike) -> Fit:
    """Maximise the log-likelihood, or say why that cannot be done. X is used as given: no column is added."""
    X, y = checked_data(X, y, scan=False)  # `prepare` meets any NaN or infinity without a pass of its own
    threads = sharing_cores(*X.shape) if X.size > 50_000 or X.shape[1] > 64 else nullcontext()
    with threads, np.errstate(all="ignore"):  # a wild step may overflow; it is then halved
        return _fit(X, y)


def _fit(X: Array, y: Array) -> Fit:
    problem, first = prepare(X, y)
    basis = problem.basis
    zero = np.zeros(len(basis.kept))
    if not len(zero):  # every column is zero
        return _at_maximum([Iterate(zero, *first, zero, 0)], basis)

    path: list[Iterate] = []
    steps = iterates(problem, zero, first)
    if _climb(problem, steps, path, overlap_known=False):
        return _at_maximum(path, basis)

    found = separated_rows(problem, path[-1].beta)
    if found is not None and not found[0].any() and _climb(problem, steps, path, overlap_known=True):
        return _at_maximum(path, basis)
    del problem, steps  # the overlapping rows are about to need the memory

    unknown = np.full(X.shape[1], np.nan)
    result = Fit("undetermined", unknown, unknown.copy(), np.nan, in_user_units(path, basis), basis)
    return _separated(X, y, result, *found) if found is not None and found[0].any() else result


def _climb(problem: Problem, steps: Iterator[Iterate], path: list[Iterate], *, overlap_known: bool) -> bool:
    """Extend the path, and say whether it arrived at a maximum.

    Unless the outcomes are known to overlap, give up where the climb levels off without proving that they do.
    """
    for iterate in islice(steps, MOST_STEPS):
        path.append(iterate)
        if not has_levelled(iterate):
            continue
        move = largest_move(problem, iterate, worst_condition=1e13 if overlap_known else 1e10)
        if move <= 1e-7:
            # Each step squares the error. The estimate takes the path's last step, which is too small to record.
            if move > 1e-12:
                # On large data, do not form again a Hessian whose first eight digits cannot change.
                known = iterate.hessian if move <= 1e-8 and len(problem.Z) > 2000 else None
                gamma = iterate.beta + iterate.step
                path.append(next(iterates(problem, gamma, problem(gamma, known))))
            return True
        if not (move < 0.5 or overlap_known):
            break
    return False


def _at_maximum(path: list[Iterate], basis: Basis) -> Fit:
    last = path[-1]
    estimate = Estimate.at(basis, last.beta + last.step, last.hessian)
    status: Status = "rank_deficient" if basis.null.size else "finite"
    return Fit(status, *estimate.reported(), last.loglik, in_user_units(path, basis), basis, estimate)


def _separated(X: Array, y: Array, undetermined: Fit, perfect: Mask, gamma: Array) -> Fit:
    """Check the linear program's answer on the data themselves, and find each coefficient's limit."""
    basis, sign = undetermined.basis, 2 * y - 1
    result = replace(undetermined, separated=perfect)
    if perfect.all():
        M = basis.apply(X)
        directions, inside = basis.to_beta, gamma
        result = replace(result, status="complete_separation", loglik=0.0)
    else:
        rest = _fit(X[~perfect], y[~perfect])
        if not rest.has_maximum:
            return undetermined
        # The directions that leave the overlapping rows alone, other than those that leave every row alone.
        freed = [j for j in rest.aliased if j in basis.kept]
        directions = rest.basis.null[:, np.isin(rest.aliased, freed)]
        M, inside = X[perfect] @ directions, (basis.to_beta @ gamma)[freed]
        result = replace(result, status="quasi_separation", loglik=rest.loglik, estimate=rest.estimate)
        result = replace(result, coef=rest.coef, std_err=rest.std_err)
    M *= sign[perfect, None]
    if not (M @ inside > 0).all():
        return undetermined

    moved = directions.any(axis=1)
    coef, std_err = result.coef.copy(), result.std_err.copy()
    coef[moved], std_err[moved] = infinite_limits(M, inside, directions[moved]), np.nan
    direction = directions @ inside
    return replace(result, coef=coef, std_err=std_err, direction=direction / np.abs(direction).max())

"""The log-likelihood of one data set as a function of gamma: one pass over cache-sized blocks."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logitcore.model.arrays import Array, require_finite
from logitcore.model.basis import WELL_CONDITIONED, Basis, blocks, careful_basis, centred_basis, condition
from logitcore.model.likelihood import hessian, row_terms, score
from logitcore.model.newton import Derivatives, Iterate
from logitcore.model.threads import each


@dataclass(frozen=True)
class Problem:
    basis: Basis
    Z: Array
    sign: Array  # 2y - 1
    parts: list[tuple[Array, Array]]  # views of both, a block at a time

    @classmethod
    def of(cls, X: Array, y: Array, basis: Basis) -> "Problem":
        Z, sign = basis.apply(X), 2 * y - 1
        return cls(basis, Z, sign, list(zip(blocks(Z), blocks(sign), strict=True)))

    def __call__(self, gamma: Array, known_hessian: Array | None = None) -> Derivatives:
        def one_block(part: tuple[Array, Array]) -> Derivatives:
            Z, sign = part
            loglik, residual, weight = row_terms(Z @ gamma, sign)
            H = hessian(Z, weight) if known_hessian is None else known_hessian / len(self.parts)
            return float(np.add.reduce(loglik)), score(Z, residual), H

        return self._total(one_block)

    def at_zero(self) -> Derivatives:
        """Every pi is 1/2 there, which saves the exponentials and the weighting."""

        def one_block(part: tuple[Array, Array]) -> Derivatives:
            Z, sign = part
            return -len(Z) * math.log(2), score(Z, sign) / 2, Z.T @ Z / -4

        return self._total(one_block)

    def _total(self, one_block: Callable[[tuple[Array, Array]], Derivatives]) -> Derivatives:
        if len(self.parts) == 1:
            return one_block(self.parts[0])
        loglik, U, H = zip(*each(one_block, self.parts), strict=True)
        return sum(loglik), np.sum(U, axis=0), np.sum(H, axis=0)

    def margins(self, gamma: Array) -> Array:
        """(2y - 1) z'gamma for every row: positive where gamma leans towards the observed outcome."""
        return self.sign * (self.Z @ gamma)


def prepare(X: Array, y: Array) -> tuple[Problem, Derivatives]:
    """The problem in a safe basis, and its derivatives at zero.

    At zero the Hessian is -Z'Z / 4, so the first Newton pass also tells whether centring was enough.
    """
    basis = centred_basis(X)
    problem = Problem.of(X, y, basis)
    first = problem.at_zero()
    if condition(-first[2]) > WELL_CONDITIONED:
        require_finite(X, "X")
        del problem  # so that two copies of X are never held
        problem = Problem.of(X, y, careful_basis(X, basis))
        first = problem.at_zero()
    return problem, first


def in_user_units(path: list[Iterate], basis: Basis) -> tuple[Iterate, ...]:
    """beta = T gamma, U = S'U and H = S'HS, for the whole path at once."""
    T, S = basis.to_beta, basis.from_beta
    gamma, loglik, U, H, step, halvings = zip(*path, strict=True)
    columns = np.array(gamma) @ T.T, loglik, np.array(U) @ S, S.T @ np.array(H) @ S, np.array(step) @ T.T, halvings
    return tuple(map(Iterate, *columns))

"""Coefficients and their covariance, held in the working basis, where predictions lose no digits."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_triangular

from logitcore.model.arrays import Array
from logitcore.model.newton import Iterate, Path
from logitcore.model.numerics.basis import Basis
from logitcore.model.numerics.blocks import blocks
from logitcore.model.numerics.solving import inverse_root

ONLY_ROUNDING = 1e-12  # of a coefficient's standard error


class Estimate(NamedTuple):
    basis: Basis
    gamma: Array
    root: Array  # root @ root.T is the covariance of gamma

    @classmethod
    def after(cls, last: Iterate, basis: Basis) -> Estimate:
        """The end of a climb. It takes the last step, which is too small to need checking."""
        return cls(basis, last.beta + last.step, inverse_root(-last.hessian))

    @property
    def beta(self) -> Array:
        """With 0 for each column that earlier ones span."""
        return self.basis.to_beta.dot(self.gamma)

    @property
    def spread(self) -> Array:
        """spread @ spread.T is the covariance of beta."""
        return self.basis.to_beta.dot(self.root)

    @property
    def coef(self) -> Array:
        return self.reported()[0]

    @property
    def std_err(self) -> Array:
        return self.reported()[1]

    def reported(self) -> tuple[Array, Array]:
        """The coefficients and their standard errors, NaN for each column that earlier ones span."""
        spread = self.spread
        if self.basis.rotation is None:
            std_err = np.sqrt(np.vecdot(spread, spread))
        else:
            std_err = np.hypot.reduce(spread, axis=1, initial=0.0)  # slower, but in extreme units squares overflow
        coef = cleaned(self.beta, std_err)
        if aliased := self.basis.aliased:
            coef[aliased] = std_err[aliased] = np.nan
        return coef, std_err

    def eta(self, X: Array) -> Array:
        """X beta, without the cancellation that large offsets would cause."""
        return np.concatenate([self.basis.apply(block) @ self.gamma for block in blocks(X)])

    def whitened(self) -> tuple[Basis, Array]:
        """The basis in which the covariance is the identity, and these coefficients in it."""
        return self.basis.turned(self.root), solve_triangular(self.root, self.gamma)


def cleaned(beta: Array, std_err: Array) -> Array:
    """With 0 for a coefficient that is only rounding error."""
    return np.where(np.abs(beta) < ONLY_ROUNDING * std_err, 0.0, beta)


def in_user_units(path: Path, basis: Basis) -> Path:
    """beta = T gamma, U = S'U and H = S'HS."""
    T, S = basis.to_beta, basis.from_beta
    return [
        own._replace(beta=T @ own.beta, score=own.score @ S, hessian=S.T @ own.hessian @ S, step=T @ own.step)
        for own in path
    ]

"""What the Hessian says: its eigenvalues and inverse, the movement along a direction, and confidence ellipses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import solve_triangular
from scipy.linalg.lapack import dgejsv
from scipy.special import chdtri

from logitcore.model.arrays import Array
from logitcore.model.numerics.basis import Basis
from logitcore.model.numerics.blocks import blocks

SMALLEST = 1e-13  # of the largest scaled singular value; below it the weights have erased a direction
UNDERFLOW = 1e-140  # a column of the factor this short has lost its digits
ROUNDING = 1e-14  # of the terms of a sum


@dataclass(frozen=True)
class Curvature:
    eigenvalues: Array  # of H, most negative first; exactly 0 for each dependent column, NaN if too small to find
    inverse: Array | None  # of -H


def curvature(X: Array, weight: Array, basis: Basis) -> Curvature:
    """Both come from a triangular factor of sqrt(W) Z. Forming H first would lose the small eigenvalues."""
    rank, p = basis.from_beta.shape
    eigenvalues = np.zeros(p)
    if not rank:
        return Curvature(eigenvalues, None)
    R = basis.factor(X, weight)
    lengths = np.hypot.reduce(R, axis=0)
    sizes = np.linalg.svd(R / np.where(lengths > 0, lengths, 1), compute_uv=False)
    if lengths.min() > UNDERFLOW:
        resolved = int((sizes > SMALLEST * sizes[0]).sum())
    else:
        resolved = min(rank - 1, int(sizes.any()))
    # Jacobi's method finds small singular values to full relative accuracy, whatever the columns' units.
    values, _, _, work, *_ = dgejsv((R @ basis.from_beta).T, joba=2, jobu=3, jobv=3)
    eigenvalues[:rank] = -((np.sort(values)[::-1] * work[0] / work[1]) ** 2)
    eigenvalues[resolved:rank] = np.nan
    if resolved < p:
        return Curvature(eigenvalues, None)
    spread = basis.to_beta @ solve_triangular(R, np.eye(p))
    return Curvature(eigenvalues, spread @ spread.T)


def movement(X: Array, direction: Array) -> Array:
    """X a, with 0 wherever it is only rounding error."""
    parts = [(rows @ direction, np.abs(rows) @ np.abs(direction)) for rows in blocks(X)]
    return np.concatenate([np.where(np.abs(move) > ROUNDING * size, move, 0.0) for move, size in parts])


@dataclass(frozen=True)
class Direction:
    a: Array
    move: Array  # X a

    @classmethod
    def of(cls, X: Array, entries: Sequence[float]) -> Direction:
        a = np.array(entries)
        return cls(a, movement(X, a))

    @property
    def is_flat(self) -> bool:
        return not self.move.any()


def ellipse(centre: Array, spread: Array, level: float = 0.95) -> Array:
    """The outline of two coefficients' joint Wald region, where spread @ spread.T is their covariance."""
    angle = np.linspace(0, 2 * np.pi, 121)
    root = np.linalg.qr(spread.T, mode="r")
    return centre + np.sqrt(chdtri(2, 1 - level)) * np.column_stack([np.cos(angle), np.sin(angle)]) @ root

"""A well-conditioned basis for the columns of X, and the rank decision that comes with it.

Newton's iterates do not depend on the basis, so the work is done on Z = X T, with coefficients gamma, and
reported as beta = T gamma. That is what makes timestamps, tiny units and raw polynomials safe.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular
from scipy.linalg.lapack import dsyev

from logitcore.model.arrays import Array
from logitcore.model.threads import each

BLOCK_ROWS = 13_000  # a block's working arrays stay in the processor's cache
ONE_BLOCK = 4_000
WELL_CONDITIONED = 1e6  # of Z'Z with a unit diagonal; costs at most six of sixteen digits
STORAGE_NOISE = 4e-15  # relative error of a decimal saved with 15 digits
ARITHMETIC_NOISE = 1e-13  # relative error allowed to the QR factorisation


@dataclass(frozen=True)
class Basis:
    """Z = (X - centre) R, where R drops, rescales and mixes columns; no R means that centring was enough."""

    centre: Array
    constant: int | None  # the column that absorbs the centring
    to_beta: Array  # T, p by rank: beta = T gamma
    from_beta: Array  # S, rank by p: X = Z S
    kept: Array  # the columns that earlier ones do not span
    null: Array  # p by (p - rank): one direction with X a = 0 for each of the others
    rotation: Array | None = None
    mixed: bool = False  # whether R mixes columns, which blurs exact zeros

    @property
    def aliased(self) -> list[int]:
        return _others(self.kept, len(self.centre))

    def apply(self, X: Array) -> Array:
        """Rows of X as rows of Z, stored column by column, which is what `hessian` runs fastest on."""
        Z = np.empty((len(X), len(self.kept)), order="F")

        def fill(pair: tuple[Array, Array]) -> None:
            rows, out = pair
            if self.rotation is None:
                np.subtract(rows.T, self.centre[:, None], out=out.T, order="C")
            else:
                out[:] = (rows - self.centre) @ self.rotation

        each(fill, list(zip(blocks(X), blocks(Z), strict=True)))
        return Z

    def factor(self, X: Array, weight: Array, response: Array | None = None) -> Array:
        """R in the QR factorisation of sqrt(W) Z, with `response` as a last column. Z is never held whole."""
        extra = np.empty((len(X), 0)) if response is None else response[:, None]
        R: Any = np.zeros((len(self.kept) + extra.shape[1],) * 2)
        for rows, w, last in zip(blocks(X), blocks(weight), blocks(extra), strict=True):
            R = np.linalg.qr(np.vstack([R, np.hstack([self.apply(rows), last]) * np.sqrt(w)[:, None]]), mode="r")
        return np.asarray(R)

    def reduced(self, beta: Array) -> Array:
        """Coefficients with the same fit, but 0 for each column that earlier ones span."""
        return beta - self.null @ beta[self.aliased]


def blocks(array: Array) -> list[Array]:
    """Views of equal runs of rows. An even number of them shares out well between cores."""
    if len(array) <= ONE_BLOCK:
        return [array]
    size = -(-len(array) // (2 * -(-len(array) // (2 * BLOCK_ROWS))))
    return [array[start : start + size] for start in range(0, len(array), size)]


def centred_basis(X: Array) -> Basis:
    """Subtract a typical value from each column, if a constant column can absorb the shift.

    The median of a few rows is cheap, ignores outliers and keeps whole numbers whole.
    """
    p = X.shape[1]
    sample = np.sort(X[:: 1 + len(X) // 64], axis=0)
    ends = enumerate(zip(sample[0].tolist(), sample[-1].tolist(), strict=True))
    constant = next((j for j, (low, high) in ends if low == high != 0 and (X[:, j] == low).all()), None)
    centre, to_beta = np.zeros(p), np.eye(p)
    from_beta = to_beta.copy()
    if constant is not None:
        centre = sample[len(sample) // 2]
        centre[constant] = 0
        shift = centre / X[0, constant]
        to_beta[constant] -= shift
        from_beta[constant] += shift
    return Basis(centre, constant, to_beta, from_beta, np.arange(p), np.empty((p, 0)))


def condition(gram: Array, *, rescale: bool = True) -> float:
    """The condition number of a Gram matrix, after scaling it to a unit diagonal."""
    diagonal = gram.diagonal().tolist()
    if not all(1e-200 < value < 1e200 for value in diagonal):
        return np.inf
    if rescale:
        scale = np.sqrt(diagonal)
        gram = gram / scale / scale[:, None]
    values = dsyev(gram, compute_v=False)[0].tolist()
    return float(values[-1] / values[0]) if values[0] > 0 else np.inf


def careful_basis(X: Array, centred: Basis) -> Basis:
    """Drop each column that earlier ones span, and orthogonalise the rest if they need it."""
    p = X.shape[1]
    reach = np.maximum(X.max(axis=0) - centred.centre, centred.centre - X.min(axis=0))
    scale = np.ldexp(1.0, np.frexp(reach)[1] - 1)  # a power of two, so dividing by it is exact
    factor: Any = np.zeros((0, p))
    whole = np.ones(p, dtype=bool)
    for block in blocks(X):
        factor = np.linalg.qr(np.vstack([factor, centred.apply(block) / scale]), mode="r")
        whole &= ((block == np.rint(block)) & (np.abs(block) < 2**53)).all(axis=0)

    # `raw` has the same lengths and angles as the columns of X / scale. A stored decimal is uncertain in
    # proportion to its uncentred size; a whole number is exact.
    raw = factor @ (centred.from_beta * scale[:, None] / scale)
    noise = ARITHMETIC_NOISE * np.linalg.norm(factor, axis=0) + STORAGE_NOISE * np.linalg.norm(raw, axis=0) * ~whole
    # Ahead of the constant column, centred columns would be spanned when the uncentred ones are not.
    if centred.constant and len(_independent(factor, noise)[0]) < p:
        kept, null = _independent(raw, noise + ARITHMETIC_NOISE * np.linalg.norm(raw, axis=0))
        rest = careful_basis(X[:, kept], centred_basis(X[:, kept])) if len(kept) < p else None
        if rest is not None and len(rest.kept) == len(kept):
            return _widened(rest, kept, null * scale[_others(kept, p)] / scale[:, None])

    kept, null = _independent(factor, noise)
    triangle: Any = np.linalg.qr(factor[:, kept], mode="r")
    rotation = np.eye(p)[:, kept] / scale[:, None]
    mixed = len(kept) > 0 and condition(triangle.T @ triangle) > WELL_CONDITIONED
    if mixed:
        rotation = rotation @ solve_triangular(triangle, np.eye(len(kept)))
    spanned = _others(kept, p)
    null = null * scale[spanned] / scale[:, None]
    uncentred = centred.to_beta @ null
    if centred.constant is not None:
        # The shift that returns to the constant column is often a sum that should cancel exactly.
        slack = 1e-12 * np.abs(centred.to_beta) @ np.abs(null)
        slack[centred.constant] += (
            noise @ (np.abs(null) * scale[:, None]) / np.sqrt(len(X)) / abs(X[0, centred.constant])
        )
        exact = np.abs(uncentred[centred.constant]) <= slack[centred.constant]
        uncentred[centred.constant, exact] = 0
    inverse = (triangle if mixed else np.eye(len(kept))) * scale[kept]
    from_beta = inverse @ centred.from_beta[np.ix_(kept, kept)] @ _spanning(kept, uncentred)
    return Basis(
        centred.centre, centred.constant, centred.to_beta @ rotation, from_beta, kept, uncentred, rotation, mixed
    )


def _independent(factor: Array, noise: Array) -> tuple[Array, Array]:
    """Go through the columns in order, keeping each that lies further from the kept ones than noise explains."""
    p = factor.shape[1]
    kept: list[int] = []
    null = []
    Q, inverse = np.zeros((len(factor), 0)), np.zeros((0, 0))  # the kept columns, times `inverse`, are Q
    for j, column in enumerate(factor.T):
        along = Q.T @ column
        rest = column - Q @ along
        rest -= Q @ (Q.T @ rest)  # once more, or Gram-Schmidt loses orthogonality
        combination, distance = inverse @ along, np.linalg.norm(rest)
        tolerance = noise[j] + np.abs(combination) @ noise[kept]
        if distance > tolerance:
            Q = np.column_stack([Q, rest / distance])
            inverse = np.column_stack([np.pad(inverse, ((0, 1), (0, 0))), np.append(-combination, 1) / distance])
            kept.append(j)
        else:
            direction = np.eye(p)[j]
            real = np.abs(combination) > tolerance * np.linalg.norm(inverse, axis=1)
            direction[kept] = -combination * real
            null.append(direction)
    return np.array(kept, dtype=int), np.reshape(null, (len(null), p)).T


def _others(kept: Array, p: int) -> list[int]:
    return sorted(set(range(p)).difference(kept.tolist()))


def _spanning(kept: Array, null: Array) -> Array:
    """The matrix C with X = X[:, kept] C."""
    spanning = np.eye(len(null))[kept]
    spanning[:, _others(kept, len(null))] = -null[kept]
    return spanning


def _widened(basis: Basis, kept: Array, null: Array) -> Basis:
    """A basis of X[:, kept] as a basis of X."""
    assert basis.rotation is not None
    place = np.eye(len(null))[:, kept]
    return replace(
        basis,
        centre=place @ basis.centre,
        constant=None if basis.constant is None else int(kept[basis.constant]),
        to_beta=place @ basis.to_beta,
        from_beta=basis.from_beta @ _spanning(kept, null),
        kept=kept,
        null=null,
        rotation=place @ basis.rotation,
    )

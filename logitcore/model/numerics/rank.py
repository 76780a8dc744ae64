"""Which columns of X earlier ones span, and a basis for the rest. It is needed only where centring is not enough."""

from typing import Any

import numpy as np
from scipy.linalg import solve_triangular

from logitcore.model.arrays import Array
from logitcore.model.numerics.basis import WELL_CONDITIONED, Basis, centred_basis, others
from logitcore.model.numerics.blocks import blocks
from logitcore.model.numerics.solving import condition, inverse_root

STORAGE_NOISE = 4e-15  # relative error of a decimal saved with 15 digits
ARITHMETIC_NOISE = 1e-13  # relative error allowed to the QR factorisation
CANCELLATION = 1e-12  # a sum this small beside its terms is zero
EXACT_WHOLE = 2**53  # whole numbers below this are stored exactly


def careful_basis(X: Array, centred: Basis) -> Basis:
    """Drop each column that earlier ones span, and orthogonalise the rest if they need it."""
    p = X.shape[1]
    reach = np.maximum(X.max(axis=0) - centred.centre, centred.centre - X.min(axis=0))
    scale = np.ldexp(1.0, np.frexp(reach)[1] - 1)  # a power of two, so dividing by it is exact
    factor: Any = np.zeros((0, p))
    whole = np.ones(p, dtype=bool)
    for block in blocks(X):
        factor = np.linalg.qr(np.vstack([factor, centred.apply(block) / scale]), mode="r")
        whole &= ((block == np.rint(block)) & (np.abs(block) < EXACT_WHOLE)).all(axis=0)

    # `raw` has the same lengths and angles as the columns of X / scale. A stored decimal is uncertain in
    # proportion to its uncentred size; a whole number is exact.
    raw = factor @ (centred.from_beta * scale[:, None] / scale)
    noise = ARITHMETIC_NOISE * np.linalg.norm(factor, axis=0) + STORAGE_NOISE * np.linalg.norm(raw, axis=0) * ~whole
    # Ahead of the constant column, centred columns would be spanned when the uncentred ones are not.
    if centred.constant and len(_independent(factor, noise)[0]) < p:
        kept, null = _independent(raw, noise + ARITHMETIC_NOISE * np.linalg.norm(raw, axis=0))
        rest = careful_basis(X[:, kept], centred_basis(X[:, kept])) if len(kept) < p else None
        if rest is not None and len(rest.kept) == len(kept):
            return _widened(rest, kept, null * scale[others(kept, p)] / scale[:, None])

    kept, null = _independent(factor, noise)
    triangle: Any = np.linalg.qr(factor[:, kept], mode="r")
    rotation = np.eye(p)[:, kept] / scale[:, None]
    gram = triangle.T @ triangle
    mixed = condition(gram, inverse_root(gram)) > WELL_CONDITIONED
    if mixed:
        rotation = rotation @ solve_triangular(triangle, np.eye(len(kept)))
    spanned = others(kept, p)
    null = null * scale[spanned] / scale[:, None]
    uncentred = centred.to_beta @ null
    if centred.constant is not None:
        # The shift that returns to the constant column is often a sum that should cancel exactly.
        slack = CANCELLATION * np.abs(centred.to_beta) @ np.abs(null)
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


def _spanning(kept: Array, null: Array) -> Array:
    """The matrix C with X = X[:, kept] C."""
    spanning = np.eye(len(null))[kept]
    spanning[:, others(kept, len(null))] = -null[kept]
    return spanning


def _widened(basis: Basis, kept: Array, null: Array) -> Basis:
    """A basis of X[:, kept] as a basis of X."""
    assert basis.rotation is not None
    place = np.eye(len(null))[:, kept]
    return basis._replace(
        centre=place @ basis.centre,
        constant=None if basis.constant is None else int(kept[basis.constant]),
        to_beta=place @ basis.to_beta,
        from_beta=basis.from_beta @ _spanning(kept, null),
        kept=kept,
        null=null,
        rotation=place @ basis.rotation,
    )

"""Where each coefficient goes under separation: to +inf, to -inf, or either way.

The separating directions form a cone, {u : M u >= 0}, and a coefficient is a linear function c'u on it. By Farkas's
lemma c'u is never negative there exactly when c is a non-negative combination of the rows of M.
"""

import numpy as np
lazy from scipy.optimize import lsq_linear, nnls

from logitcore.interruption import checkpoint
from logitcore.model.arrays import Array
from logitcore.model.numerics.blocks import blocks, spans
from logitcore.model.numerics.rank import CANCELLATION
from logitcore.model.numerics.separation import TIE, smallest, unit_rows

ROUNDING = 1e-11  # of unit vectors
WEIGHT_ROUNDING = 1e-3  # how much each unit of weight in a combination adds to that
SLIVER, SINGULAR = 1e-3, 1e-13  # ratios of singular values: below the first M is rotated, unless it is below the second
SHAPE_ROWS = 4096  # how many rows that rotation is found from
BATCH = 50  # rows added at a time


def along(X: Array, directions: Array) -> Array:
    """X @ directions, with an exact 0 for each sum that cancels, or its rounding could set a column's scale."""
    M = X @ directions
    tie = TIE * np.maximum(M.max(axis=0), -M.min(axis=0))
    for span in spans(X):
        block, terms = M[span], np.abs(X[span]) @ np.abs(directions)
        block[np.abs(block) <= np.minimum(CANCELLATION * terms, tie)] = 0
    return M


def infinite_limits(M: Array, inside: Array, coefficients: Array) -> Array:
    """+inf, -inf or NaN for each row c of `coefficients`. `inside` has M u > 0 in every row. M is overwritten."""
    scale = unit_rows(M)
    # Orthonormal columns keep the cone from being a sliver merely because two predictors are alike.
    factor = np.linalg.qr(M[:: 1 + len(M) // SHAPE_ROWS], mode="r")
    _, sizes, axes = np.linalg.svd(factor)
    rotation = np.eye(len(scale))
    if len(sizes) == len(scale) and SINGULAR < sizes[-1] / sizes[0] < SLIVER:
        rotation = axes.T / sizes * sizes[0]
        for block in blocks(M):
            block[:] = block @ rotation
            block /= np.linalg.norm(block, axis=1)[:, None]
    inside = np.linalg.solve(rotation, inside * scale)
    working = smallest(M @ inside, BATCH + 10 * len(scale))
    limits = np.full(len(coefficients), np.nan)
    for j, c in enumerate(coefficients / scale @ rotation):
        sign = 1.0 if c @ inside >= 0 else -1.0
        c = sign * c / np.abs(c).max()
        never_reverses, working = _in_cone(M, c / np.linalg.norm(c), working)
        if never_reverses:
            limits[j] = sign * np.inf
    return limits


def _in_cone(M: Array, c: Array, working: Array) -> tuple[bool, Array]:
    """Whether c is a non-negative combination of the rows of M, and the rows that it took to decide."""
    while True:
        checkpoint()
        rows = M[working]
        weights = _nearest_combination(rows, c)
        left_over = rows.T @ weights - c
        if (distance := np.linalg.norm(left_over)) <= _rounding(weights):
            return True, working
        # What is left over is a direction with c'u < 0. It settles the question if every row allows it.
        margins = M @ (left_over / distance)
        margins[working] = 0
        worst = smallest(margins, BATCH)
        worst = worst[margins[worst] < -ROUNDING]
        if not worst.size:
            return False, working
        working = np.append(working, worst)


def _nearest_combination(rows: Array, c: Array) -> Array:
    """Non-negative weights. On tied rows `nnls` can claim success far from them, so its answer is checked."""
    weights: Array = nnls(rows.T, c, maxiter=50 * len(rows) + 100)[0]
    slopes = rows @ (rows.T @ weights - c)  # of the squared distance, which are 0 for each row in use
    if np.where(weights > 0, np.abs(slopes), -slopes).max() > _rounding(weights):
        weights = lsq_linear(rows.T, c, bounds=(0, np.inf), method="bvls", tol=ROUNDING).x
    return weights


def _rounding(weights: Array) -> float:
    return float(ROUNDING * (1 + WEIGHT_ROUNDING * weights.sum()))

"""Which rows can be predicted perfectly: a linear program, with rows added as they are violated.

Write a_i = x_i for a row with an event and a_i = -x_i for a row with a non-event, so that a row of counts with both
appears twice. A direction b separates if every a_i'b >= 0. Maximising the sum of t_i, subject to a_i'b >= t_i and
0 <= t_i <= 1, gives t_i = 1 in exactly the rows that some such direction predicts perfectly.
"""

import numpy as np
lazy from scipy import optimize, sparse

from logitcore.interruption import checkpoint
from logitcore.model.arrays import Array, Mask
from logitcore.model.likelihood import Likelihood
from logitcore.model.numerics.blocks import blocks

TIE = 1e-9  # of a unit row with a unit direction
MOST_ROUNDS = 200
CLEAR_MARGIN = 1.0  # in log-odds: a beta that has every row this far on its own side needs no program
BATCH, BATCH_PER_COLUMN = 100, 6  # rows added in each round
SCALE_ROWS = 512  # how many rows a column's typical size is taken from
LEAST_SCALE = 1e-12  # of the column's largest value


def signs(likelihood: Likelihood) -> Array:
    """+1 for each row that has an event, and -1 for the others."""
    return np.where(likelihood.y > 0, 1.0, -1.0)


def separated_rows(likelihood: Likelihood, gamma: Array) -> tuple[Mask, Array] | None:
    """The perfectly predicted rows and a direction that predicts them all, or None if the solver fails.

    `gamma` is where Newton's method levelled off. The rows nearest its boundary are tried first.
    """
    Z, y, trials = likelihood
    sign, both = signs(likelihood), (y > 0) & (y < trials)
    margins = sign * (Z @ gamma)
    if margins.min() > CLEAR_MARGIN and not both.any():
        return np.ones(len(Z), dtype=bool), gamma

    if both.any():
        A = Z[np.append(np.arange(len(Z)), np.flatnonzero(both))]
        A *= np.append(sign, -sign[both])[:, None]
        margins = np.append(margins, -margins[both])
    else:
        A = Z * sign[:, None]
    scale = unit_rows(A)
    batch = BATCH + BATCH_PER_COLUMN * A.shape[1]
    working = smallest(margins, batch)
    for _ in range(MOST_ROUNDS):
        checkpoint()
        rows = np.unique(A[working], axis=0)
        solution = _solve(rows)
        if solution is None:
            return None
        perfect, b = solution
        # Every separating direction is orthogonal to the overlapping rows, and so to any row that they span.
        _, sizes, axes = np.linalg.svd(np.linalg.qr(rows[~perfect], mode="r"))
        free = axes[np.count_nonzero(sizes > TIE) :]
        b = free.T @ (free @ b)
        outside = (block @ free.T for block in blocks(A))
        overlapping = np.concatenate([np.einsum("ij,ij->i", part, part) <= TIE**2 for part in outside])
        margins = A @ b
        violated = ~overlapping & (margins <= TIE * np.linalg.norm(b))
        violated[working] = False
        if not violated.any():
            return ~overlapping[: len(Z)] & ~both, b / scale
        candidates = np.random.default_rng(0).permutation(np.flatnonzero(violated))  # sorted data would crawl
        working = np.append(working, candidates[smallest(margins[candidates], batch)])
    return None


def unit_rows(A: Array) -> Array:
    """Scale A in place: each column by its typical size, which is returned, then each row to length 1."""
    scale = np.ones(A.shape[1])
    for j, column in enumerate(A.T):
        sizes = np.abs(column[:: 1 + len(A) // SCALE_ROWS])
        sizes = sizes[sizes > 0] if sizes.any() else np.abs(column[column != 0])
        if sizes.size:
            scale[j] = max(np.median(sizes), LEAST_SCALE * sizes.max())
    A /= scale
    A /= np.maximum(np.sqrt(np.einsum("ij,ij->i", A, A)), np.finfo(float).tiny)[:, None]
    return scale


def smallest(values: Array, count: int) -> Array:
    """The positions of the `count` smallest values."""
    return np.argpartition(values, count)[:count] if count < len(values) else np.arange(len(values))


def _solve(A: Array) -> tuple[Mask, Array] | None:
    n, p = A.shape
    result = optimize.linprog(
        np.concatenate([np.zeros(p), -np.ones(n)]),
        A_ub=sparse.hstack([sparse.csr_array(-A), sparse.eye_array(n)]),
        b_ub=np.zeros(n),
        bounds=[(None, None)] * p + [(0, 1)] * n,
    )
    return (result.x[p:] > 0.5, result.x[:p]) if result.success else None

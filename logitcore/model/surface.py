"""The log-likelihood over two coefficients with the others held, for drawing."""

from dataclasses import dataclass

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.likelihood import row_terms, score

MOST_ROWS = 1000
GRID = 45


@dataclass(frozen=True)
class Surface:
    first: Array  # three grids of the same shape
    second: Array
    loglik: Array
    sampled: bool


def sample(n: int, most: int) -> Array:
    """Row positions: all of them, or the same random few each time."""
    return np.arange(n) if n <= most else np.sort(np.random.default_rng(0).choice(n, most, replace=False))


def merge_rows(table: Array, most: int) -> tuple[Array, Array] | None:
    """The distinct rows and how often each occurs, or None if there are more than `most`."""
    if len(table) > 3 * most and len(np.unique(table[sample(len(table), 3 * most)], axis=0)) > most:
        return None
    ordered = table[np.lexsort(table.T[::-1])]
    starts = np.flatnonzero(np.append(True, (ordered[1:] != ordered[:-1]).any(axis=1)))
    return (ordered[starts], np.diff(starts, append=len(table))) if len(starts) <= most else None


def surface(pair: Array, y: Array, eta: Array, centre: Array, box: Array) -> Surface:
    """`pair` is two columns of X, whose coefficients are `centre` where the linear predictor is `eta`.

    `box` has the least and greatest value of each coefficient in its rows.
    """
    table = np.column_stack([pair, eta, 2 * y - 1])
    merged = merge_rows(table, MOST_ROWS)
    rows, counts = merged or (table[sample(len(y), MOST_ROWS)], np.full(MOST_ROWS, len(y) / MOST_ROWS))
    loglik, residual, weight = row_terms(eta, table[:, 3])

    # The grid follows the ridge and is densest on it, or correlated coefficients would slip between its points.
    curve = (pair.T * (weight + 1e-12)) @ pair
    slope = -curve[0, 1] / curve[1, 1] if curve[1, 1] else 0.0
    across = np.linspace(box[0, 0], box[0, 1], GRID) - centre[0]
    ridge = np.clip(slope * across, *(box[1] - centre[1]))
    spacing = np.sinh(np.linspace(-4.5, 4.5, GRID)) / np.sinh(4.5)
    first, second = np.broadcast_arrays(across[:, None], ridge[:, None] + spacing * np.ptp(box[1]))
    values = np.array(
        [
            row_terms(rows[:, 2] + a * rows[:, 0] + b[:, None] * rows[:, 1], rows[:, 3])[0] @ counts
            for a, b in zip(across, second, strict=True)
        ]
    )
    if merged is None:  # tilt the sample's surface so that its height and slope at the centre are those of all rows
        own_loglik, own_residual, _ = row_terms(rows[:, 2], rows[:, 3])
        tilt = score(pair, residual) - score(rows[:, :2], own_residual * counts)
        values += loglik.sum() - own_loglik @ counts + tilt[0] * first + tilt[1] * second
    return Surface(first + centre[0], second + centre[1], values, merged is None)

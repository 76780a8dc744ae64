"""Fewer rows for a picture: equal ones merged, or a sample where there are still too many."""

from typing import NamedTuple

import numpy as np

from logitcore.model.arrays import Array


class Thinned(NamedTuple):
    rows: Array
    counts: Array  # the individuals in each
    sampled: bool


def sample(n: int, most: int) -> Array:
    """Row positions: all of them, or the same random few each time."""
    return np.arange(n) if n <= most else np.sort(np.random.default_rng(0).choice(n, most, replace=False))


def thin(table: Array, counts: Array, most: int) -> Thinned:
    glimpse = table[sample(len(table), 3 * most)]
    if len(np.unique(glimpse, axis=0)) <= most:
        order = np.lexsort(table.T[::-1])
        ordered = table[order]
        starts = np.flatnonzero(np.append(True, (ordered[1:] != ordered[:-1]).any(axis=1)))
        if len(starts) <= most:
            return Thinned(ordered[starts], np.add.reduceat(counts[order], starts), False)
    chosen = sample(len(table), most)
    return Thinned(table[chosen], counts[chosen], True)


def by_outcome(y: Array, n: Array) -> tuple[Array, Array, Array]:
    """Each row's events and its non-events, where it has any: the row, the outcome, and how many."""
    counts = np.column_stack([y, n - y])
    rows, is_non_event = np.nonzero(counts)
    return rows, 1 - is_non_event, counts[rows, is_non_event]

"""Columns that are worked out from a table's counts."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from logitcore.data.table import Table
from logitcore.model.arrays import Array

ROWS = 2_000  # that are looked at for evidence
MOST_COUNTS = 10  # columns among which sums are looked for


def top(table: Table, name: str) -> Array:
    return table.frame[name].iloc[:ROWS].to_numpy(dtype=float)


def is_count(values: Array) -> bool:
    present = values[~np.isnan(values)]
    return bool(len(present)) and bool(((present >= 0) & (present == np.rint(present))).all())


def is_regular(values: Array) -> bool:
    """Whether the values look chosen: they rise in equal steps or equal ratios, or each is used equally often."""
    levels, uses = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(levels) > 1 and uses.min() == uses.max() > 1:
        return True
    if len(levels) < 3:
        return levels.tolist() == [0, 1]
    if len(levels) == len(values) and np.ptp(np.sign(np.diff(values))):  # out of order, so alike only by chance
        return False
    positive = levels[levels > 0]
    steps = [np.diff(levels), *([np.diff(np.log(positive))] if len(positive) > 2 else [])]
    return any(np.allclose(own, own[0]) for own in steps)


def agrees(values: Array, worked: Array, tolerance: float = 0.0) -> bool:
    """In every row that has both. A printed table may leave out a value that it could not work out."""
    both = np.isfinite(values) & np.isfinite(worked)
    enough = both.sum() >= max(2, len(values) / 2)
    return bool(enough and (np.abs(values[both] - worked[both]) <= tolerance + 1e-9).all())


def is_share(values: Array, part: Array, whole: Array) -> bool:
    """Whether the values are part/whole, as a proportion or a percentage, to the digits that they have."""
    with np.errstate(all="ignore"):
        return _is_rounding(values, part / whole) or _is_rounding(values, 100 * part / whole, fewest_digits=0)


def _is_rounding(values: Array, worked: Array, fewest_digits: int = 1) -> bool:
    present = values[np.isfinite(values)]
    digits = next((n for n in range(fewest_digits, 6) if np.allclose(present, present.round(n), 0, 1e-9)), 6)
    # A whole unit in the last place, since tables are often cut off rather than rounded.
    tolerance = 10.0**-digits * (0.99 if digits > 1 else 0.5)
    return agrees(values, worked, tolerance) and bool(np.ptp(present) > 2 * tolerance)


def _ratios(successes: Array, trials: Array) -> Iterator[Array]:
    failures = trials - successes
    odds = successes / failures
    yield from (odds, 1 / odds, np.log(odds), np.log((successes + 0.5) / (failures + 0.5)))
    yield from (per * successes / trials for per in (1_000, 10_000, 100_000))


def restates(values: Array, successes: Array, trials: Array) -> bool:
    """Whether the values are a sum, difference or ratio of these counts."""
    failures = trials - successes
    if any(agrees(values, own) for own in (successes, failures, trials, successes - failures, failures - successes)):
        return True
    if is_share(values, successes, trials) or is_share(values, failures, trials):
        return True
    with np.errstate(all="ignore"):
        return any(_is_rounding(values, ratio) for ratio in _ratios(successes, trials))


def sums(counts: dict[str, Array]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each column that is the sum of two or more others, with those."""
    if len(counts) > MOST_COUNTS:
        return
    first = {name: np.nan_to_num(values[0]) for name, values in counts.items()}
    for total in counts:
        others = [name for name in counts if name != total and np.nansum(counts[name])]
        for size in range(2, len(others) + 1):
            for parts in combinations(others, size):
                could = sum(first[part] for part in parts) == first[total]
                if could and agrees(counts[total], np.sum([counts[part] for part in parts], axis=0)):
                    yield total, parts

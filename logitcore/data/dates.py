"""Columns of dates, written out or stored as numbers."""

import re

import numpy as np
import pyarrow as pa

from logitcore.data.naming import words
from logitcore.data.spelling import DATE
from logitcore.model.arrays import Array

_SAYS_DATE = {"date", "datum", "dob", "dt", "datetime", "timestamp", "birthday", "born"}
_SUGGESTS_DATE = re.compile(r"day|time|when|visit|start|end|on|at|\w{3,}ed")
_SERIALS = 32_874, 49_310  # 1990 to 2034, in days since 1900 as spreadsheets count them
_SECONDS = 1e9, 2.05e9  # 2001 to 2034, since 1970
_FOUR_YEARS = 1_461


def are_written_dates(cells: pa.ChunkedArray) -> bool:
    sample = cells.drop_null()[:50].to_pylist()
    return 2 * sum(bool(DATE.fullmatch(cell)) for cell in sample) > len(sample)


def are_stored_dates(name: str, values: Array) -> bool:
    """Whether numbers count days or seconds. Salaries have the size of day counts, but spread wider or are round."""
    if not (values[:100] > 10_000).any() and not np.isnan(values[:100]).all():
        return False
    present = values[~np.isnan(values)]
    if not len(present):
        return False
    low, high, own = present.min(), present.max(), words(name)
    if _SAYS_DATE & set(own):
        return bool(low > 10_000)
    if _are_digits_of_dates(present):
        return True
    are_serials = _SERIALS[0] <= low and high <= _SERIALS[1] and bool((present % 10).any())
    if any(map(_SUGGESTS_DATE.fullmatch, own)):
        return are_serials or any(_SECONDS[0] * per <= low and high <= _SECONDS[1] * per for per in (1, 1000))
    return are_serials and high - low <= _FOUR_YEARS and len(np.unique(present[:1000])) >= 8


def _are_digits_of_dates(values: Array) -> bool:
    """As in 20240131."""
    year, month, day = values // 10_000, values // 100 % 100, values % 100
    valid = (year >= 1900) & (year < 2100) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    return len(values) > 2 and bool(valid.all())

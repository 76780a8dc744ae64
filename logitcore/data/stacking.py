"""A table whose outcome runs down the side, with a column of counts for each group, as a table of frequencies."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from logitcore.data import limits
from logitcore.data.events import baseline
from logitcore.data.outcome import whole_counts
from logitcore.data.table import Table


class Stacked(NamedTuple):
    table: Table
    outcome: str
    group: str
    frequency: str


def stack(table: Table, outcome: str, groups: list[str], predictors: list[str]) -> Stacked:
    """One row for each count. The first group is the reference, unless another is plainly the baseline."""
    rows = len(table.frame)
    limits.check(rows * len(groups) * (3 + len(predictors)), limits.DESIGN_CELLS, "cells", "Use fewer groups.")
    levels = sorted(groups, key=lambda name: name != baseline(groups))
    counts = np.full((len(levels), rows), np.nan)
    for out, name in zip(counts, levels, strict=True):
        present = table.frame[name].notna().to_numpy()
        out[present] = whole_counts(table, name, present)
    repeated = np.tile(np.arange(rows), len(levels))
    frame = table.frame[predictors].iloc[repeated].reset_index(drop=True)
    new_outcome = _added(
        frame, "outcome" if outcome == table.row_names else outcome, table.frame[outcome].array[repeated]
    )
    group = _added(frame, "group", pd.Categorical(np.repeat(levels, rows), levels, ordered=True))
    frequency = _added(frame, "count", counts.ravel())
    lines = None if table.lines is None else table.lines[repeated]
    return Stacked(replace(table, frame=frame, lines=lines, row_names=None, aliases={}), new_outcome, group, frequency)


def _added(frame: pd.DataFrame, name: str, values: object) -> str:
    while name in frame:
        name += "′"
    frame[name] = values
    return name

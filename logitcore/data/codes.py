"""Codes with labels, as Stata, SPSS and ARFF store them. The codes are the values, and a label only names one."""

from collections import Counter

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from logitcore.data.cells import Cells
from logitcore.data.columns import missing_texts
from logitcore.data.spelling import number


def settle_labels(cells: Cells, missing: tuple[str, ...], as_text: set[int]) -> None:
    """Blank the codes that stand for a missing value, keep the labels in use, and say which columns are categories."""
    absent = missing_texts(missing)
    for j, labels in cells.labels.items():
        column = cells.columns[j]
        gaps = [code for code, label in labels.items() if label in absent]
        column = pc.if_else(pc.is_in(column, pa.array([*gaps, *absent], pa.string())), "", column)
        present = pc.unique(column.filter(pc.not_equal(column, "")))
        cells.columns[j] = column
        used = set(present.filter(pc.is_in(present, pa.array(list(labels), pa.string()))).to_pylist())
        cells.labels[j] = {code: label for code, label in labels.items() if code in used}
        # A scale may name its ends and its middle, and a measurement its top code. Those are still numbers.
        if 3 * len(used) > 2 * len(present) or j in as_text:
            cells.labels[j] = _level_names(present.to_pylist(), cells.labels[j])
            cells.categories.add(j)


def _level_names(present: list[str], labels: dict[str, str]) -> dict[str, str]:
    """A distinct name for every code, in the order of the codes."""
    codes = list(dict.fromkeys([*labels, *sorted(present)]))
    values = {code: own.by_point for code in codes if (own := number(code))}
    if len(values) == len(codes):
        codes.sort(key=values.__getitem__)
    names = {code: labels.get(code, code) for code in codes}
    uses = Counter(names.values())
    return {code: name if uses[name] == 1 else f"{name} ({code})" for code, name in names.items()}


def category(column: pa.ChunkedArray, names: dict[str, str]) -> pd.Series:
    positions = pc.index_in(column, pa.array(list(names), pa.string())).fill_null(-1).to_numpy()
    return pd.Series(pd.Categorical.from_codes(positions, list(names.values()), ordered=True))

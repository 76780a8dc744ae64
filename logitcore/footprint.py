"""How much memory a visitor's data take, in bytes. tests/benchmarks/memory.py checks this on a real server."""

from typing import NamedTuple

from logitcore.data import limits
from logitcore.data.model import Model
from logitcore.data.source import Source
from logitcore.data.table import Table
from logitcore.edits import predictors_of

PER_VISITOR = 400_000  # whatever their data
PER_STUDY, PER_ROW, PER_CELL, PER_COLUMN = 200_000, 120, 8, 20_000
WORKING_PER_ROW, WORKING_PER_CELL = 80, 14
COPIES_IN_BOX = 8  # of text that Streamlit holds as the value of a widget
COPIES_TO_SAVE = 3  # of the source, while saved work is made and sent


class Footprint(NamedTuple):
    kept: int  # the design, and the results that are remembered
    working: int  # the most that any view or download needs besides, while it is made


def of_table(source: Source, table: Table) -> int:
    is_in_box = source.kind == "typed" and source.size <= limits.BOX_BYTES
    return source.size * (COPIES_IN_BOX if is_in_box else 1) + int(table.frame.memory_usage().sum())


def of_study(source: Source, table: Table, model: Model) -> Footprint:
    rows, width = len(table.frame), _width(table, model)
    cells = min(rows * width, limits.DESIGN_CELLS)
    kept = PER_STUDY + PER_ROW * rows + PER_CELL * cells + PER_COLUMN * width
    return Footprint(kept, max(WORKING_PER_ROW * rows + WORKING_PER_CELL * cells, COPIES_TO_SAVE * source.size))


def _width(table: Table, model: Model) -> int:
    """It is needed before the design is built, so the columns are counted on the safe side."""

    def columns(name: str) -> int:
        is_measured = name not in table.names or (table.is_numeric(name) and name not in model.categorical)
        return 1 if is_measured else max(int(table.frame[name].nunique()) - 1, 1)

    width = 1 + len(model.squares) + sum(map(columns, predictors_of(model, table)[0]))
    return min(width + sum(columns(a) * columns(b) for a, b in model.products), limits.MODEL_COLUMNS)

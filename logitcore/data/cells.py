"""A rectangle of text cells: what every kind of file becomes before its values are read."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import batched, compress, islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logitcore.data import limits
from logitcore.data.headings import Row
from logitcore.data.layout import NO_ROWS, Layout
from logitcore.data.margins import MOST_COLUMNS, MOST_ROWS, margin_rows
from logitcore.data.spelling import MISSING, number
from logitcore.data.table import counted, listed, quoted
from logitcore.errors import InputError
from logitcore.interruption import checkpoint
from logitcore.model.arrays import Array

_TOTAL = re.compile(r"((grand |column )?totals?|sum|summe|gesamt|mean|average):?", re.IGNORECASE)


@dataclass
class Cells:
    header: Row
    columns: list[pa.ChunkedArray]
    lines: Array | None  # where each row stands in the file
    notes: list[str] = field(default_factory=list)
    separator: str = ""
    stored_numbers: bool = False  # the file held real numbers, so a point in one is certainly a decimal point
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    padded: bool = True  # a cell may have spaces round it
    labels: dict[int, dict[str, str]] = field(default_factory=dict)  # by a column's position, each code's label
    headings: list[Row] = field(default_factory=list)  # further rows of the header
    categories: set[int] = field(default_factory=set)  # the columns whose codes are levels, and not numbers

    def row(self, at: int) -> Row:
        row = [column[at].as_py() for column in self.columns]
        return [self.labels[j].get(cell, cell) if j in self.categories else cell for j, cell in enumerate(row)]

    def keep(self, rows: Array) -> None:
        for j, column in enumerate(self.columns):
            self.columns[j] = column.filter(rows)
        self.lines = None if self.lines is None else self.lines[rows]


def gather(rows: Iterable[Row], layout: Layout, size: int) -> Cells:
    """Turn the rows from `layout.start` on into columns. A row of the wrong length is an error, not a guess.

    `size` is the length of the text, which bounds how many cells it can honestly hold.
    """
    width = len(layout.header)
    chunks: list[list[pa.Array]] = [[] for _ in range(width)]
    lines: list[int] = []
    footnote: tuple[int, Row] | None = None
    comments = 0
    numbered = enumerate(islice(rows, layout.start, None), layout.start + 1)
    for batch in batched(numbered, 1 + 100_000 // width, strict=False):
        checkpoint()
        kept = []
        for line, row in batch:
            if len(row) != width:
                if not "".join(row).strip(" \t\u00a0-=+|"):
                    continue
                if row[0].startswith("#") and row[0].strip() not in MISSING:
                    comments += 1
                    continue
                if len(row) == 1 < layout.fewest and number(row[0].strip()) is None:
                    footnote = footnote or (line, row)
                elif len(row) < layout.fewest or "".join(row[width:]).strip():
                    raise _ragged(line, row, layout)
                row = (row + [""] * width)[:width]
            elif footnote and "".join(row).strip():
                raise _ragged(*footnote, layout)
            kept.append(row)
            lines.append(line)
        limits.check_rows(len(lines) - 1000)  # the exact count comes after blank rows are removed
        if len(lines) * width > size + 50_000:
            raise InputError("The header is far wider than the rows below it. Remove its empty columns.")
        for chunk, column in zip(chunks, zip(*kept, strict=True), strict=False):
            chunk.append(pa.array(column, pa.string()))
    notes = list(layout.notes)
    if comments:
        notes.append(f"Skipped {counted(comments, 'comment line')} among the data.")
    columns = [pa.chunked_array(chunk, pa.string()) for chunk in chunks]
    return Cells(layout.header, columns, np.array(lines), notes, headings=layout.headings)


def _ragged(line: int, row: Row, layout: Layout) -> InputError:
    long = len(row) > layout.fewest
    hint = "Put quotes round any value that contains the separator" if long else "Write NA for a missing value"
    if long and layout.bare_commas and any(map(str.isdecimal, row[1:])):
        hint = f"Between commas the decimal mark must be a point, as in 1.5, and not a comma, as in 1,5. {hint}"
    return InputError(
        f"Line {line}, starting {quoted(' '.join(row[:3]))}, has {counted(len(row), 'value')}, but the table has "
        f"{counted(layout.fewest, 'column')}. {hint}, or choose the separator and the header line yourself."
    )


def tidy(cells: Cells, keep_footer: bool) -> list[str]:
    """Trim the cells, drop blank rows, footers and empty unnamed columns, and return a distinct name for each."""
    filled = np.zeros(len(cells.columns[0]), dtype=np.int16)
    used = []
    for j, column in enumerate(cells.columns):
        cells.columns[j] = pc.utf8_trim_whitespace(column) if cells.padded else column
        present = pc.binary_length(cells.columns[j]).to_numpy() > 0
        filled += present
        used.append(bool(cells.header[j] or cells.labels or present.any()))
    cells.columns = list(compress(cells.columns, used))
    cells.header, *cells.headings = (list(compress(row, used)) for row in (cells.header, *cells.headings))

    keep = filled > 0
    for at in [] if keep_footer else np.flatnonzero(keep)[:0:-1][:10].tolist():
        if not _is_footer(cells, at):
            break
        keep[at] = False
        cells.notes.append(f"Skipped {quoted(' '.join(filter(None, cells.row(at))))}, below the data.")
    if not keep.any():
        raise InputError(NO_ROWS)
    if not keep.all():
        cells.keep(keep)
    limits.check_rows(int(keep.sum()))
    header = list(cells.header)
    if keep.sum() <= MOST_ROWS and len(header) <= MOST_COLUMNS and not cells.labels:
        rows = [list(row) for row in zip(*(column.to_pylist() for column in cells.columns), strict=True)]
        if not keep_footer:
            _drop_margins(cells, rows)
        if not header[0] and _is_table_of_groups(header, rows):
            header[0] = "group"
    return _distinct_names(header, cells.notes)


def aliases(cells: Cells, names: list[str]) -> dict[str, str]:
    """What else each column could be called: by another row of the header, or by its position."""
    found: dict[str, str] = {}
    for row in [*cells.headings, [""] * len(names)]:
        padded = [""] * (len(names) - len(row)) + row if len(row) == len(names) - 1 and not cells.header[0] else row
        for alias, name in zip(_distinct_names(padded, []), names, strict=False):
            found.setdefault(alias, name)
    return found


def _drop_margins(cells: Cells, rows: list[Row]) -> None:
    if margins := margin_rows(cells.header, rows):
        cells.keep(~np.isin(np.arange(len(rows)), margins))
        shown = listed([" ".join(filter(None, rows[at])) for at in margins], 3)
        cells.notes.append(f"Skipped {counted(len(margins), 'row')} of totals: {shown}.")


def _is_table_of_groups(header: Row, rows: list[Row]) -> bool:
    """Whether it has a few rows, each a label and then only counts."""
    labels, *counts = zip(*rows, strict=True)
    are_counts = all(re.fullmatch(r"[\d,]*( ?[/(].*)?|[\d.,]+ ?%", cell) for column in counts for cell in column)
    return any(header) and "group" not in header and len(rows) <= 20 and are_counts and not any(map(number, labels))


def _is_footer(cells: Cells, at: int) -> bool:
    """A totals row, or a lone remark. Either way its label appears nowhere else in the column."""
    present = [(cell, column) for cell, column in zip(cells.row(at), cells.columns, strict=True) if cell]
    label, column = present[0]
    remark = len(present) == 1 < len(cells.columns) and " " in label and number(label) is None
    return bool(remark or _TOTAL.fullmatch(label)) and pc.sum(pc.equal(column, label)).as_py() == 1


def _distinct_names(header: Row, notes: list[str]) -> list[str]:
    typed = [" ".join(unicodedata.normalize("NFC", name).split()) for name in header]
    names: dict[str, None] = {}
    for j, own in enumerate(typed):
        name = base = own or f"column {j + 1}"
        copy = 1
        while name in names or (name != own and name in typed):
            copy += 1
            name = f"{base} ({copy})"
        if own and name != own:
            notes.append(f"The name {quoted(own)} is repeated, so column {j + 1} is called {quoted(name)}.")
        names[name] = None
    return list(names)

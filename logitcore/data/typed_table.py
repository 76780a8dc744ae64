"""A source as rows of text for the grid, and back. The grid's cells go through the same reader as a file."""

import csv
import io
from contextlib import suppress
from dataclasses import replace

from msgspec import structs

from logitcore.data.reader import read_cells
from logitcore.data.source import Source
from logitcore.data.table import ReadOptions
from logitcore.errors import InputError

MOST_ROWS, MOST_COLUMNS = 500, 12
MOST_BYTES = 500_000
NAME = "Typed table"

type Rows = list[list[str]]  # the names first

BLANK = Source("typed", NAME, b"x\ty\n", ReadOptions(separator="\t", header_line=1))


def is_from_grid(source: Source) -> bool:
    return (source.options.separator, source.options.header_line) == (BLANK.options.separator, 1)


def is_blank(source: Source) -> bool:
    """Whether it is an empty box or grid, in which there is nothing to keep or to complain about."""
    return source.kind == "typed" and source.is_here and source.content.split(None, 2) in ([], BLANK.content.split())


def rows_of(source: Source) -> Rows | None:
    """None if it cannot be read, or is too large for the grid."""
    if source.size > MOST_BYTES or not source.is_here:
        return None
    with suppress(InputError, UnicodeDecodeError, csv.Error):
        if is_from_grid(source):  # with its empty rows and unfinished names, which the reader would tidy away
            rows = list(csv.reader(io.StringIO(source.content.decode(), newline=""), delimiter="\t"))
        else:
            cells, names = read_cells(source.content, source.options)
            rows = [names, *map(cells.row, range(min(len(cells.columns[0]), MOST_ROWS + 1)))]
        width = max(map(len, rows), default=0)
        if 0 < width <= MOST_COLUMNS and len(rows) <= MOST_ROWS + 1:
            return [[cell or "" for cell in row] + [""] * (width - len(row)) for row in rows]
    return None


def with_rows(source: Source, rows: Rows) -> Source:
    """The same data with these cells. What was said about reading their values still holds."""
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(rows)
    options = structs.replace(source.options, sheet=None, encoding=None, separator="\t", header_line=1)
    return replace(source, content=out.getvalue().encode(errors="replace"), options=options, file=None)


def copy_of(source: Source, rows: Rows) -> Source:
    """New data, so that the original is kept. A copy of an upload still needs consent before it enters a link."""
    kind = "upload" if source.kind == "upload" else BLANK.kind
    return with_rows(Source(kind, NAME, b"", source.options), rows)


def with_text(source: Source, text: str) -> Source:
    """The same data, typed again as text. Text that came from the grid may now have any layout."""
    options = structs.replace(source.options, encoding=None)
    if is_from_grid(source):
        options = structs.replace(options, separator=None, header_line=None)
    return replace(source, content=text.encode(errors="replace"), options=options, file=None)

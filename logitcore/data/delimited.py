"""Cells from text with a separator: commas, semicolons, tabs, pipes or aligned spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from logitcore.data import limits
from logitcore.data.cells import Cells, gather
from logitcore.data.headings import Row
from logitcore.data.layout import SAMPLE_ROWS, Layout, find_layout
from logitcore.data.lists import read_sideways
from logitcore.data.spelling import number
from logitcore.data.table import ReadOptions, place
from logitcore.errors import InputError

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "pipes", ",": "commas", " ": "spaces"}
_WIDE = "  "  # aligned columns whose cells hold single spaces
_NONE = "\x1f"  # a single column
_PREFERENCE = {"\t": 0.05, ";": 0.05, "|": 0.05, ",": 0.02}  # which wins when two split the lines equally well


def read_delimited(text: str, options: ReadOptions) -> Cells:
    declared = re.match(r'\s*"?sep=(.)"?[,;\t ]*(?=\n)', text, re.IGNORECASE)
    if declared:
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    if not text[-100:].strip(",;\t\n "):  # spreadsheets can leave a million rows of bare separators
        text = text[: text.find("\n", len(text.rstrip(",;\t\n "))) + 1 or None]
    if len(text) > limits.FILE_BYTES / 2:  # anything smaller is quick enough to count after reading
        limits.check_rows(text.count("\n") - text.count("\n\n") - 1000)
    head = list(islice(lines_of(text), SAMPLE_ROWS))
    limits.check(max(map(len, head), default=0), 200_000, "characters in a line", "Put each row on its own line.")
    try:
        separator = options.separator or (declared[1] if declared else _likeliest_separator(head))
        sample = _sample(text, separator)
        if options.header_line is None and len(sample) < SAMPLE_ROWS and (sideways := read_sideways(sample)):
            return sideways
        layout = find_layout(sample, options.header_line, bare_commas=separator == "," and '"' not in "".join(head))
        cells = _rectangle(text, separator, layout) or gather(_rows(lines_of(text), separator), layout, len(text))
    except (csv.Error, ValueError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError("A quotation mark is never closed, or the separator is not one that can be used.") from None
    if '"' in text:
        _check_quotes(cells, separator)
    cells.separator = separator
    return cells


def _sample(text: str, separator: str) -> list[Row]:
    rows, cells = [], 0
    for row in islice(_rows(lines_of(text), separator), SAMPLE_ROWS):
        rows.append(row)
        cells += len(row)
        limits.check_columns(cells // SAMPLE_ROWS)
    return rows


def separator_notes(cells: Cells) -> list[str]:
    if cells.separator in ("", _NONE):
        return []
    return [f"Values are separated by {SEPARATORS.get(cells.separator[0], repr(cells.separator))}."]


def lines_of(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))


def _rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
    if separator == _WIDE:
        return (re.split(r"\s{2,}|\t", line.strip()) for line in lines)
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _likeliest_separator(lines: list[str]) -> str:
    """The one that splits most lines into the same number of cells, and leaves no numbers stuck together."""
    lines = [line for line in lines if line.strip()]
    lines = ([line for line in lines if not line.startswith("# ")] or lines)[:60]
    lines = lines[: 3 + 200_000 // max(map(len, lines), default=1)]
    scores = {_NONE: 0.0}
    for separator in [*SEPARATORS, _WIDE]:
        rows = list(_rows(iter(lines), separator))
        widths = Counter(len(row) for row in rows[len(rows) // 3 :] if len(row) > 1)
        if not widths:
            continue
        width = widths.most_common(1)[0][0]
        alike = [row for row in rows if len(row) == width]
        # Spaces within a column of labels, such as "not ill", separate nothing.
        needed = 0.5 if any(map(number, alike[-1])) else 0.7
        if separator[0] == " " and widths[width] < needed * (len(rows) - len(rows) // 3):
            continue
        cells = [cell.strip() for row in alike[-15:] for cell in row[:30]]
        scores[separator] = len(alike) / len(rows) - 0.6 * sum(map(_is_stuck, cells)) / len(cells)
        if len(alike) == len(rows) and not any(map(str.isdigit, (cell.strip()[:1] for cell in rows[0]))):
            scores[separator] += 0.4  # it splits a line of names as it does every other
        scores[separator] += 1 + _PREFERENCE.get(separator, 0)
    return max(scores, key=scores.__getitem__)


def _is_stuck(cell: str) -> bool:
    pieces = re.split(r"[\t;|, ]", cell[:200])
    return len(pieces) > 1 and number(cell) is None and ("" in pieces or any(map(number, pieces)))


def _rectangle(text: str, separator: str, layout: Layout) -> Cells | None:
    """The same cells as `gather` gives, at Arrow's speed, when every row has the same length."""
    if separator[0] == " " or not separator.isascii() or ('"' in text and ' "' in text):
        return None
    above = csv.reader(lines_of(text), delimiter=separator)
    for _ in islice(above, layout.start):
        pass
    start = sum(len(line.encode()) for line in islice(lines_of(text), above.line_num))
    body = pa.py_buffer(text.encode()).slice(start)
    pieces = np.array_split(np.frombuffer(body, np.uint8), 1 + len(body) // 2**18)  # small, to stay in the cache
    lines = sum(np.count_nonzero(piece == ord("\n")) for piece in pieces)
    if lines * len(layout.header) > len(body) + 25_000:  # many are blank, and Arrow would fill each with cells
        return None
    names = [str(j) for j in range(len(layout.header))]
    try:
        table = pyarrow.csv.read_csv(
            body,
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values='"' in text, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    limits.check_rows(len(table) / 3)  # blank rows may yet be removed
    cells = Cells(layout.header, table.columns, np.arange(len(table)) + layout.start + 1, list(layout.notes))
    cells.headings = layout.headings
    cells.padded = not text.isascii() or any(space != separator and text.find(space, start) >= 0 for space in ' \t"')
    return cells


def _check_quotes(cells: Cells, separator: str) -> None:
    """A quote left open swallows the rows after it into one cell. Look for a whole row inside a cell."""
    mark = f"\\x{{{ord(separator[0]):x}}}"
    cell = f"[^\\n{mark}]*"
    whole_row = rf"\n{cell}({mark}+{cell}){{{min(len(cells.columns) - 1, 100)}}}(\n|$)"
    for column in cells.columns:
        broken = pc.match_substring(column, "\n")
        if pc.any(broken).as_py():
            numbers = pc.match_substring_regex(column, rf"(\n|{mark})[-\d.]+(\n|{mark}|$)|^\n|\n$")
            row = pc.index(pc.and_(pc.match_substring_regex(column, whole_row), numbers), True).as_py()
            if row >= 0:
                raise InputError(f"{place(row, cells.lines)} opens a quotation mark that it does not close.")

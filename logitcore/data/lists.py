"""Cells from typed lists: `1 0 1`, or `x = 0, 1, 2` and `y = 0, 1, 1`."""

import re
from itertools import islice

import pyarrow as pa

from logitcore.data import limits
from logitcore.data.cells import Cells
from logitcore.data.layout import is_rule
from logitcore.data.spelling import AFFIRMATIVE, MISSING, NEGATIVE, folded, number
from logitcore.data.table import counted, quoted
from logitcore.errors import InputError

_LONGEST = 4 * 2**20
_NAME = r"[^\W\d][^=:,;\t|\n]{0,60}?"
_NAMED = re.compile(rf"\s*({_NAME})\s*(?:=|<-|:)(.*)")
_NEXT_LIST = re.compile(r"(?:[;,]| and) +(?=[^\W\d]\w{0,60} ?(?:=|<-))|;(?=[^\W\d]\w{0,60} ?(?:=|<-))")
_PAIR = re.compile(r"\([^()]{1,60}\)")
_WRAPPED = re.compile(r"(?:c|np\.array)?[(\[{]{1,2}(.*?)[)\]}]{1,2}[;.]?")


def read_lists(text: str) -> Cells | None:
    """None if the text is not in this form."""
    if len(text) > _LONGEST or any(islice(re.finditer("\n", text), 2 * limits.MODEL_COLUMNS, None)):
        return None
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    if len(lines) == 1:
        limits.check_rows(max(map(text.count, ", ;")) // 4)
    named = [_NAMED.fullmatch(part) for line in lines for part in _NEXT_LIST.split(line)]
    if named and all(named) and "\t" not in text.replace(":\t", "").replace("=\t", "")[:200]:
        lists = [(match[1], _items(match[2])) for match in named if match]
        if all(items for _, items in lists) and not any(re.search(r"[=:]", items[-1]) for _, items in lists):
            if len({len(items) for _, items in lists}) > 1:
                lengths = ", ".join(f"{quoted(name)} has {counted(len(items), 'value')}" for name, items in lists)
                raise InputError(f"The lists must be equally long, but {lengths}.")
            return _cells(lists, "Read each named list as a column.")
    pairs = [_items(pair) for pair in _PAIR.findall(text)] if not _PAIR.sub("", text).strip(" ,;[]{}\n") else []
    if len(pairs) > 1 and all(len(pair) == 2 for pair in pairs):
        return _cells([("x", [x for x, _ in pairs]), ("y", [y for _, y in pairs])], "Read each pair as x and y.")
    if len(lines) == 1 and _are_outcomes(items := _items(lines[0])):
        return _cells([("y", items)], "Read the list as one column, called “y”.")
    return None


def read_sideways(rows: list[list[str]]) -> Cells | None:
    """A table as textbooks print it, with a name at the start of each row. None if it is not one."""
    rows = [[cell.strip() for cell in row if cell.strip()] for row in rows if not is_rule(row)]
    rows = [row for row in rows if row]
    if len(rows) < 2 or len({len(row) for row in rows}) > 1 or len(rows[0]) < 3:
        return None
    names = [row[0] for row in rows]
    # A narrow one could as well be upright with numbers for names, unless a line is plainly the outcome.
    plain = len(rows[0]) > max(len(rows), 3) or {"y", "events"} & set(map(folded, names))
    if not plain or any(map(number, names)) or len(set(names)) < len(names) or not all(map(number, rows[0][1:])):
        return None
    return _cells([(name, values) for name, *values in rows], "The names run down the side, so each line is a column.")


def _items(text: str) -> list[str]:
    text = text.strip()
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1].strip()
    text = text.rstrip(",;")
    if ";" in text:
        parts = text.split(";")
    elif "," in text and not re.fullmatch(r"[^\s,]+(,\d+)?(\s+[^\s,]+(,\d+)?)+", text):
        # In "0,5, 1,5" only a comma before a space separates. "0,1, 2" could be either, and fails on its length.
        parts = re.split(r",\s+", text) if ", " in text else text.split(",")
    else:
        parts = text.split()
    return [part.strip().strip("\"'") for part in parts] if text else []


def _are_outcomes(items: list[str]) -> bool:
    """Rather than a header with nothing under it."""
    present = [item for item in items if item not in MISSING]
    labels = set(map(folded, set(present)))
    known = labels <= AFFIRMATIVE | NEGATIVE and labels != {"y"}
    return bool(present) and (known or len(labels) < len(present) or all(map(number, labels)))


def _cells(lists: list[tuple[str, list[str]]], note: str) -> Cells:
    columns = [pa.chunked_array([items], pa.string()) for _, items in lists]
    return Cells([name for name, _ in lists], columns, None, [note])

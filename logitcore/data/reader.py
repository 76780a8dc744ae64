"""The one reader behind upload, paste and the grid."""

import os
import re
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
lazy from charset_normalizer import from_bytes

from logitcore.data import limits, memory
from logitcore.data.arff import is_arff, read_arff
from logitcore.data.cells import Cells, tidy
from logitcore.data.codes import settle_labels
from logitcore.data.delimited import read_delimited, separator_notes
from logitcore.data.labelled import is_spss, is_stata, read_spss, read_stata, spss_memory, stata_memory
from logitcore.data.lists import read_lists
from logitcore.data.printed import read_printed
from logitcore.data.table import ReadOptions, Table, quoted
from logitcore.data.values import MARKS, Values
from logitcore.data.workbooks import is_workbook, read_workbook, workbook_memory
from logitcore.errors import InputError


def read_table(source: str | os.PathLike[str] | bytes, **overrides: Any) -> Table:
    """Read a file, from its path or its bytes. The keywords are the fields of `ReadOptions`."""
    options = ReadOptions(**overrides)
    cells, names = read_cells(_content(source), options)
    table = Values(cells, names, options).table()
    pa.default_memory_pool().release_unused()
    return table


def memory_to_read(content: bytes) -> int:
    """A safe forecast, in bytes, of the most further memory that `read_table` needs, with any process that it starts.

    A packed file can unpack to any size, so for one of those this is also the limit to which the reader is held.
    """
    if is_workbook(content):
        return workbook_memory(content)
    if is_stata(content):
        return stata_memory(content)
    return spss_memory(content) if is_spss(content) else memory.for_text(content)


def read_cells(content: bytes, options: ReadOptions) -> tuple[Cells, list[str]]:
    """The cells as they were typed, and the names of their columns."""
    limits.check_file(len(content))
    if options.decimal not in (None, *MARKS):
        raise InputError("The decimal mark must be a point or a comma.")
    if is_workbook(content):
        cells = read_workbook(content, options)
    elif is_stata(content):
        cells = read_stata(content)
    elif is_spss(content):
        cells = read_spss(content)
    else:
        cells = _read_text(content, options)
    names = tidy(cells, options.keep_footer)
    settle_labels(cells, options.missing, {j for j, name in enumerate(names) if name in options.as_text})
    return cells, names


def _read_text(content: bytes, options: ReadOptions) -> Cells:
    text, encoding = _text(content, options.encoding)
    if options.separator is not None or options.header_line is not None:
        cells = read_delimited(text, options)
    elif is_arff(text):
        cells = read_arff(text)
    elif printed := read_printed(text):
        cells = read_delimited(printed.text, options)
        cells.notes += printed.notes
    else:
        cells = read_lists(text) or read_delimited(text, options)
    cells.notes[:0] = separator_notes(cells)
    if encoding != "utf_8":
        cells.notes.append(f"Read the text as {encoding.replace('cp', 'Windows-').replace('utf_', 'UTF-')}.")
    return cells


def _content(source: object) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | os.PathLike):
        raise InputError("Give the path of a file, or its bytes.")
    try:
        limits.check_file(os.path.getsize(source))
        return Path(source).read_bytes()
    except OSError as error:
        raise InputError(f"Cannot open {quoted(source)}: {error.strerror}.") from None


def _text(content: bytes, encoding: str | None) -> tuple[str, str]:
    encodings = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    matches = from_bytes(content, cp_isolation=encodings, threshold=np.inf, steps=1, preemptive_behaviour=False)
    # The library ranks by how much the result looks like prose, and would take UTF-8's "−" for "âˆ’".
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    text = "" if match is None else str(match)
    if match is None or len(re.findall("[\x01-\x08\x0e-\x1a]", text[:4000])) > 3 or text.startswith("%PDF"):
        raise InputError(
            "This is not a text table, a workbook, or a Stata or SPSS file. Save the data as CSV, in UTF-8."
        )
    if re.match(r"\s*(<(!doctype|html|\?xml|table)|\[?\s*\{\s*\")", text[:200], re.IGNORECASE):
        raise InputError("This is a web page, XML or JSON. Copy the table itself and paste it, or save it as CSV.")
    for stray, plain in (("\r\n", "\n"), ("\r", "\n"), ("\0", ""), ("\ufeff", ""), ("\u200b", "")):
        text = text.replace(stray, plain) if stray[0] in text else text
    return (re.sub(r"(?m)^```\w* *$", "", text) if "`" in text else text), match.encoding

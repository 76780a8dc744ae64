"""Cells from xlsx, xls, ods and Stata files."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

import pandas as pd
import pyarrow as pa

from logitcore.data import limits
from logitcore.data.cells import Cells, gather
from logitcore.data.layout import SAMPLE_ROWS, find_layout
from logitcore.data.spelling import label_of
from logitcore.data.table import ReadOptions, listed, quoted
from logitcore.errors import InputError

_TOO_BIG = "Save the sheet as CSV, which may be larger."


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def is_stata(content: bytes) -> bool:
    return bool(re.match(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00", content))


def read_workbook(content: bytes, options: ReadOptions) -> Cells:
    """The chosen sheet, or else the first that looks like a table."""
    from python_calamine import CalamineWorkbook

    _check_size(content)
    with _damaged("workbook"):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = book.sheet_names
        if options.sheet is not None and options.sheet not in names:
            raise InputError(f"There is no sheet {quoted(options.sheet)}. The sheets are {listed(names)}.")
        sizes = {}
        for name in names if options.sheet is None else [options.sheet]:
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            sizes[name] = sheet.height * sheet.width
            if sheet.height > 2 and sheet.width > 1:
                break
        else:
            sheet = book.get_sheet_by_name(max(sizes, key=sizes.__getitem__), load_merged_cells=False)
        limits.check_rows(sheet.height - 1000)
        head = [list(map(label_of, row)) for row in sheet.to_python(skip_empty_area=False, nrows=SAMPLE_ROWS)]
        margin = [""] * (sheet.start[1] if sheet.start else 0)
        layout = find_layout([row[len(margin) :] for row in head], options.header_line)
        cells = gather((list(map(label_of, row)) for row in sheet.iter_rows()), layout)
    if len(names) > 1:
        cells.notes.insert(0, f"Read the sheet {quoted(sheet.name)}, out of {listed(names)}.")
    cells.stored_numbers, cells.sheets = True, tuple(names)
    return cells


def read_stata(content: bytes) -> Cells:
    with _damaged("Stata file"), warnings.catch_warnings(action="ignore"):
        with pd.read_stata(io.BytesIO(content), iterator=True, order_categoricals=False) as reader:
            limits.check_columns(len(reader.variable_labels()))
            frame = reader.read(limits.ROWS + 1)
        limits.check_rows(len(frame))
        # Going through text gives a single-precision 0.1 back as 0.1.
        columns = [pa.chunked_array([column.astype("str").fillna("")]) for _, column in frame.items()]
        return Cells(list(frame.columns), columns, None, ["Read as a Stata file, with its labels."], "", True)


@contextmanager
def _damaged(kind: str) -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # the workbook reader is written in Rust, and its panics are not Exceptions
        raise InputError(
            f"This looks like a {kind}, but it is empty, damaged, locked or of another kind. Save it as CSV."
        ) from None


def _check_size(content: bytes) -> None:
    """The reader allocates a sheet's whole rectangle, so one stray far-off cell must be refused first."""
    if not content.startswith(b"PK"):
        return
    with _damaged("workbook"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        unpacked = sum(member.file_size for member in archive.infolist())
        limits.check(unpacked / 2**20, limits.UNPACKED_BYTES >> 20, "MB in an unpacked workbook", _TOO_BIG)
        for name in archive.namelist():
            if name == "content.xml" or re.search(r"worksheets/[^/]*$", name):
                area = (_ods_area if name == "content.xml" else _xlsx_area)(archive.read(name))
                limits.check(area, limits.SHEET_CELLS, "cells between a sheet's corners", _TOO_BIG)


def _xlsx_area(xml: bytes) -> int:
    rows, letters = 0, {b"A"}
    for start in range(0, len(xml), 1 << 20):
        found = re.findall(rb' r="([A-Z]{1,3})(\d{1,9})"[^>/]*>', xml[start : start + (1 << 20) + 200])
        letters.update(column for column, _ in found)
        rows = max([rows, *(int(row) for _, row in found[-1:])])
    last = max(letters, key=lambda column: (len(column), column))
    return rows * sum((letter - 64) * 26**power for power, letter in enumerate(reversed(last)))


def _ods_area(xml: bytes) -> int:
    area = row = column = width = 0
    for tag in re.finditer(rb"<table:table(-row|-cell|)([ />][^<]*)", xml):
        repeated = re.search(rb'-repeated="(\d{1,12})"', tag[2])
        count = int(repeated[1]) if repeated else 1
        if not tag[1]:
            row = width = 0
        elif tag[1] == b"-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value-type" in tag[2]:
                width = max(width, column)
                area = max(area, row * width)
    return area

"""Cells from xlsx, xls, ods and Stata files."""

import io
import json
import re
import subprocess
import sys
import warnings
import zipfile
from dataclasses import replace

import pandas as pd
import pyarrow as pa
from msgspec import structs

from logitcore.data import limits, sheet_to_csv
from logitcore.data.cells import Cells
from logitcore.data.delimited import read_delimited
from logitcore.data.table import ReadOptions, listed, quoted
from logitcore.errors import InputError


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def is_stata(content: bytes) -> bool:
    return bool(re.match(rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01\x00", content))


def read_workbook(content: bytes, options: ReadOptions) -> Cells:
    """The chosen sheet, or else the first that looks like a table."""
    try:
        members = zipfile.ZipFile(io.BytesIO(content)).infolist() if content.startswith(b"PK") else []
        unpacked = sum(member.file_size for member in members)
        limits.check(unpacked / 2**20, limits.UNPACKED_BYTES >> 20, "MB in an unpacked workbook", "Save it as CSV.")
        command = [sys.executable, "-P", sheet_to_csv.__file__, json.dumps(options.sheet)]
        output = subprocess.run(command, input=content, capture_output=True, check=True, timeout=60).stdout
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError, subprocess.SubprocessError):
        raise InputError(
            "This workbook cannot be opened: it is damaged, locked, or past the limit on a sheet's size, "
            "perhaps because of a stray far-off cell. Save the sheet as CSV."
        ) from None
    about, _, text = output.decode().partition("\n")
    sheet, sheets = json.loads(about)
    if options.sheet not in (None, sheet):
        raise InputError(f"There is no sheet {quoted(options.sheet)}. The sheets are {listed(sheets)}.")
    cells = read_delimited(text, structs.replace(options, separator=","))
    if len(sheets) > 1:
        cells.notes.insert(0, f"Read the sheet {quoted(sheet)}, out of {listed(sheets)}.")
    return replace(cells, stored_numbers=True, sheets=tuple(sheets))


def read_stata(content: bytes) -> Cells:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            pd.read_stata(io.BytesIO(content), iterator=True, order_categoricals=False) as reader,
        ):
            frame = reader.read(min(limits.ROWS + 1, len(content)))
            # Going through text gives a single-precision 0.1 back as 0.1.
            columns = [pa.chunked_array([column.astype("str").fillna("")]) for _, column in frame.items()]
    except Exception:  # pandas raises a dozen kinds
        columns = []
    if not columns:
        raise InputError("This looks like a Stata file, but it is empty or damaged. Export it as CSV.")
    limits.check_columns(len(columns))
    return Cells(list(frame.columns), columns, None, ["Read as a Stata file, with its labels."], stored_numbers=True)

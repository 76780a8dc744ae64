"""Cells from ARFF, the format of the Weka data-mining program."""

import csv
import io
import re
from dataclasses import replace

lazy from scipy.io import arff

from logitcore.data import limits
from logitcore.data.cells import Cells, gather
from logitcore.data.delimited import lines_of
from logitcore.data.layout import Layout
from logitcore.errors import InputError

_START = re.compile(r"(?:[ \t]*+(?:%[^\n]*+)?\n)*+[ \t]*@relation\s", re.IGNORECASE)
_DATA = re.compile(r"^[ \t]*@data\b.*\n?", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+('[^'\n]*'|"[^"\n]*"|[^\s{]+)[ \t]*(.*)""", re.IGNORECASE | re.MULTILINE
)


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def read_arff(text: str) -> Cells:
    """SciPy reads the declarations. Its reader of rows takes no free text or accents, and has no bound on memory."""
    data = _DATA.search(text)
    attributes = _ATTRIBUTE.findall(text, 0, data.start()) if data else []
    if not data or not attributes:
        raise InputError("This looks like an ARFF file, but it lacks its @attribute lines or its @data line.")
    limits.check_columns(len(attributes))
    if re.compile(r"^[ \t]*\{", re.MULTILINE).search(text, data.end()):
        raise InputError("This ARFF file is in the sparse form, with its rows in braces. Save it from Weka as CSV.")
    names = [name.strip("'\"") for name, _ in attributes]
    quote = "'" if "'" in text[data.end() : data.end() + 100_000] and '"' not in text[data.end() :][:1000] else '"'
    lines = ("\n" if line.lstrip().startswith("%") else line.replace("\t", " ") for line in lines_of(text))
    rows = csv.reader(lines, quotechar=quote, escapechar="\\", skipinitialspace=True)
    layout = Layout(names, text.count("\n", 0, data.end()), len(names), ["Read as an ARFF file."])
    try:
        cells = gather(rows, layout, len(text))
    except csv.Error:
        raise InputError("A quotation mark in this ARFF file is never closed.") from None
    nominal = {j: _values(kind) for j, (_, kind) in enumerate(attributes) if re.match(r"\{.{1,5000}$", kind)}
    return replace(cells, stored_numbers=True, labels={j: {own: own for own in nominal[j]} for j in nominal})


def _values(declaration: str) -> list[str]:
    """The values of a nominal attribute, in their declared order."""
    try:
        _, meta = arff.loadarff(io.StringIO(f"@relation r\n@attribute a {declaration.rpartition('}')[0]}}}\n@data\n"))
    except arff.ArffError, ValueError, csv.Error:
        raise InputError(f"This ARFF file has a list of values that cannot be read: {declaration[:60]}") from None
    return [value.strip() for value in meta["a"][1]]

"""Cells from xlsx, xls and ods files."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise
from xml.parsers import expat

from msgspec import structs

from logitcore.data import limits, memory
from logitcore.data.cells import Cells
from logitcore.data.converting import INTERPRETER, converted
from logitcore.data.delimited import read_delimited
from logitcore.data.table import ReadOptions, listed, quoted
from logitcore.errors import InputError

type Range = tuple[tuple[int, int], tuple[int, int]]  # its first and last cell, each as a row and a column

_REFUSAL = (
    "This workbook cannot be opened: it is damaged or locked, or it passes the limit on memory, as a stray far-off "
    "cell or a long text in many cells can make it do. Delete what you do not need, or save the sheet as CSV."
)
_SMALLEST = INTERPRETER + 2 * memory.MB
_PER_XML_BYTE, _PER_BINARY_BYTE = 12, 40
_MOST_SCANNED = 4 * memory.MB
_MOST_SWELLING = 100 * memory.MB
_CELL = re.compile(rb'<(?:\w{1,9}:)?c r="([A-Z]{1,3})(\d{1,7})"[^>/]{0,80}>')
_SHARED = re.compile(rb't="s"[^>]{0,80}><(?:\w{1,9}:)?v>(\d{1,9})<')


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(content: bytes, options: ReadOptions) -> Cells:
    """The chosen sheet, or else the first visible one that holds data."""
    about, text = converted(
        content, _allowance(content), _REFUSAL, form="workbook", sheet=options.sheet, merges=_ods_merges(content)
    )
    sheet, sheets, hidden = about["sheet"], about["sheets"], about["hidden"]
    if options.sheet not in (None, sheet):
        raise InputError(f"There is no sheet {quoted(options.sheet)}. The sheets are {listed(sheets)}.")
    decoded = text.decode()
    del text
    cells = read_delimited(decoded, structs.replace(options, separator=","))
    if len(sheets) > 1:
        unseen = f" Hidden in the workbook: {listed(hidden)}." if hidden else ""
        cells.notes.insert(0, f"Read the sheet {quoted(sheet)}, out of {listed(sheets)}.{unseen}")
    return replace(cells, stored_numbers=True, sheet=sheet, sheets=tuple(sheets))


def workbook_memory(content: bytes) -> int:
    with suppress(InputError):  # then it is refused before anything is unpacked
        return _allowance(content)
    return _SMALLEST


def _allowance(content: bytes) -> int:
    """What a workbook of this size can need. One that would need more is refused."""
    if not content.startswith(b"PK"):
        return min(_SMALLEST + _PER_BINARY_BYTE * len(content), memory.MOST)
    with _archive(content) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
        unpacked = sum(sizes.values())
        limits.check(unpacked / 2**20, limits.UNPACKED_BYTES >> 20, "MB in an unpacked workbook", "Save it as CSV.")
        xml, binary = (sum(sizes[name] for name in sizes if name.endswith(kind)) for kind in (".xml", ".bin"))
        usual = _SMALLEST + 3 * len(content) + _PER_XML_BYTE * xml + _PER_BINARY_BYTE * binary
        further = _beyond_its_size(archive) if xml <= _MOST_SCANNED else 0
    # A small file must not claim much of a server's memory. One that swells beyond reason is stopped early.
    return min(usual + (further if further <= _MOST_SWELLING else 0), memory.MOST)


def _beyond_its_size(archive: zipfile.ZipFile) -> int:
    """An xlsx stores a repeated text once and an empty cell not at all, but each takes memory when it is read."""
    names = archive.namelist()
    shared = _part(archive, "xl/sharedStrings.xml") if "xl/sharedStrings.xml" in names else b""
    lengths = [len(text) for text in shared.split(b"si>")[1::2]]
    most = 0
    for name in filter(re.compile(r"xl/worksheets/[^/]*\.xml").fullmatch, names):
        sheet = _part(archive, name)
        rows = columns = 1
        last_letters = b""
        for letters, row in (match.groups() for match in _CELL.finditer(sheet)):
            rows, last_letters = max(rows, int(row)), max(last_letters, letters.rjust(3))
        for power, letter in enumerate(reversed(last_letters.strip())):
            columns += (letter - ord("A") + 1) * 26**power
        used = (int(match[1]) for match in _SHARED.finditer(sheet))
        text = sum(lengths[at] for at in used if at < len(lengths))
        table = memory.for_table(text + rows * columns, rows, columns, rows * columns) - memory.for_table(0, 0, 0, 0)
        most = max(most, table + 3 * text + 32 * rows * columns)
    return most


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as part:
        return part.read(archive.getinfo(name).file_size)  # and no more, whatever it really holds


@contextmanager
def _archive(content: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        limits.check(content.count(b"PK\x01\x02"), 10_000, "parts in a workbook", "Save the sheet as CSV.")
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if any(member.compress_type > zipfile.ZIP_DEFLATED for member in archive.infolist()):
                raise zipfile.BadZipFile
            yield archive
    except InputError:
        raise
    except zipfile.BadZipFile, zlib.error, expat.ExpatError, RuntimeError, ValueError, EOFError, LookupError:
        raise InputError(_REFUSAL) from None


def _ods_merges(content: bytes) -> dict[str, list[Range]] | None:
    """Each sheet's cells that are merged downwards. None for another kind of workbook."""
    if not content.startswith(b"PK"):
        return None
    with _archive(content) as archive:
        if "content.xml" not in archive.namelist():
            return None
        merges = _OdsMerges()
        with archive.open("content.xml") as part:
            pieces = pairwise(chain([b""], iter(partial(part.read, 2**16), b"")))
            if any(b"rows-spanned" in before[-20:] + piece for before, piece in pieces):
                part.seek(0)
                merges.parser.ParseFile(part)
    return merges.found


class _OdsMerges:
    def __init__(self) -> None:
        self.found: dict[str, list[Range]] = {}
        self.ranges: list[Range] = []
        self.row = self.next_row = self.column = 0
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._element
        self.parser.EntityDeclHandler = self._entity

    def _entity(self, *_: object) -> None:
        raise ValueError("entities can expand without limit")

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.ranges, self.next_row = self.found.setdefault(attributes["table:name"], []), 0
        elif tag == "table:table-row":
            self.row, self.column = self.next_row, 0
            self.next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            if (span := int(attributes.get("table:number-rows-spanned", 1))) > 1:
                self.ranges.append(((self.row, self.column), (self.row + span - 1, self.column)))
            self.column += int(attributes.get("table:number-columns-repeated", 1))

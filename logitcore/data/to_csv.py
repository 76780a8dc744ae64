"""A script that turns a workbook or an SPSS file into CSV, in a process of its own.

The libraries that read them allocate whatever a file claims to need, and can crash on a damaged one. That must not take
a whole class's server with it. Standard input is a line of JSON and then the file; standard output is a line of JSON
and then the CSV. The script imports nothing from the package, so that it starts small.
"""

import csv
import io
import json
import sys
lazy from collections.abc import Iterable, Iterator
lazy from typing import Any

lazy import pyreadstat
lazy from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

if sys.platform == "linux":  # no other system enforces a limit on memory
    import resource

LONGEST_CODEBOOK = 500  # rows


class Output:
    """Standard output, up to a limit."""

    def __init__(self, room: int) -> None:
        self.room = room

    def write(self, text: str) -> None:
        self.room -= sys.stdout.buffer.write(text.encode(errors="replace"))
        if self.room < 0:
            raise MemoryError


def confine(memory: int) -> None:
    """Allow the process this much more than it has now."""
    if sys.platform == "linux":
        limit = size() + memory
        resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def size() -> int:
    with open("/proc/self/statm", "rb") as sizes:
        return int(sizes.read().split()[0]) * resource.getpagesize()


def room_for_output(most: int) -> int:
    """The output waits in the parent's memory, so it counts against the same limit."""
    return min(most, resource.getrlimit(resource.RLIMIT_AS)[0] - size()) if sys.platform == "linux" else most


def spss(file: io.BytesIO, request: dict[str, Any]) -> tuple[dict[str, Any], Iterable[Iterable[Any]]]:
    read = pyreadstat.read_sav  # loads the library, which must not count against the allowance
    confine(request["memory"])
    columns, meta = read(file, output_format="dict")
    labels = [list(meta.variable_value_labels.get(name, {}).items()) for name in columns]
    return {"names": list(columns), "labels": labels}, zip(*columns.values(), strict=True)


def workbook(file: io.BytesIO, request: dict[str, Any]) -> tuple[dict[str, Any], Iterable[Iterable[Any]]]:
    read = CalamineWorkbook.from_filelike  # loads the library, which must not count against the allowance
    confine(request["memory"])
    book = read(file)
    file.close()  # the library has its own copy
    hidden = [sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible]
    visible = [name for name in book.sheet_names if name not in hidden]
    names = [request["sheet"]] if request["sheet"] in book.sheet_names else visible or hidden
    merges = request["merges"]  # given only for ods, whose merged cells the library does not report
    sheet = data_sheet(book, names, load_merges=merges is None)
    ranges = sheet.merged_cell_ranges if merges is None else merges.get(sheet.name, [])
    return {"sheet": sheet.name, "sheets": book.sheet_names, "hidden": hidden}, unmerged(sheet, ranges)


class Glance:
    """What the top of a sheet shows of its purpose."""

    def __init__(self, sheet: CalamineSheet) -> None:
        self.name, self.size = sheet.name, sheet.height * sheet.width
        self.is_table = sheet.height > 2 and sheet.width > 1
        self.is_long = sheet.height > LONGEST_CODEBOOK
        top = zip(range(20 if self.is_long else LONGEST_CODEBOOK), sheet.iter_rows() if self.size else [], strict=False)
        rows = [row[:100] for _, row in top if any(cell != "" for cell in row)]
        columns = [[cell for cell in column if cell != ""] for column in zip(*rows, strict=True)]
        self.has_observations = self.is_long or any(map(could_be_outcome, columns))
        self.headers = [words(row) for row in rows[:10]]
        self.lists = [] if self.is_long else [own for own in map(words, columns) if len(own) > 2]

    def describes(self, other: Glance) -> bool:
        """Whether one of its columns lists the names of a larger sheet's columns."""
        pairs = ((header, own) for header in other.headers for own in self.lists)
        return other.size > self.size / 2 and any(2 * len(header & own) > max(len(header), 2) for header, own in pairs)


def words(cells: Iterable[Any]) -> set[str]:
    return {cell.strip().casefold() for cell in cells if isinstance(cell, str) and 0 < len(cell) < 80}


def could_be_outcome(column: list[Any]) -> bool:
    """Whether it holds numbers, or labels that repeat."""
    numbers = sum(not isinstance(cell, str) or cell[:1].isdigit() for cell in column)
    return 2 * numbers > len(column) or len(set(column)) < len(column)


def data_sheet(book: CalamineWorkbook, names: list[str], load_merges: bool) -> CalamineSheet:
    """The first table of observations that is not a codebook; failing that the first table, or the largest sheet."""
    glances: list[Glance] = []
    for name in names:
        sheet = None  # only one is in memory at a time
        sheet = book.get_sheet_by_name(name, load_merged_cells=load_merges)
        if len(names) == 1:
            return sheet
        glances.append(last := Glance(sheet))
        if last.is_table and last.has_observations and not last.lists:
            break
    tables = [glance for glance in glances if glance.is_table]
    observed = [table for table in tables if table.has_observations]
    data = [table for at, table in enumerate(observed) if not any(map(table.describes, observed[at + 1 :]))]
    best = [*data, *tables, max(glances, key=lambda glance: glance.size)][0]
    if sheet is not None and sheet.name == best.name:
        return sheet
    del sheet
    return book.get_sheet_by_name(best.name, load_merged_cells=load_merges)


def unmerged(sheet: CalamineSheet, ranges: Iterable[Any]) -> Iterator[list[Any]]:
    """The rows, with each merged cell repeated down the rows that it spans."""
    if sheet.start is None:
        return
    starting: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in ranges:
        if top < bottom and 0 <= left - sheet.start[1] < sheet.width:
            starting.setdefault(top, []).append((left - sheet.start[1], bottom))
    spanning: list[tuple[int, int, Any]] = []
    for at, row in enumerate(sheet.iter_rows()):
        if spanning:
            spanning = [span for span in spanning if span[1] >= at]
            if any(cell != "" for cell in row):
                for column, _, value in spanning:
                    row[column] = value
        if at in starting:
            spanning += [(column, bottom, row[column]) for column, bottom in starting[at]]
        yield row


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    about, rows = {"spss": spss, "workbook": workbook}[request["form"]](
        io.BytesIO(sys.stdin.buffer.read(request["size"])), request
    )
    output = Output(room_for_output(request["output"]))
    output.write(json.dumps(about) + "\n")
    texts = ([str(cell).removesuffix(".0") if type(cell) is float else cell for cell in row] for row in rows)
    csv.writer(output, lineterminator="\n").writerows(texts)


if __name__ == "__main__":
    main()

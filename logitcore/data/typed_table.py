"""A table typed in the grid. Its cells are text, and go through the same reader as a file."""

import csv
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from logitcore.data.reader import read_cells
from logitcore.data.source import Source
from logitcore.data.table import ReadOptions, Table

MOST_ROWS, MOST_COLUMNS = 500, 12

Rows = list[list[str]]


@dataclass
class TypedTable:
    """The editor reports changes against the rows that it was given, so those `seed` rows must stay as they are."""

    names: list[str]
    rows: Rows
    kind: Literal["typed", "upload"] = "typed"  # a copy of an upload is still not for the address bar
    seed: Rows = field(default_factory=list)
    version: int = 0  # of the seed

    @classmethod
    def blank(cls) -> "TypedTable":
        return cls(["x", "y"], [["", ""] for _ in range(6)])

    @classmethod
    def from_flat(cls, flat: Sequence[int | str]) -> "TypedTable | None":
        match flat:
            case [int(width), *cells] if 0 < width <= min(len(cells), MOST_COLUMNS) and not len(cells) % width:
                names, *rows = (list(map(str, cells[at : at + width])) for at in range(0, len(cells), width))
                return cls(names, rows)
        return None

    def flat(self) -> tuple[int | str, ...]:
        """The width, then the names, then the cells."""
        return len(self.names), *self.names, *(cell for row in self.rows for cell in row)

    def reseed(self) -> None:
        self.seed = [list(row) for row in self.rows]
        self.version += 1

    def edit(self, changed: Mapping[int, Mapping[int, str | None]], added: int, deleted: Sequence[int]) -> None:
        """The seed with rows added and deleted, and with cells changed by row and column."""
        rows = [*self.seed, *[[""] * len(self.names)] * added]
        self.rows = [
            [changed.get(at, {}).get(j, cell) or "" for j, cell in enumerate(row)]
            for at, row in enumerate(rows)
            if at not in deleted or at >= len(self.seed)
        ]

    def add_column(self) -> None:
        """Before the last, which is usually the outcome."""
        self.names.insert(-1, next(f"x{k}" for k in count(2) if f"x{k}" not in self.names))
        for row in self.rows:
            row.insert(-1, "")

    def remove_column(self, j: int) -> None:
        for cells in (self.names, *self.rows):
            del cells[j]

    def fill(self, source: Source) -> None:
        cells, self.names = read_cells(source.content, source.options)
        self.rows = [cells.row(at) for at in range(len(cells.columns[0]))]
        self.kind = "upload" if source.kind == "upload" else "typed"

    def source(self) -> Source:
        out = io.StringIO()
        csv.writer(out, delimiter="\t", lineterminator="\n").writerows([self.names, *self.rows])
        content = out.getvalue().encode(errors="replace")
        return Source(self.kind, "Typed table", content, ReadOptions(separator="\t", header_line=1))


def fits_the_grid(table: Table) -> bool:
    return len(table.frame) <= MOST_ROWS and len(table.names) <= MOST_COLUMNS

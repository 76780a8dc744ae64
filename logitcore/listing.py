"""A table of results. Its cells hold numbers or plain text, and are formatted only when it is shown or saved."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from logitcore.notation import in_ascii, text
from logitcore.templating import render

Rows = Sequence[Sequence[Any]]


class Rounded(float):
    """A number with its own wording for the screen. A CSV file still gets every digit."""

    wording: str

    def __new__(cls, value: float, wording: str) -> Rounded:
        number = super().__new__(cls, value)
        number.wording = wording
        return number


@dataclass(frozen=True)
class Listing:
    caption: str
    header: Sequence[str]
    rows: Rows
    totals: Rows = ()  # each is a label, and then the cells of the last columns
    digits: int = 4

    @property
    def footer(self) -> Rows:
        """The totals, as wide as the other rows."""
        return [[label, *[""] * (len(self.header) - len(cells) - 1), *cells] for label, *cells in self.totals]

    def written(self, rows: Rows) -> list[list[str]]:
        return [[self._written(cell) for cell in row] for row in rows]

    def _written(self, cell: Any) -> str:
        if isinstance(cell, Rounded):
            return cell.wording
        return cell if isinstance(cell, str) else text(cell, self.digits)

    def html(self) -> str:
        return render("listing.html", listing=self)

    def plain(self) -> str:
        """Aligned for a terminal, with numbers that can be copied into a program."""
        rows = [[label, *map(in_ascii, cells)] for label, *cells in self.written([*self.rows, *self.footer])]
        lines = [list(self.header), *rows]
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        aligned = ([label.ljust(first), *map(str.rjust, cells, widths, strict=True)] for label, *cells in lines)
        return "\n".join("  ".join(line).rstrip() for line in aligned)


def datum(value: Any) -> Any:
    """A value from the data, with all its digits."""
    return Rounded(value, f"{value + 0.0:.13g}".replace("-", "−")) if isinstance(value, float) else value


def p_value(p: float) -> Rounded:
    return Rounded(p, "< 1×10⁻³⁰⁰" if p < 1e-300 else text(p, 3))

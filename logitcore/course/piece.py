"""One thing that a step can show: a chart, a table or Markdown."""

from logitcore.display.charts.plot import Figure
from logitcore.listing import Listing

type Piece = Figure | Listing | str


def displayed(latex: str) -> str:
    """A formula on a line of its own."""
    return f"$$\n{latex}\n$$"

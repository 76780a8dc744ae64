"""How much memory it takes to read text. The factors are measured: see tests/benchmarks/reading.py."""

from logitcore.data import limits
from logitcore.data.layout import SAMPLE_ROWS

MB = 2**20
MOST = 320 * MB  # for a packed file: what a CSV of single digits takes at the limit on a file's size

_PLAIN = b"0123456789.,;-\t \r\n"


def for_text(content: bytes) -> int:
    lines = max(content.count(b"\n"), content.count(b"\r") if b"\r" in content else 0) + 1
    top = content[:MB]
    separator = max(b",;\t|", key=top.count)
    if content.count(separator) < min(lines / 2, top.count(b" ")):
        separator = ord(" ")
    columns = max((line.count(separator) + 1 for line in top.split(b"\n", SAMPLE_ROWS)[:SAMPLE_ROWS]), default=1)
    needed = for_table(len(content), lines, columns, content.count(separator) + lines)
    if len(content.translate(None, _PLAIN)) > len(top.partition(b"\n")[0].translate(None, _PLAIN)):
        # A column of more than plain numbers is read cell by cell.
        needed += 200 * min(lines, limits.ROWS) + 200 * min(lines, 50_000)
    if not content.isascii():  # Python stores every character of a text as wide as the widest
        needed += (4 if b"\xf0" in content else 2) * len(content)
    return needed


def for_table(size: int, rows: int, columns: int, cells: int) -> int:
    """For a table of plain numbers that takes `size` bytes as text."""
    columns = min(columns, limits.TABLE_COLUMNS)
    working_space = 3 * MB + 12 * min(size, 2 * MB) + 6_000 * columns + 120 * min(cells, SAMPLE_ROWS * columns)
    return working_space + int(3.3 * size) + 9 * cells + 80 * min(rows, limits.ROWS)

"""The stated limits on input. `fit` itself has none."""

from logitcore.errors import InputError

FILE_BYTES = 50 * 2**20
BOX_BYTES = 2**20  # longer pasted text is treated as a file
UNPACKED_BYTES = 100 * 2**20
TABLE_COLUMNS = 2_000
ROWS = 500_000
MODEL_COLUMNS = 100
DESIGN_CELLS = 10_000_000
EXPANDED_CELLS = 500_000_000  # of design.X, which only a Python caller can ask for


def check(amount: float, limit: int, what: str, remedy: str) -> None:
    if amount > limit:
        raise InputError(f"This has more than the limit of {limit:,} {what}. {remedy}")


def check_rows(rows: float) -> None:
    check(rows, ROWS, "rows", "Use a sample of the rows.")


def check_columns(columns: int) -> None:
    check(columns, TABLE_COLUMNS, "columns in a table", "Keep only the columns that you need.")


def check_file(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {FILE_BYTES >> 20} MB. Remove some rows or columns.")

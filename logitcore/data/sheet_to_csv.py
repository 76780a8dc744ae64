"""A script: a workbook on standard input, one sheet as CSV on standard output, after a line of JSON.

It runs in a process of its own. The workbook reader allocates whatever a file claims to need, so a damaged file or one
stray far-off cell can abort it, and that must not take a whole class's server with it.
"""

import contextlib
import csv
import io
import json
import sys

MEMORY = 450 * 2**20


def main(wanted: str | None) -> None:
    from python_calamine import CalamineWorkbook

    with contextlib.suppress(ImportError, ValueError):  # only Linux enforces this
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    best = None
    for name in [wanted] if wanted in book.sheet_names else book.sheet_names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        is_table = sheet.height > 2 and sheet.width > 1
        if best is None or is_table or sheet.height * sheet.width > best.height * best.width:
            best = sheet
        if is_table:
            break
    assert best is not None
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="") as out:
        out.write(json.dumps([best.name, book.sheet_names]) + "\n")
        rows = (
            [str(cell).removesuffix(".0") if type(cell) is float else cell for cell in row] for row in best.iter_rows()
        )
        csv.writer(out, lineterminator="\n").writerows(rows if best.height else [])


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))

"""Tables as R, knitr, pandas and Markdown print them, turned into plain aligned text. Every line keeps its number."""

import re
from typing import NamedTuple

from logitcore.data.crosstabs import with_quoted_labels

_LONGEST = 2**20
_OUTPUT_MARK = re.compile(r"(?:##|#>)(?: |$)")
_TIBBLE = re.compile(r"# (A tibble|Groups|Rowwise):")
_ABRIDGED = re.compile(r"# \S+ (with )?[\d,]+ more |\s*\[ ?reached .*omitted|\s*(\.\.\.?\s+)++\.{0,3}$")
_REMARK = re.compile(r"> |# |#\s*$|\[\d+ rows x \d+ columns\]")


class Printed(NamedTuple):
    text: str
    notes: list[str]


def read_printed(text: str) -> Printed | None:
    """None if the text is not such a printout."""
    if len(text) > _LONGEST or "\t" in text or text.count(" ") < text.count("\n"):
        return None
    if text.lstrip().startswith("|") and "**" in text:  # a Markdown table, with its names or totals in bold
        return Printed(re.sub(r"\*\*([^*|\n]+)\*\*", r"\1", text), [])
    lines = text.split("\n")
    marked = [at for at, line in enumerate(lines) if _OUTPUT_MARK.match(line)]
    filled = [at for at, line in enumerate(lines) if line.strip()]
    is_knitted = len(marked) > 2 and marked[-1] == filled[-1] and marked == filled[-len(marked) :]
    if is_knitted:
        lines = [line[3:] if at >= marked[0] else "" for at, line in enumerate(lines)]
    is_tibble = any(map(_TIBBLE.match, lines[:10]))
    if is_tibble:  # a star before the types says that it has row names
        lines = [re.sub(r"^( *)\*(?= +<)", r"\1 ", line) for line in lines]
    is_abridged = any(map(_ABRIDGED.match, lines))
    table = {
        at: line for at, line in enumerate(lines) if line.strip() and not (_REMARK.match(line) or _ABRIDGED.match(line))
    }
    if len(table) < 2:
        return None
    plain = with_quoted_labels(_text(table))
    if plain is None:
        table = _unwrapped(_indented(table))
        is_aligned = _is_aligned(table, is_tibble)
        if not (is_knitted or is_tibble or is_aligned):
            return None
        if is_aligned and _has_spaces_in_cells(table):
            table = dict(zip(table, _quoted_cells(list(table.values()), is_tibble), strict=True))
        plain = _text(table)
    notes = []
    if is_abridged:
        notes.append(
            "This printout leaves out some rows or columns, and only those shown are read. "
            "To fit all the data, save them as CSV."
        )
    if is_tibble:
        notes.append("A tibble prints its numbers rounded, so the fit can differ a little from that of the full data.")
    return Printed(plain, notes)


def _text(table: dict[int, str]) -> str:
    return "\n".join(table.get(at, "") for at in range(max(table) + 1))


def _has_spaces_in_cells(table: dict[int, str]) -> bool:
    """A row should have one word more than the header, for its name. The second line may give the types."""
    header, _, *rows = table.values()
    return any(len(row.split()) != len(header.split()) + 1 for row in rows)


def _indented(table: dict[int, str]) -> dict[int, str]:
    """Copying often loses the spaces before the first name."""
    (at, header), *rows = table.items()
    lengths = {len(row) for _, row in rows}
    are_numbered = all(row.split()[0] == str(count) for count, (_, row) in enumerate(rows, 1))
    has_fewer_words = len(header.split()) < min(len(row.split()) for _, row in rows)
    return table | {at: header.rjust(max(lengths))} if are_numbered and has_fewer_words and len(lengths) == 1 else table


def _is_aligned(table: dict[int, str], is_tibble: bool) -> bool:
    """Whether the names are indented past the row names, and every line ends in the same place."""
    header, *rows = table.values()
    has_other_separator = any(all(mark in line for line in table.values()) for mark in ',;|"')
    same_length = len({len(line.rstrip()) for line in [header, *rows]}) == 1
    has_row_names = len({line[: len(header) - len(header.lstrip())].strip() for line in rows}) == len(rows)
    return header.startswith(" ") and not has_other_separator and (is_tibble or (same_length and has_row_names))


def _unwrapped(table: dict[int, str]) -> dict[int, str]:
    """R prints a wide table in blocks, one below the other, each with the same row names."""
    lines = list(table.values())
    names = [line.split()[0] for line in lines]
    if not lines[0].startswith(" ") or names[1] not in names[4:]:
        return table
    height = names.index(names[1], 4) - 1
    blocks = [lines[start : start + height] for start in range(0, len(lines), height)]
    if any(names[start + 1 : start + height] != names[1:height] for start in range(0, len(lines), height)):
        return table
    if any(not block[0].startswith(" ") or block[0] == lines[0] for block in blocks[1:]):
        return table
    indent = min(len(block[0]) - len(block[0].lstrip()) for block in blocks)
    while indent and any(len({block[row][:indent] for block in blocks}) > 1 for row in range(1, height)):
        indent -= 1
    widths = [max(map(len, block)) for block in blocks]
    return {
        at: lines[row].ljust(widths[0])
        + "".join(" " + block[row].ljust(width)[indent:] for block, width in zip(blocks[1:], widths[1:], strict=True))
        for row, at in enumerate(list(table)[:height])
    }


def _quoted_cells(lines: list[str], is_tibble: bool) -> list[str]:
    """Cut where every line has a space, so that a label keeps the spaces inside it."""
    header, last = lines[0], lines[-1]
    used = {at for line in lines for at, character in enumerate(line) if character != " "}
    mask = "".join("x" if at in used else " " for at in range(max(used) + 1))
    pieces = [match.span() for match in re.finditer("x+", mask)]
    named = [
        (start, end)
        for start, end in pieces
        if header[start:end].strip() and any(line[start:end].strip() for line in lines[1:])
    ]
    if not named or named[0] == pieces[0]:
        return lines
    if is_tibble:  # its labels stand on the left of their column, and a data frame's on the right
        cuts = [start for start, _ in named]
    else:
        before = [end for _, end in pieces if end < named[0][0] and not header[:end].strip()]
        cuts = [
            pieces[0][1] if last.split()[0].isdecimal() else max(before, default=0),
            *(end for _, end in named[:-1]),
        ]
    spans = list(zip([0, *cuts], [*cuts, len(mask)], strict=True))
    cells = ([line[start:end].strip().replace('"', '""') for start, end in spans] for line in lines)
    return [" ".join(f'"{cell}"' for cell in row) for row in cells]

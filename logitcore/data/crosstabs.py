"""A small table of counts with only spaces between its cells, and perhaps inside its labels too."""

import re

_MOST_LINES = 40
_ROW = re.compile(r"\s*+((?:[^\W\d][^\s,;|\":=<]*+ ++)++)(\d++(?: ++\d++)++)\s*")


def with_quoted_labels(text: str) -> str | None:
    """The same lines with quotes round each name and label. None unless every row is a label and as many counts."""
    if len(text) > 100 * _MOST_LINES or "\t" in text:
        return None
    lines = text.rstrip().split("\n")
    rows: list[list[str]] = []
    while len(lines) > 1 and (row := _ROW.fullmatch(lines[-1])) and not _heads_codes(lines):
        rows.insert(0, [row[1].strip(), *row[2].split()])
        lines.pop()
    if len(rows) < 2 or len({len(row) for row in rows}) > 1:
        return None
    # pandas gives the labels' name a line of its own, below the other names.
    side = lines.pop().strip() if len(lines) > 1 and len(lines[-1].split()) == 1 else None
    names = _names(lines.pop(), len(rows[0]))
    label_lengths = {len(row[0].split()) for row in rows}
    if names is None or (len(label_lengths) == 1 and label_lengths != {1}):  # then each word may be a column
        return None
    table = [[side or names[0], *names[1:]], *([[]] if side else []), *rows]
    return "\n".join([*lines, *(" ".join(f'"{cell}"' for cell in row) for row in table)])


def _heads_codes(lines: list[str]) -> bool:
    """Whether the last line is a header such as `sex 0 1`, under the name of what is coded."""
    return lines[-1].split()[1:] == ["0", "1"] and len(lines[-2].split()) == 1 and lines[-2].startswith(" ")


def _names(line: str, width: int) -> list[str] | None:
    """One for each column, where the first may be left out."""
    if re.search(r'[,;|"]', line):
        return None
    by_gaps, by_words = re.split(r" {2,}", line.strip()), _negations_joined(line)
    splits = [by_words, by_gaps] if len(by_words) == width else [by_gaps, by_words]
    best = next((names for names in splits if len(names) in (width - 1, width)), None)
    return best and [""] * (width - len(best)) + best


def _negations_joined(line: str) -> list[str]:
    """`Disease No disease` is two names, and `No Yes` is two as well."""
    return re.findall(r"(?:(?i:no|not|non) (?!yes)(?=[a-z]))?\S+", line)

"""Headers of more than one row: names under spanning headings, and names over rows that describe them."""

import re
from collections import Counter
from itertools import zip_longest

from logitcore.data.spelling import DATE, folded, number

type Row = list[str]

_FOR_MACHINES = re.compile(r"<[\w+ ]+>|\{.*\}")  # a type such as <dbl>, or a survey's {"ImportId": …}


def describes(row: Row, names: Row, like_data: int, *, is_over_numbers: bool) -> bool:
    """Whether a row explains the names above it, as a survey's questions do.

    `like_data` counts the cells that were left out of the row because they look like the rest of their column.
    """
    cells, above = list(filter(None, row)), list(filter(None, names))
    if len(above) < max(2, len(cells)) or len(set(above)) < len(above) or any(map(number, above + cells)):
        return False
    for_machines = sum(bool(_FOR_MACHINES.fullmatch(cell)) for cell in cells)
    if 2 * for_machines > len(cells) + like_data or not (cells or like_data):
        return True
    if any(map(_is_sentence, above)):
        return False
    if not is_over_numbers:  # a sentence could be somebody's answer
        return sum(len(cell) > 5 and cell.endswith("?") for cell in cells) > 2 * like_data
    are_phrases = len(cells) > 2 and 2 * sum(" " in cell for cell in cells) > len(cells)
    return sum(map(_is_sentence, cells)) > like_data or (are_phrases and not like_data and " " not in "".join(above))


def _is_sentence(cell: str) -> bool:
    return (len(cell) > 1 and cell.endswith("?")) or cell.count(" ") > 3


def spans(upper: Row) -> bool:
    """Whether a row could hold headings, and is not a title or a line of particulars."""
    has_values = any(DATE.fullmatch(cell) or cell.endswith(":") or cell.startswith("#") for cell in upper)
    return any(upper[1:]) and not has_values


def joined(upper: Row, lower: Row) -> Row:
    """The lower names. The heading above stands in for a missing one, and goes before one that says too little."""
    uses = Counter(lower)
    names, heading = [], ""
    for above, own in zip_longest(upper, lower, fillvalue=""):
        heading = above or heading
        is_vague = uses[own] > 1 or folded(own) in ("yes", "no", "0", "1", "response")
        names.append(f"{heading}: {own}" if own and is_vague and heading not in ("", own) else own or above)
    return names

"""The outcome column as successes out of trials."""

import re
from collections.abc import Iterable
from decimal import Decimal

import numpy as np
import pandas as pd

from logitcore.data.spelling import AFFIRMATIVE, NEGATIVE, OPPOSITES, folded, label_of, number
from logitcore.data.table import Table, counted, listed, place, quoted
from logitcore.errors import InputError
from logitcore.model.arrays import Array, Mask

Label = str | float


def levels_of(column: pd.Series) -> list[Label]:
    """The distinct values in the file's own order if it gives one, and otherwise sorted, ignoring letter case."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return list(column.cat.remove_unused_categories().cat.categories)
    values = [
        int(own) if isinstance(own, float) and abs(own) < 1e15 and own.is_integer() else own
        for own in column.dropna().unique().tolist()
    ]
    return sorted(values, key=lambda value: (folded(value), value) if isinstance(value, str) else value)


def match_level(wanted: object, levels: list[Label], name: str) -> Label:
    """The level that `wanted` names, as it stands, in another letter case, or as the same number."""
    text = label_of(wanted)
    as_number = number(str(int(wanted)) if isinstance(wanted, bool) else text)
    for level in sorted(levels, key=lambda level: level != wanted):
        if folded(level) == folded(text) if isinstance(level, str) else as_number and as_number.by_point == level:
            return level
    raise InputError(f"{quoted(name)} has no value {quoted(text)}. It has {listed(list(map(label_of, levels)))}.")


def choose_events(column: pd.Series, name: str, event: object) -> list[Label]:
    """The values that count as 1."""
    levels = levels_of(column)
    if event is not None:
        wanted = list(event) if isinstance(event, Iterable) and not isinstance(event, str) else [event]
        if not wanted:
            raise InputError(f"Choose at least one value of {quoted(name)} to count as 1.")
        return [match_level(value, [*levels, *_absent_event(levels)], name) for value in wanted]
    if len(levels) > 2:
        counts = column.value_counts()
        shown = ", ".join(f"{quoted(label_of(level))} ({counted(counts[level], 'row')})" for level in levels[:12])
        if len(levels) > 12:
            shown += ", …"
        raise InputError(
            f"The outcome {quoted(name)} has {len(levels):,} different values: {shown}. "
            "Choose which count as 1, list a stray one as a missing-value code or, if these are counts, "
            "name the column of trials or failures."
        )
    return _absent_event(levels) or [max(reversed(levels), key=lambda level: _affirmation(level, levels))]


def _absent_event(levels: list[Label]) -> list[Label]:
    """An outcome that is 0 or "no" throughout has an event that never happened."""
    if len(levels) != 1:
        return []
    if not isinstance(levels[0], str):
        return [1] if levels[0] in (0, -1) else []
    opposites: list[Label] = [yes for yes, no in OPPOSITES if no == folded(levels[0])]
    return opposites[:1]


def _affirmation(level: Label, levels: list[Label]) -> int:
    if not isinstance(level, str):
        return 0
    word = folded(level)
    negates = any(re.fullmatch(rf"(un|in|non|dis|ab){re.escape(folded(str(other)))}", word) for other in levels)
    if negates or word in NEGATIVE or re.match(r"(no|not|non|never|did not|didn't|without)[-_ ]|<", word):
        return -1
    return int(word in AFFIRMATIVE)


def whole_counts(table: Table, name: str, used: Mask) -> Array:
    """A column of trials or frequencies, over the rows in use."""
    values = _numeric(table, name)
    _refuse(table, name, used & ((values < 0) | (values != np.rint(values))), "a count must be 0, 1, 2 and so on")
    return values[used]


def successes(table: Table, name: str, used: Mask, trials: Array, proportions: bool | None) -> tuple[Array, bool]:
    """The number of successes in each row in use, and whether the column held proportions."""
    values = _numeric(table, name)
    own = values[used]
    if proportions is None:
        proportions = table.writing[name].unit == "%" or bool((own != np.rint(own)).any() and own.max() <= 1)
        if not proportions and own.max() == 1 and (trials[own == 1] > 1).any():
            raise InputError(
                f"{quoted(name)} holds only 0 and 1, so a 1 could mean one success or all of them. "
                "Say whether it holds counts or proportions."
            )
    counts = own * trials if proportions else whole_counts(table, name, used)
    wrong = np.zeros(len(values), dtype=bool)
    wrong[used] = (counts < 0) | (counts > trials)
    _refuse(table, name, wrong, "the successes must lie between none and all of the trials")
    if proportions:
        # 0.33 of 3 is 1, but 0.5 of 3 is nothing: allow only what rounding to the column's digits explains.
        digits = max(-int(Decimal(repr(value)).as_tuple().exponent) for value in np.unique(own)[:1000].tolist())
        wrong[used] = np.abs(counts - np.rint(counts)) > trials * (0.5 * 10.0 ** -max(digits, 2) + 1e-7)
        _refuse(table, name, wrong, "that share of the trials is not a whole number of successes")
    return np.rint(counts), proportions


def _numeric(table: Table, name: str) -> Array:
    if not table.is_numeric(name):
        raise InputError(f"{quoted(name)} must hold counts, but it holds text.")
    return table.frame[name].to_numpy(dtype=float)


def _refuse(table: Table, name: str, wrong: Mask, rule: str) -> None:
    if wrong.any():
        row = int(wrong.argmax())
        value = label_of(table.frame[name].iloc[row])
        raise InputError(f"{place(row, table.lines)} of column {quoted(name)} has {value}, but {rule}.")

"""The outcome column as successes out of trials."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

import numpy as np
import pandas as pd

from logitcore.data.events import Label, absent_event, conventional_event, evident_event
from logitcore.data.spelling import folded, label_of, number
from logitcore.data.table import Table, counted, listed, place, quoted
from logitcore.errors import InputError, Undecided
from logitcore.model.arrays import Array, Mask


def levels_of(column: pd.Series) -> list[Label]:
    """The distinct values in the file's own order if it gives one, and otherwise sorted, ignoring letter case."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return list(column.cat.remove_unused_categories().cat.categories)
    values = [
        int(own) if isinstance(own, float) and abs(own) < 1e15 and own.is_integer() else own
        for own in column.dropna().unique().tolist()
    ]
    return sorted(values, key=lambda value: (folded(value), value) if isinstance(value, str) else value)


def match_level(wanted: object, levels: list[Label], name: str, codes: Mapping[str, str] | None = None) -> Label:
    """The level that `wanted` names, in any letter case, as the same number, or by its code or its label."""
    text = label_of(wanted)
    spellings = [text, str(int(wanted))] if isinstance(wanted, bool) else [text]
    for label, code in (codes or {}).items():
        if folded(text) == folded(label) or code in spellings[:2]:
            spellings += [label, code]
    for spelling in spellings:
        as_number = number(spelling)
        for level in sorted(levels, key=lambda level: level != spelling):
            if (
                folded(level) == folded(spelling)
                if isinstance(level, str)
                else as_number and as_number.by_point == level
            ):
                return level
    raise InputError(f"{quoted(name)} has no value {quoted(text)}. It has {listed(list(map(label_of, levels)))}.")


def choose_events(column: pd.Series, name: str, event: object, codes: Mapping[str, str] | None = None) -> list[Label]:
    """The values that count as 1."""
    levels = levels_of(column)
    if event is not None:
        wanted = list(event) if isinstance(event, Iterable) and not isinstance(event, str) else [event]
        if not wanted:
            raise InputError(f"Choose at least one value of {quoted(name)} to count as 1.")
        return [match_level(value, [*levels, *absent_event(levels)], name, codes) for value in wanted]
    if not levels:
        raise InputError(f"The outcome {quoted(name)} is empty.")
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
    evident = evident_event(levels, name, codes)
    return absent_event(levels) or [conventional_event(levels) if evident is None else evident]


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
        proportions = holds_proportions(table, name, own, trials)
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


def holds_proportions(table: Table, name: str, values: Array, trials: Array) -> bool:
    if table.writing[name].unit == "%" or name in table.out_of:
        return True
    if values.max() > 1 or (values != np.rint(values)).any():
        return bool(values.max() <= 1)
    if (trials[values == 1] > 1).any():
        question = (
            f"{quoted(name)} has only 0 and 1, so a 1 could be one success or all. Does it hold counts or proportions?"
        )
        raise Undecided(question, {"counts": {"proportions": False}, "proportions": {"proportions": True}})
    return False


def _numeric(table: Table, name: str) -> Array:
    if not table.is_numeric(name):
        raise InputError(f"{quoted(name)} must hold counts, but it holds text.")
    return table.frame[name].to_numpy(dtype=float)


def _refuse(table: Table, name: str, wrong: Mask, rule: str) -> None:
    if wrong.any():
        row = int(wrong.argmax())
        value = label_of(table.frame[name].iloc[row])
        raise InputError(f"{place(row, table.lines)} of column {quoted(name)} has {value}, but {rule}.")

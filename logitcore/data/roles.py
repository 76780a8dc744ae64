"""Which columns are predictors by default."""

import re

import numpy as np

from logitcore.data import arithmetic, naming
from logitcore.data.table import Table
from logitcore.model.arrays import Array

HOLDS_DATES, MOSTLY_EMPTY = "it holds dates", "it is mostly empty"

_IDENTIFIER = re.compile(r"(?i:(.*[ _.-])?(id|uuid|identifier)|id[ _.-].*|unnamed: \d+)|.*[a-z](ID|Id)")
_ROW_LABEL = re.compile(
    r"#|nr|no\.?|num|number|index|idx|(row|obs|observation|case|record|subject|patient|participant|respondent|student"
    r"|serial|sl|sr|customer|passenger|person|user)s?[ _.-]*(id|no\.?|nr|num|number|names?|#)?",
    re.IGNORECASE,
)


def default_predictors(table: Table, taken: list[str], *, grouped: bool) -> tuple[list[str], dict[str, str]]:
    """The other usable columns in file order, and why each of the rest is left out.

    `taken` has the outcome first, and then any columns of counts.
    """
    grouped = grouped or any(name in table.out_of for name in taken[:1])
    reasons = {name: _reason_to_skip(table, name, grouped) for name in table.names if name not in taken}
    usable = [name for name, why in reasons.items() if not why]
    if grouped:
        reasons |= dict.fromkeys(worked_out(table, taken, usable), "it is worked out from the counts")
    return [name for name, why in reasons.items() if not why], {name: why for name, why in reasons.items() if why}


def is_identifier(table: Table, name: str) -> bool:
    """Whether it only says which row this is, or when."""
    numbers_rows = name == table.row_names and (table.is_numeric(name) or len(table.frame) > 2)
    return numbers_rows or name in table.dates or bool(_IDENTIFIER.fullmatch(name))


def is_mostly_empty(table: Table, name: str) -> bool:
    """As a column of remarks is. A measurement is allowed more gaps."""
    return int(table.frame[name].count()) * (5 if table.is_numeric(name) else 2) < len(table.frame)


def _reason_to_skip(table: Table, name: str, grouped: bool) -> str | None:
    """Values alone never make a numeric column a row number."""
    column = table.frame[name]
    if name == table.row_names and not (grouped and not table.is_numeric(name)):
        return "it holds row names"
    if name in table.dates:
        return HOLDS_DATES
    if _IDENTIFIER.fullmatch(name) or (_ROW_LABEL.fullmatch(name) and _counts_rows(table, name)):
        return "its name marks it as an identifier"
    present = int(column.count())
    if not present:
        return "it is empty"
    if present < len(column) and is_mostly_empty(table, name):
        return MOSTLY_EMPTY
    if table.is_numeric(name):
        return "it is constant" if column.min() == column.max() else None
    if name in table.problems:
        return None
    distinct = column.nunique()
    if distinct == 1:
        return "it is constant"
    if (distinct == present and not grouped) or (distinct > 50 and 2 * distinct > present):
        return "nearly every row has its own label, like an identifier"
    return None


def _counts_rows(table: Table, name: str) -> bool:
    column = table.frame[name]
    if not table.is_numeric(name):
        return bool(column.is_unique)
    # "cases" or "index" may be a measurement, so the values must agree with the name.
    in_order = column.is_monotonic_increasing or column.max() - column.min() < len(column) or column.min() >= 100
    return bool(column.dtype.kind == "i" and column.is_unique and in_order)


def worked_out(table: Table, taken: list[str], usable: list[str]) -> list[str]:
    """The columns that are a sum, difference or ratio of the counts, and so would give the outcome away."""
    numbers = {
        name: arithmetic.top(table, name)
        for name in [*taken, *usable]
        if name in table.names and table.is_numeric(name)
    }
    # Doses of 10, 20 and 30 can kill 10, 20 and 30 per cent.
    suspects = [
        name for name in usable if name in numbers and (naming.is_share(name) or not naming.is_measurement(name))
    ]
    found = {
        name
        for successes, trials in _possible_counts(table, taken, numbers)
        for name in suspects
        if arithmetic.restates(numbers[name], successes, trials)
    }
    counts = {
        name: numbers[name] for name in [*taken, *suspects] if name in numbers and arithmetic.is_count(numbers[name])
    }
    for total, parts in arithmetic.sums(counts):
        if len(set(taken) & {total, *parts}) >= min(2, len(set(taken) & set(counts))) > 0:
            found |= {total, *parts}
    if len(taken) > 1 and taken[-1] in numbers:
        found |= {name for name in suspects if _is_share_of_frequencies(table, name, taken, usable)}
    if found >= set(usable):  # groups coded 0 and 1 can have none and all of the events
        found = {name for name in found if name in usable and not _could_be_chosen(name, numbers[name])}
    return [name for name in usable if name in found]


def _could_be_chosen(name: str, values: Array) -> bool:
    is_named = naming.is_share(name) or naming.is_trials(name) or naming.is_marked_count(name)
    return not is_named and (arithmetic.is_regular(values) or (len(values) == 2 and arithmetic.is_count(values)))


def _possible_counts(table: Table, taken: list[str], numbers: dict[str, Array]) -> list[tuple[Array, Array]]:
    """The successes and trials, under each meaning that the outcome's partner can have."""
    if not taken or taken[0] not in numbers:
        return []
    outcome = numbers[taken[0]]
    if taken[0] in table.out_of:
        trials = table.out_of[taken[0]][: arithmetic.ROWS]
        return [(np.rint(outcome * trials), trials)]
    if len(taken) < 2 or taken[1] not in numbers:
        return []
    partner = numbers[taken[1]]
    if not arithmetic.is_count(outcome):
        return [(np.rint(outcome * partner), partner)]
    as_trials = [] if (outcome > partner).any() else [(outcome, partner)]
    is_total = bool(as_trials) and naming.is_trials(taken[1])
    if len(outcome) > 2 and np.nanmax(outcome) <= 1:  # the partner is a frequency
        return []
    return as_trials if is_total else [*as_trials, (outcome, outcome + partner)]


def _is_share_of_frequencies(table: Table, name: str, taken: list[str], usable: list[str]) -> bool:
    """Whether it is each row's share of the whole table, of its outcome, or of its group."""
    if not (naming.is_share(name) or table.writing[name].unit == "%") or len(table.frame) > arithmetic.ROWS:
        return False
    frequency = table.frame[taken[-1]].astype(float)
    groups = [
        [np.zeros(len(frequency))],
        [taken[0]],
        [own for own in usable if not naming.is_share(own) and own != name],
    ]
    totals = (table.frame.groupby(own, observed=True)[taken[-1]].transform("sum") for own in groups if own)
    return any(
        arithmetic.is_share(arithmetic.top(table, name), frequency.to_numpy(), own.to_numpy(float)) for own in totals
    )

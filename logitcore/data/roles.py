"""What each column is probably for."""

import re

import pandas as pd

from logitcore.data.spelling import AFFIRMATIVE, OPPOSITES, folded, label_of
from logitcore.data.table import Table

_IDENTIFIER = re.compile(r"(?i:(.*[ _.-])?(id|uuid|identifier)|id[ _.-].*|unnamed: \d+)|.*[a-z](ID|Id)")
_ROW_LABEL = re.compile(
    r"#|nr|no\.?|num|number|index|idx|(row|obs|observation|case|record|subject|patient|participant|respondent|student"
    r"|serial|sl|sr|customer|passenger|person|user)s?[ _.-]*(id|no\.?|nr|num|number|names?|#)?",
    re.IGNORECASE,
)
_DATE = re.compile(r"(.*[ _.-])?(date|datum|dob)([ _.-].*)?", re.IGNORECASE)
_OUTCOME = re.compile(r"y|outcome|response|target|events?|class|label|result|success(es)?", re.IGNORECASE)
_TRIALS = re.compile(r"n|m|rows|trials|total|exposed|size|tested|n[ _.]?(trials|total)", re.IGNORECASE)
_COUNTED_OPPOSITES = ("successes", "failures"), ("cases", "controls"), ("dead", "alive"), ("died", "survived")
_FREQUENCY = re.compile(r"n|counts?|freq(uency)?", re.IGNORECASE)


def reason_to_skip(table: Table, name: str, *, grouped: bool = False) -> str | None:
    """Why a column is not a predictor by default. Values alone never make a numeric column a row number."""
    column = table.frame[name]
    if name == table.row_names and not (grouped and not table.is_numeric(name)):
        return "it holds row names"
    if name in table.dates or (_DATE.fullmatch(name) and table.is_numeric(name) and column.min() > 20_000):
        return "it holds dates"
    if _IDENTIFIER.fullmatch(name) or (_ROW_LABEL.fullmatch(name) and _counts_rows(table, name)):
        return "its name marks it as an identifier"
    present = int(column.count())
    if not present:
        return "it is empty"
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


def default_predictors(table: Table, taken: list[str], *, grouped: bool) -> tuple[list[str], dict[str, str]]:
    """The other usable columns in file order, and why each of the rest is left out."""
    reasons = {name: reason_to_skip(table, name, grouped=grouped) for name in table.names if name not in taken}
    return [name for name, why in reasons.items() if not why], {name: why for name, why in reasons.items() if why}


def guess_roles(table: Table) -> dict[str, str]:
    """A first choice of outcome, and of any column of counts that goes with it, for the user to confirm."""
    frame, names = table.frame, table.names
    head = frame.head(2000)
    named = [name for name in names if _OUTCOME.fullmatch(name)]
    binary = [name for name in reversed(names) if head[name].nunique() == 2]
    counts = {folded(name): name for name in names if frame[name].dtype.kind == "i" and frame[name].min() >= 0}
    for yes, no in (*OPPOSITES, *_COUNTED_OPPOSITES):
        if yes in counts and no in counts and len(yes) > 1:
            return {"outcome": counts[yes], "failures": counts[no]}

    coded = [name for name in binary if _is_coded(head[name])]
    for trials in filter(_TRIALS.fullmatch, counts.values()):
        for name in named or ([] if coded else names[::-1]):
            shares = name != trials and table.is_numeric(name) and frame[name].between(0, frame[trials]).all()
            if shares and name not in coded:
                return {"outcome": name, "trials": trials}
    for frequency in filter(_FREQUENCY.fullmatch, counts.values()):
        others = [name for name in [*named, *binary] if name != frequency]
        rest = head.drop(columns=frequency)
        # A table of counts lists each combination once, and lists most of them with both outcomes.
        if others and not rest.duplicated().any():
            patterns = rest.drop(columns=others[0])
            if patterns.empty or 3 * patterns.duplicated().sum() >= len(rest):
                return {"outcome": others[0], "frequency": frequency}
    return {"outcome": [*named, *binary, names[-1]][0]}


def _is_coded(column: pd.Series) -> bool:
    """Whether a two-valued column looks like outcomes, and not like two groups or two counts."""
    labels = {folded(label_of(value)) for value in column.dropna().unique().tolist()}
    return len(column) > 2 and (labels in ({"0", "1"}, {"1", "2"}) or bool(labels & AFFIRMATIVE))

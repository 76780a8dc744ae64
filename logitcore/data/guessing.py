"""The outcome, its counts and its event, from evidence alone. Where there is not enough, a question.

Nothing here depends on the order of the columns.
"""

from itertools import permutations

import pandas as pd

from logitcore.data import arithmetic, naming
from logitcore.data.count_table import CountTable, Roles
from logitcore.data.events import baseline, counted_event, evident_event
from logitcore.data.outcome import levels_of
from logitcore.data.roles import default_predictors, is_identifier, is_mostly_empty
from logitcore.data.spelling import folded, label_of
from logitcore.data.table import Table, quoted
from logitcore.errors import InputError, Undecided

_COUNTS = ("trials", "failures", "frequency")
_FEW_VALUES = 6
_FEW_ROWS = 30  # a longer table with a column of two values may well be of individuals


def guess_roles(table: Table, settled: Roles) -> Roles:
    """`settled` and the roles that it leaves open. A role of counts that is settled as "" has no column."""
    roles = dict(settled)
    for role in ("outcome", *_COUNTS):
        if role in roles:
            roles[role] = table.find(roles[role]) if roles[role] else None
    used = {*map(table.find, roles.get("predictors") or ()), *(roles.get(role) for role in _COUNTS)}
    names = [name for name in table.names if name not in used or name == roles.get("outcome")]
    evidence = _Evidence(table, sorted(names, key=lambda name: (folded(name), name)))
    if roles.get("outcome") is None:
        roles["outcome"] = evidence.outcome(has_trials=bool(roles.get("trials") or roles.get("failures")))
    outcome = roles["outcome"]
    if not settled.get("groups") and all(settled.get(role) is None for role in _COUNTS):
        roles |= evidence.counts(outcome, has_event=roles.get("event") is not None)
    grouped = roles.get("trials") or roles.get("failures") or outcome in table.out_of
    if not grouped and roles.get("event") is None and (event := evidence.event(outcome)):
        roles["event"] = event
    taken = [outcome, *filter(None, map(roles.get, _COUNTS))]
    if (grouped or roles.get("frequency")) and not roles.get("reference"):
        roles["reference"] = _references(table, taken)
    return roles


def _references(table: Table, taken: list[str]) -> dict[str, str]:
    """In a table of counts "Exposed" is compared with "Not exposed", although it sorts first."""
    references = {}
    for name in default_predictors(table, taken, grouped=True)[0]:
        levels = [] if table.is_numeric(name) else levels_of(table.frame[name])
        if (level := baseline(levels)) is not None and level != levels[0]:
            references[name] = label_of(level)
    return references


class _Evidence:
    def __init__(self, table: Table, names: list[str]) -> None:
        self.table, self.rows = table, len(table.frame)
        usable = [name for name in names if not is_identifier(table, name) and not is_mostly_empty(table, name)]
        self.names = usable or names or table.names
        self.tables = CountTable(table, names)
        self.sizes = {name: _distinct(table.frame[name]) for name in self.names}

    def outcome(self, has_trials: bool) -> str:
        if has_trials:
            counted = list(self.tables.numbers) or self.names
            return self._one(list(filter(naming.is_outcome, counted)) or counted)
        named = [name for name in self.names if self._is_named_outcome(name)]
        if coded := [name for name in named if self._is_coded(name)]:
            return self._one(coded)
        if len(self.names) == 1:
            return self.names[0]
        if self.rows == 2 and (either := self._rows_or_columns()):
            return self._one(either)

        binary = [name for name in self.names if self.sizes[name] == 2 and self._may_be_outcome(name)]
        tallied = self._lists_frequencies(binary)
        if counted := [] if tallied else self.tables.evident_outcomes():
            taken = [counted[0], *(self.tables.partner(counted[0]) or {}).values()]
            rivals = [name for name in binary if not self._is_part_of_groups(name, taken)]
            return self._one([*counted, *rivals])
        if possible := [name for name in named if self.sizes[name] <= _FEW_VALUES]:
            return self._one(possible)

        binary += [name for name in self.names if self._has_strays(name)]
        counted = [] if tallied else self._possible_counts(binary)
        if not any(map(self._has_evident_event, binary)):
            if (
                self.table.problems and self.rows <= _FEW_ROWS and not named
            ):  # a column that cannot be read may hold the counts
                raise InputError(min(self.table.problems.values()))
            binary += [name for name in self.names if self._has_few_values(name) and self._may_be_outcome(name)]
        return self._one([*binary, *counted, *(named if binary or counted else [])] or named or self.names)

    def counts(self, outcome: str, has_event: bool) -> Roles:
        tables = self.tables
        if outcome in self.table.problems:
            return {}
        if self._is_side(outcome) and len(tables.cells) > 1:
            return {"groups": tuple(tables.cells)}
        if not has_event and not self._is_coded(outcome):
            if (partner := tables.partner(outcome)) is not None:
                return partner
            if outcome in tables.numbers and not self._has_strays(outcome):
                self._ask_for_trials(outcome)
        return self._frequency(outcome)

    def event(self, outcome: str) -> tuple[str] | None:
        """None where `build_design` needs no telling, or will itself say what is wrong."""
        levels = levels_of(self.table.frame[outcome]) if _distinct(self.table.frame[outcome]) == 2 else []
        if not levels or outcome in self.table.problems or self._has_evident_event(outcome):
            return None
        labels = list(map(label_of, levels))
        if self.rows == 2 and (event := counted_event(*labels)):
            return (event,)
        question = f"Which value of {quoted(outcome)} is the event, whose probability is modelled?"
        raise Undecided(question, {label: {"event": (label,)} for label in labels})

    def _one(self, names: list[str]) -> str:
        if len(set(names)) == 1:
            return names[0]
        ordered = sorted(set(names), key=lambda name: (folded(name), name))
        raise Undecided("Which column is the outcome?", {self._label(name): {"outcome": name} for name in ordered})

    def _label(self, name: str) -> str:
        if self._is_side(name):
            return f"{name} ({' or '.join(map(label_of, levels_of(self.table.frame[name])))})"
        return name

    def _ask_for_trials(self, outcome: str) -> None:
        tables = self.tables
        choices: dict[str, Roles] = {f"out of {name}": {"trials": name} for name in tables.possible_trials(outcome)}
        if outcome in tables.counts:
            choices |= {
                f"beside the non-events in {name}": {"failures": name} for name in tables.cells if name != outcome
            }
        size = _distinct(self.table.frame[outcome])
        is_rating = size == 2 < self.rows or (size <= _FEW_VALUES and self.rows > _FEW_ROWS)
        if choices and not is_rating:
            choices["it is not a count"] = {"trials": ""}
            raise Undecided(f"How is {quoted(outcome)} counted?", choices)

    def _frequency(self, outcome: str) -> Roles:
        crossed = self.tables.frequencies(outcome)
        if len(crossed) == 1 and naming.is_frequency(crossed[0]):
            return {"frequency": crossed[0]}
        possible = crossed or [name for name in self.tables.counts if naming.is_frequency(name) and name != outcome]
        if not crossed and self.rows > 10 * _FEW_ROWS:
            possible = [name for name in possible if folded(name).startswith(("freq", "count"))]
        if not possible:
            return {}
        choices: dict[str, Roles] = {f"as many as {name} says": {"frequency": name} for name in possible}
        if self.table.is_numeric(outcome) and not crossed:
            for name in filter(naming.is_trials, possible):
                choices[f"{name} trials, with {outcome} events"] = {"trials": name, "proportions": False}
        raise Undecided("How many individuals does each row stand for?", choices | {"one": {"frequency": ""}})

    def _rows_or_columns(self) -> list[str]:
        """A table of two rows can have its outcome down the side as well as along the top."""
        sides = [name for name in self.names if self._is_side(name)]
        cells, counted = self.tables.cells, self.tables.evident_outcomes()
        if len(sides) != 1 or len(cells) < 2:
            return []
        labels = list(map(label_of, levels_of(self.table.frame[sides[0]])))
        rows_are_opposites = bool(counted_event(*labels))
        columns_are_opposites = len(cells) == 2 and bool(counted_event(*cells))
        if any(map(naming.is_exposure, [*sides, *labels])):
            return counted or cells
        if any(map(naming.is_exposure, cells)) and (columns_are_opposites or not counted):
            return sides
        if counted and (not rows_are_opposites or any(map(naming.is_frequency, cells))):
            return counted
        return [*sides, *(counted if columns_are_opposites else cells)]

    def _is_side(self, name: str) -> bool:
        """Whether it labels the two rows of a table."""
        is_text = not self.table.is_numeric(name) and name not in self.table.problems
        return self.rows == 2 and is_text and _distinct(self.table.frame[name]) == 2

    def _lists_frequencies(self, binary: list[str]) -> bool:
        others = [name for name in self.tables.counts if not naming.is_frequency(name)]
        found = (own for name in binary[:20] for own in self.tables.frequencies(name))
        return not any(map(naming.is_marked_count, others)) and any(map(naming.is_frequency, found))

    def _possible_counts(self, binary: list[str]) -> list[str]:
        """Columns that could be counts of events, though nothing says so."""
        cells = self.tables.cells
        if len(cells) < 2 or not binary:
            return cells if len(cells) > 1 else []
        if len(cells) > 4 or self.rows > 4 * _FEW_ROWS or self.rows < 4:
            return []
        pairs = [list(pair) for pair in permutations(cells, 2) if binary[0] not in pair]
        return [pair[0] for pair in pairs if self.tables.is_crossed(binary[0], pair, fully=True)]

    def _is_part_of_groups(self, name: str, taken: list[str]) -> bool:
        """Whether a column of two values is one of the counts, or one of the factors that define the groups."""
        if name in taken or self.rows == 2 or (self.rows <= _FEW_ROWS and not self._has_evident_event(name)):
            return True
        return self.tables.is_crossed(name, taken)

    def _is_named_outcome(self, name: str) -> bool:
        return naming.is_outcome(name) or (naming.is_class(name) and self._has_evident_event(name))

    def _may_be_outcome(self, name: str) -> bool:
        return not naming.is_plain_predictor(name) and not (naming.is_frequency(name) and name in self.tables.counts)

    def _is_coded(self, name: str) -> bool:
        """Whether it holds one or two outcomes, which cannot be mistaken for counts."""
        column = self.table.frame[name]
        if name in self.table.out_of or _distinct(column) > 2:
            return False
        return not self.table.is_numeric(name) or bool(column.dropna().isin([-1, 0, 1]).all())

    def _has_few_values(self, name: str) -> bool:
        return 2 <= self.sizes[name] <= min(_FEW_VALUES, self.rows / 2) and not naming.is_measurement(name)

    def _has_evident_event(self, name: str) -> bool:
        column = self.table.frame[name]
        levels = levels_of(column) if _distinct(column) == 2 else []
        return evident_event(levels, name, self.table.codes.get(name)) is not None

    def _has_strays(self, name: str) -> bool:
        """Whether it would be a yes or a no, but for a few other values such as "maybe" or a code for missing."""
        if not 2 < self.sizes.get(name, 0) <= _FEW_VALUES or naming.is_plain_predictor(name):
            return False
        uses = self.table.frame[name].value_counts()
        words = not self.table.is_numeric(name)
        if words:
            return any(evident_event(pair) is not None for pair in permutations(uses.index[uses > 0], 2))
        return evident_event(uses.index[:2].tolist()) is not None and 5 * uses.iloc[:2].sum() >= 4 * uses.sum()


def _distinct(column: pd.Series) -> int:
    """How many values it has, or some number above a few if it has many."""
    seen = int(column.iloc[: arithmetic.ROWS].nunique())
    return seen if seen > _FEW_VALUES or len(column) <= arithmetic.ROWS else int(column.nunique())

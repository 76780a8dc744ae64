"""Changing a model, and carrying one over to corrected data, so that an edit changes only what was edited."""

from dataclasses import dataclass
from typing import Any

import pandas as pd
from msgspec import structs

from logitcore.data.model import Model
from logitcore.data.roles import default_predictors
from logitcore.data.spelling import folded, label_of
from logitcore.data.table import Table

COUNTS = ("trials", "failures", "frequency")
COMPARED_ROWS, FEWEST_TO_TELL = 200, 3
MOST_VALUES = 1000  # of a column whose labels are followed


def predictors_of(model: Model, table: Table) -> tuple[list[str], dict[str, str]]:
    """The model's predictors, and why any other column is not one by default."""
    taken = model.taken
    usable, skipped = default_predictors(table, taken, grouped=len(taken) > 1)
    chosen = usable if model.predictors is None else [name for name in model.predictors if name not in taken]
    return chosen, {name: why for name, why in skipped.items() if name not in chosen}


def edited(model: Model, table: Table, **changes: Any) -> Model:
    """With the changes made, and without any choice that they leave meaningless."""
    new = structs.replace(model, **changes)
    if new.outcome != model.outcome:
        freed: dict[str, Any] = {role: None for role in COUNTS if getattr(new, role) == new.outcome}
        new = structs.replace(new, event=None, proportions=None, groups=(), **freed)
    if changes.get("trials") or changes.get("failures"):  # two ways to say the same thing
        new = structs.replace(new, trials=changes.get("trials"), failures=changes.get("failures"))
    if new.taken != model.taken and model.predictors == _usable(model, table):
        new = structs.replace(new, predictors=None)  # they were all that could be used, and still are
    chosen = predictors_of(new, table)[0]
    # A column with a typo is text for now, but it keeps its transforms for when it has been corrected.
    numbers = [name for name in chosen if table.is_numeric(name) or name in table.problems]
    measured = [name for name in numbers if name not in new.categorical]
    return structs.replace(
        new,
        predictors=None if new.predictors is None else tuple(chosen),
        categorical=tuple(name for name in new.categorical if name in chosen),
        reference={name: level for name, level in new.reference.items() if name in chosen and name not in measured},
        centre=tuple(name for name in new.centre if name in measured),
        squares=tuple(name for name in new.squares if name in measured),
        logs=tuple(name for name in new.logs if name in measured),
        products=tuple(pair for pair in new.products if set(pair) <= set(chosen)),
    )


def _usable(model: Model, table: Table) -> tuple[str, ...]:
    return tuple(predictors_of(structs.replace(model, predictors=None), table)[0])


@dataclass(frozen=True, eq=False)
class Origin:
    """A model, with as much of its table as it takes to recognise the columns after an edit."""

    model: Model
    heads: dict[str, list[str]]  # each column's first values
    labelled: dict[str, pd.Series]  # the whole of each column whose labels the model names
    unusable: frozenset[str]  # not predictors by default, as a new and still empty column is not

    @classmethod
    def of(cls, model: Model, table: Table) -> Origin:
        labelled = {name: table.frame[name].copy() for name in (model.outcome, *model.reference)}
        chosen, unusable = predictors_of(model, table)
        return cls(structs.replace(model, predictors=tuple(chosen)), _heads(table), labelled, frozenset(unusable))

    def names_in(self, table: Table) -> dict[str, str]:
        """What each column is now called, if it is still there."""
        old, new = self.heads, _heads(table)
        if list(old.values()) == list(new.values()) and old.keys() != new.keys():
            return dict(zip(old, new, strict=True))
        names = {name: name for name in old if name in new}
        gone, fresh = [name for name in old if name not in new], [name for name in new if name not in old]
        for name in gone:
            if successor := next((own for own in fresh if _mostly_agree(old[name], new[own])), None):
                names[name] = fresh.pop(fresh.index(successor))
        return names

    def carried_to(self, table: Table) -> Model | None:
        """None if these are other data."""
        old, names = self.model, self.names_in(table)
        if old.outcome not in names or self._is_unrelated(table, names):
            return None

        def kept(columns: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(names[name] for name in columns if name in names)

        roles: dict[str, Any] = {role: names.get(getattr(old, role)) for role in COUNTS}
        new = structs.replace(
            old,
            outcome=names[old.outcome],
            event=self._event(table.frame[names[old.outcome]]),
            groups=kept(old.groups),
            categorical=kept(old.categorical),
            reference=self._references(table, names),
            centre=kept(old.centre),
            squares=kept(old.squares),
            logs=kept(old.logs),
            products=tuple((names[a], names[b]) for a, b in old.products if a in names and b in names),
            **roles,
        )
        predictors = list(kept(old.predictors or ()))
        judged = kept(tuple(name for name in self.heads if name not in self.unusable))
        added = [name for name in _usable(new, table) if name not in judged]
        is_in_table_order = predictors == sorted(predictors, key=table.names.index)
        predictors = sorted(predictors + added, key=table.names.index) if is_in_table_order else predictors + added
        return edited(structs.replace(new, predictors=tuple(predictors)), table)

    def _is_unrelated(self, table: Table, names: dict[str, str]) -> bool:
        """Whether only the names agree: the rows differ in number, and no other column kept even half its values."""
        outcome, heads = self.model.outcome, _heads(table)
        rows = len(self.labelled[outcome])
        others = [(set(self.heads[old]), set(heads[new])) for old, new in names.items() if old != outcome]
        is_replaced = bool(others) and all(2 * len(old & new) < min(len(old), len(new)) for old, new in others)
        return is_replaced and rows != len(table.frame) and min(rows, len(table.frame)) >= FEWEST_TO_TELL

    def _event(self, column: pd.Series) -> tuple[str, ...] | None:
        """None where it must be decided again. A stray third value must not become a non-event unseen."""
        before = self.labelled[self.model.outcome]
        if self.model.event is None or before.nunique() < 2 or column.nunique() > before.nunique():
            return None
        labels = _relabelling(before, column)
        return tuple(labels[own] for own in map(folded, self.model.event) if own in labels) or None

    def _references(self, table: Table, names: dict[str, str]) -> dict[str, str]:
        references = {}
        for name, level in self.model.reference.items():
            labels = _relabelling(self.labelled[name], table.frame[names[name]]) if name in names else {}
            if folded(level) in labels:
                references[names[name]] = labels[folded(level)]
        return references


def _heads(table: Table) -> dict[str, list[str]]:
    return {name: list(map(label_of, column.tolist())) for name, column in table.frame.head(COMPARED_ROWS).items()}


def _mostly_agree(old: list[str], new: list[str]) -> bool:
    return 4 * sum(a == b for a, b in zip(old, new, strict=False)) >= 3 * min(len(old), len(new))


def _relabelling(before: pd.Series, after: pd.Series) -> dict[str, str]:
    """What each label has become, by its folded form. One that is gone has a successor if a new one took its rows."""
    old, new = (
        {folded(label_of(own)): own for own in c.dropna().unique()[:MOST_VALUES].tolist()} for c in (before, after)
    )
    labels = {key: label_of(new[key]) for key in old if key in new}
    if len(before) != len(after) or old.keys() <= new.keys():
        return labels
    successors = {key: after[(before == value).to_numpy()].dropna().unique().tolist() for key, value in old.items()}
    moved = {key: label_of(own[0]) for key, own in successors.items() if len(own) == 1}
    if len(set(moved.values())) == len(old):  # each label became another, as 0 and 1 become 1 and 2
        return moved
    return labels | {key: label for key, label in moved.items() if key not in new and folded(label) not in old}

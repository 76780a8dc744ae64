"""The Data page's choice of outcome, event and predictors."""

from itertools import combinations
from typing import Any

import streamlit as st

from logitcore.data.model import Model
from logitcore.data.outcome import choose_events, levels_of
from logitcore.data.spelling import label_of
from logitcore.data.table import Table, counted, quoted
from logitcore.display.escaping import markdown
from logitcore.edits import predictors_of
from pages.widgets import controls
from pages.widgets.controls import Slot
from pages.widgets.state import visit

MOST_LEVELS = 200
COUNT_ROLES = {
    "trials": "The outcome counts the events in each row, and this column counts all who were tested.",
    "failures": "The outcome counts the events in each row, and this column counts the others.",
    "frequency": "Each row has one outcome, and this column says how many individuals had that row.",
}


class ModelEditor:
    def __init__(self, table: Table, model: Model) -> None:
        self.table, self.model = table, model
        self.predictors, self.skipped = predictors_of(model, table)

    def change(self, **changes: Any) -> None:
        if visit().shown.table is self.table:  # other data may have arrived since this control was drawn
            visit().change_model(**changes)

    def slot(self, name: str) -> Slot:
        def save(value: Any) -> None:
            self.change(**{name: tuple(value) if isinstance(value, list) else value})

        return Slot(f"model.{name}", getattr(self.model, name), save)

    def basics(self) -> None:
        model = self.model
        controls.select("Outcome", _named(self.table.names), self.slot("outcome"))
        if not model.counts_events(self.table) and model.outcome not in self.table.problems:
            self._event()
        self._counts()
        free = [name for name in self.table.names if name not in model.taken]
        chosen = self.slot("predictors")._replace(value=self.predictors)
        controls.several("Predictors", _named(free), chosen, placeholder="None")
        if self.skipped:
            reasons = [f"{quoted(name)}: {why}." for name, why in list(self.skipped.items())[:8]]
            st.caption(markdown("Not chosen by default. " + " ".join(reasons)))
        controls.toggle("Intercept", self.slot("intercept"))

    def _event(self) -> None:
        column, slot = self.table.frame[self.model.outcome], self.slot("event")
        counts = column.value_counts()
        if not 0 < len(counts) <= MOST_LEVELS:
            return
        options = {
            label_of(level): f"{label_of(level)} ({counted(counts[level], 'row')})" for level in levels_of(column)
        }
        if len(options) > 2:
            controls.several("Values that count as 1", options, slot, placeholder="Choose one or more")
            return
        usual = label_of(choose_events(column, self.model.outcome, None, self.table.codes.get(self.model.outcome))[0])
        one = Slot("model.one event", (self.model.event or [usual])[0], lambda level: slot.save([level]))
        controls.select("Value that counts as 1", {usual: f"{usual} (0 rows)"} | options, one)

    def _counts(self) -> None:
        model = self.model
        numeric = [name for name in self.table.names if self.table.is_numeric(name) and name != model.outcome]
        if model.groups:
            controls.several("Columns of counts, one for each group", _named(numeric), self.slot("groups"))
            return
        options: dict[str | None, str] = {None: "None", **_named(numeric)}
        with st.grid(3, min_column_width=88, gap="xsmall"):
            for role, meaning in COUNT_ROLES.items():
                controls.select(role.capitalize(), options, self.slot(role), help=meaning)
        st.caption("If a row counts several individuals, choose its column of trials, of failures or of frequencies.")
        if model.trials:
            kinds = {None: "Automatic", False: "Counts", True: "Proportions"}
            controls.select("The outcome holds", kinds, self.slot("proportions"))

    def transforms(self) -> None:
        numeric = [name for name in self.predictors if self.table.is_numeric(name)]
        measured = [name for name in numeric if name not in self.model.categorical]
        controls.several("Treat as categories", _named(numeric), self.slot("categorical"))
        for name in self.predictors:
            if name not in measured and 0 < len(levels := levels_of(self.table.frame[name])) <= MOST_LEVELS:
                self._reference(name, list(map(label_of, levels)))
        for label, field in (("Take the log of", "logs"), ("Centre", "centre"), ("Add the square of", "squares")):
            controls.several(label, _named(measured), self.slot(field))
        pairs = {pair: " × ".join(pair) for pair in [*self.model.products, *combinations(self.predictors[:40], 2)]}
        controls.several("Add products", pairs, self.slot("products"))

    def _reference(self, name: str, levels: list[str]) -> None:
        def save(level: str) -> None:
            self.change(reference=self.model.reference | {name: level})

        slot = Slot(f"model.reference.{name}", self.model.reference.get(name), save)
        controls.select(markdown(f"Reference level of {name}"), _named(levels), slot)


def _named(names: list[str]) -> dict[Any, str]:
    return {name: name for name in names}

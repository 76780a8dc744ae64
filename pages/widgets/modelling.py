"""The Data page's choice of outcome, event and predictors."""

from itertools import combinations
from typing import Any

import streamlit as st

from logitcore.data.model import Model
from logitcore.data.outcome import choose_events, levels_of
from logitcore.data.source import Source
from logitcore.data.spelling import label_of
from logitcore.data.table import Table, counted, quoted
from logitcore.dataset import Draft, edited, predictors_of
from logitcore.display.escaping import markdown
from pages.widgets import controls
from pages.widgets.controls import Slot
from pages.widgets.state import visit

MOST_LEVELS = 200


class ModelEditor:
    def __init__(self, source: Source, table: Table, model: Model) -> None:
        self.source, self.table, self.model = source, table, model
        self.predictors, self.skipped = predictors_of(model, table)

    def change(self, **changes: Any) -> None:
        # Two controls can change before one run, so build on a change that is still waiting.
        waiting = visit().draft
        model = waiting.model if waiting and waiting.model and waiting.table is self.table else self.model
        visit().draft = Draft(self.source, edited(model, self.table, **changes), self.table)

    def slot(self, name: str) -> Slot:
        def save(value: Any) -> None:
            self.change(**{name: tuple(value) if isinstance(value, list) else value})

        return Slot(f"model.{name}", getattr(self.model, name), save)

    def basics(self) -> None:
        model = self.model
        controls.select("Outcome", _named(self.table.names), self.slot("outcome"))
        if not (model.trials or model.failures) and model.outcome not in self.table.problems:
            self._event()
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
        usual = label_of(choose_events(column, self.model.outcome, None)[0])
        one = Slot("model.one event", (self.model.event or [usual])[0], lambda level: slot.save([level]))
        controls.select("Value that counts as 1", {usual: f"{usual} (0 rows)"} | options, one)

    def counts(self) -> None:
        numeric = [name for name in self.table.names if self.table.is_numeric(name) and name != self.model.outcome]
        options: dict[str | None, str] = {None: "None", **_named(numeric)}
        if controls.select("Trials: the outcome is successes out of", options, self.slot("trials")):
            kinds = {None: "Automatic", False: "Counts", True: "Proportions"}
            controls.select("The outcome holds", kinds, self.slot("proportions"))
        controls.select("Failures: the outcome is successes, beside", options, self.slot("failures"))
        controls.select("Frequency: each row stands for this many", options, self.slot("frequency"))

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

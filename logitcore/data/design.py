"""A table coded for fitting. Counts stay counts: there is one row for each row of the table that is used."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from logitcore.data import limits
from logitcore.data.coding import Column, Variable, encode
from logitcore.data.events import Label
from logitcore.data.table import quoted
from logitcore.data.typed_values import Scale
from logitcore.model.arrays import Array
from logitcore.model.likelihood import Likelihood

# 0/1 rows; 0/1 rows that each stand for several individuals; successes out of trials.
type Form = Literal["individuals", "frequencies", "grouped"]


@dataclass(frozen=True, eq=False)
class Design:
    matrix: Array
    successes: Array
    trials: Array
    form: Form
    repeats: Array | None  # how often each row occurs, which `successes` and `trials` already include
    outcome: str
    event: Label | tuple[Label, ...]  # what counts as 1
    meaning: str  # what an event is, in words
    columns: tuple[Column, ...]
    variables: tuple[Variable, ...]
    table_rows: Array  # the row of the table behind each row here
    table_values: Mapping[str, Array]
    dropped: int  # rows of the table left out for a missing value
    skipped: Mapping[str, str]  # why each other column is not a predictor, if the default ones are used
    coding_notes: tuple[str, ...]

    @property
    def data(self) -> Likelihood:
        return Likelihood(self.matrix, self.successes, self.trials)

    @property
    def X(self) -> Array:
        """One row for each individual."""
        return self.expanded.X

    @property
    def y(self) -> Array:
        """Each individual's outcome, 0 or 1."""
        return self.expanded.y

    @cached_property
    def expanded(self) -> Likelihood:
        """Each row in turn as its events and then its non-events."""
        if not self.has_counts:
            return self.data
        remedy = "Use fit(design.matrix, design.successes, design.trials), which needs no row for each individual."
        limits.check(self.individuals * len(self.columns), limits.EXPANDED_CELLS, "cells in design.X", remedy)
        y = np.repeat(np.tile([1.0, 0.0], len(self.trials)), self.runs)
        return Likelihood(np.repeat(self.matrix, self.trials.astype(int), axis=0), y, np.ones(len(y)))

    @property
    def runs(self) -> Array:
        """The first row's events, its non-events, the second row's events, and so on."""
        return np.column_stack([self.successes, self.trials - self.successes]).astype(int).ravel()

    def locate(self, individual: int) -> tuple[int, int]:
        """The row and the outcome of an individual, counted from 0 as in `y`."""
        row, is_non_event = divmod(int(np.searchsorted(self.runs.cumsum(), individual, side="right")), 2)
        return row, 1 - is_non_event

    @cached_property
    def terms(self) -> list[str]:
        """The name of each column."""
        return [column.name for column in self.columns]

    @property
    def notes(self) -> list[str]:
        return [*(f"Left out {quoted(name)}: {why}." for name, why in self.skipped.items()), *self.coding_notes]

    @property
    def row_count(self) -> int:
        return len(self.matrix)

    @cached_property
    def individuals(self) -> int:
        return int(self.trials.sum())

    @property
    def has_counts(self) -> bool:
        return self.form != "individuals"

    @property
    def has_intercept(self) -> bool:
        return not self.columns[0].factors

    @property
    def term_columns(self) -> dict[str, list[int]]:
        """The columns that are tested together, for every term but the intercept."""
        terms: dict[str, list[int]] = {}
        for j, column in enumerate(self.columns):
            if column.factors:
                terms.setdefault(column.term, []).append(j)
        return terms

    def values(self, variable: Variable) -> Array:
        """Each row's value, before any logarithm or centring."""
        return self.table_values[variable.name][self.table_rows].astype(float)

    def is_indicator(self, variable: Variable) -> bool:
        """Whether it is a number that is only ever 0 or 1."""
        return not variable.levels and bool(np.isin(self.values(variable), (0, 1)).all())

    def typical(self, variable: Variable) -> float:
        """The commonest value of a category or an indicator, or else the mean, rounded as far as does not matter."""
        values = self.values(variable)
        if variable.levels or self.is_indicator(variable):
            return float(np.bincount(values.astype(int), self.trials).argmax())
        mean = np.average(values, weights=self.trials)
        spread = np.sqrt(np.average((values - mean) ** 2, weights=self.trials))
        roundings = (float(f"{mean:.{digits}g}") for digits in range(3, 18))
        return next(value for value in roundings if abs(value - mean) <= spread / 100)

    @cached_property
    def scales(self) -> dict[str, Scale]:
        """For each numeric predictor, what is needed to read a value typed for it."""
        scales = {}
        for variable in self.variables:
            if not variable.levels:
                values = self.values(variable)
                scales[variable.name] = Scale(variable.name, variable.writing, float(values.min()), float(values.max()))
        return scales

    def covers(self, values: Mapping[str, float]) -> bool:
        """Whether each value lies within the range of the data."""
        return all(self.values(own).min() <= values[own.name] <= self.values(own).max() for own in self.variables)

    def new_rows(self, values: Mapping[str, Array | float]) -> Array:
        """Rows of the matrix for other values of the variables."""
        arrays = np.broadcast_arrays(np.zeros(1), *values.values())
        return encode(self.columns, dict(zip(values, arrays[1:], strict=True)), np.arange(len(arrays[0])))

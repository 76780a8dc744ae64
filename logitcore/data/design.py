"""From a table and a model to X and y, with one 0/1 row for each individual."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from logitcore.data import limits
from logitcore.data.coding import Column, Variable, encode, plan_columns
from logitcore.data.outcome import Label, choose_events, levels_of, match_level, successes, whole_counts
from logitcore.data.roles import default_predictors
from logitcore.data.spelling import label_of
from logitcore.data.table import Table, counted, place, quoted
from logitcore.errors import InputError
from logitcore.model.arrays import Array, Mask


@dataclass(frozen=True, eq=False)
class Design:
    X: Array
    y: Array
    terms: list[str]  # the name of each column of X
    event: Label | tuple[Label, ...]  # what counts as 1
    dropped: int  # rows of the table left out for a missing value
    notes: list[str]
    meaning: str  # what y = 1 says, in words
    columns: tuple[Column, ...]
    variables: tuple[Variable, ...]
    rows: Array  # the row of the table behind each row of X
    table_values: Mapping[str, Array]

    @property
    def has_intercept(self) -> bool:
        return not self.columns[0].factors

    @property
    def switches(self) -> list[list[int]]:
        """The 0/1 columns of each term that is a category or an indicator."""
        terms: dict[str, list[int]] = {}
        for j, column in enumerate(self.columns):
            if len(column.factors) == 1 and ((self.X[:, j] == 0) | (self.X[:, j] == 1)).all():
                terms.setdefault(column.term, []).append(j)
        return list(terms.values())

    def values(self, variable: Variable) -> Array:
        """Each individual's value, before any logarithm or centring."""
        return self.table_values[variable.name][self.rows].astype(float)

    def typical(self, variable: Variable) -> float:
        """The mean of a number, or the commonest value of a category or a 0/1 column."""
        values = self.values(variable)
        discrete = variable.levels or ((values == 0) | (values == 1)).all()
        return float(np.bincount(values.astype(int)).argmax() if discrete else values.mean())

    def new_rows(self, values: Mapping[str, Array | float]) -> Array:
        """Rows of X for other values of the variables."""
        arrays = np.broadcast_arrays(np.zeros(1), *values.values())
        return encode(self.columns, dict(zip(values, arrays[1:], strict=True)), np.arange(len(arrays[0])))


def build_design(
    table: Table,
    outcome: str,
    predictors: Sequence[str] | None = None,
    *,
    event: object = None,
    categorical: Sequence[str] = (),
    intercept: bool = True,
    trials: str | None = None,
    frequency: str | None = None,
    failures: str | None = None,
    proportions: bool | None = None,
    reference: Mapping[str, object] | None = None,
    centre: Sequence[str] = (),
    squares: Sequence[str] = (),
    logs: Sequence[str] = (),
    products: Sequence[tuple[str, str]] = (),
) -> Design:
    """Code a table for `fit`. docs/python.md describes each option."""
    if not isinstance(table, Table):
        raise InputError("Give build_design a table from read_table.")
    outcome = table.find(outcome)
    trials, frequency, failures = (None if name is None else table.find(name) for name in (trials, frequency, failures))
    if trials and failures:
        raise InputError("Give a column of trials or a column of failures, not both.")
    taken = [name for name in (outcome, trials, frequency, failures) if name is not None]
    notes = []
    if predictors is None:
        predictors, skipped = default_predictors(table, taken, grouped=len(taken) > 1)
        notes = [f"Left out {quoted(name)}: {why}." for name, why in skipped.items()]
    predictors, categorical, centre, squares, logs = (
        _found(table, names) for names in (predictors, categorical, centre, squares, logs)
    )
    _check_roles(table, taken, predictors, categorical)
    limits.check(len(predictors), limits.MODEL_COLUMNS, "model columns", "Choose fewer predictors.")

    used = _complete_rows(table, [*taken, *predictors], notes)
    repeats = np.ones(used.sum()) if frequency is None else whole_counts(table, frequency, used)
    events: list[Label] = ["success"]
    meaning = f"a trial counts as {quoted(outcome)}"
    if trials:
        size = whole_counts(table, trials, used)
        ones, proportions = successes(table, outcome, used, size, proportions)
        notes.append(f"Read {quoted(outcome)} as {'proportions' if proportions else 'counts'} of {quoted(trials)}.")
    elif failures:
        ones = whole_counts(table, outcome, used)
        size = ones + whole_counts(table, failures, used)
        notes.append(f"Read {quoted(outcome)} as counts of successes, and {quoted(failures)} as counts of failures.")
    else:
        events = choose_events(table.frame[outcome], outcome, event)
        size, ones = np.ones(len(repeats)), table.frame[outcome].isin(events).to_numpy()[used].astype(float)
        meaning = f"{outcome} is {' or '.join(map(label_of, events))}"
    with np.errstate(over="ignore"):
        limits.check_rows(total := float(size @ repeats))
    if not total:
        raise InputError("Every count is 0, so there is nobody to fit.")
    rows = np.repeat(np.flatnonzero(used), (size * repeats).astype(int))
    if len(taken) > 1:
        notes.append(f"Expanded {counted(len(size), 'row')} of counts to {counted(len(rows), 'row')} of 0 or 1.")

    references = {table.find(name): level for name, level in (reference or {}).items()}
    variables, values = {}, {}
    for name in predictors:
        if name in categorical or not table.is_numeric(name):
            variables[name], values[name] = _category(table.frame[name], name, rows, references.get(name), notes)
        else:
            values[name] = table.frame[name].to_numpy()
            variables[name] = _measurement(table, name, rows, name in logs, name in centre, notes)
    for name in [*centre, *squares, *logs]:
        if name not in variables or variables[name].levels:
            raise InputError(f"Only a numeric predictor can be centred, squared or logged. {quoted(name)} is not one.")
    pairs = [(name, name) for name in squares] + [(table.find(a), table.find(b)) for a, b in products]
    if stray := [name for pair in pairs for name in pair if name not in variables]:
        raise InputError(f"{quoted(stray[0])} is in a product, so it must be a predictor too.")
    terms = [tuple(variables[name] for name in term) for term in [*zip(predictors), *dict.fromkeys(pairs)]]
    columns = plan_columns(terms, bool(intercept))
    limits.check(total * len(columns), limits.DESIGN_CELLS, "cells in the design", "Use fewer rows or predictors.")

    runs = (np.column_stack([ones, size - ones]) * repeats[:, None]).astype(int).ravel()
    return Design(
        X=encode(columns, values, rows),
        y=np.repeat(np.tile([1.0, 0.0], len(size)), runs),
        terms=[column.name for column in columns],
        event=events[0] if len(events) == 1 else tuple(events),
        dropped=int((~used).sum()),
        notes=notes,
        meaning=meaning,
        columns=columns,
        variables=tuple(variables.values()),
        rows=rows,
        table_values=values,
    )


def _found(table: Table, names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(map(table.find, [names] if isinstance(names, str) else names)))


def _check_roles(table: Table, taken: list[str], predictors: Sequence[str], categorical: Sequence[str]) -> None:
    names = [*taken, *predictors]
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"{quoted(name)} can be only one of the outcome, the counts and a predictor.")
        if name in table.problems and name not in categorical:
            raise InputError(table.problems[name])


def _complete_rows(table: Table, names: list[str], notes: list[str]) -> Mask:
    used = np.ones(len(table.frame), dtype=bool)
    gaps = []
    for name in names:
        absent = table.frame[name].isna().to_numpy()
        if absent.any():
            used &= ~absent
            gaps.append(f"{absent.sum():,} in {quoted(name)}")
    if not used.any():
        raise InputError(f"No row has every value that the model needs. Missing values: {', '.join(gaps)}.")
    if gaps:
        notes.append(f"Dropped {counted(int((~used).sum()), 'row')} with a missing value: {', '.join(gaps)}.")
    return used


def _category(column: pd.Series, name: str, rows: Array, reference: object, notes: list[str]) -> tuple[Variable, Array]:
    levels = levels_of(column.iloc[rows].drop_duplicates())
    if reference is not None:
        levels.insert(0, levels.pop(levels.index(match_level(reference, levels, name))))
    if len(levels) == 1:
        notes.append(f"{quoted(name)} has one level in the rows used, so there is nothing to compare it with.")
    return Variable(name, tuple(map(label_of, levels))), pd.Index(levels).get_indexer(column).astype(np.int32)


def _measurement(table: Table, name: str, rows: Array, log: bool, centre: bool, notes: list[str]) -> Variable:
    variable = Variable(name, log=log)
    if not (log or centre):
        return variable
    values = table.frame[name].to_numpy(dtype=float)[rows]
    if log and values.min() <= 0:
        where = place(rows[values.argmin()], table.lines)
        raise InputError(f"{where} of column {quoted(name)} has {values.min():g}, which has no logarithm.")
    if not centre:
        return variable
    mean = float(variable.numbers(values).mean())
    notes.append(f"Centred {quoted(variable.label)} by subtracting its mean, {mean:.8g}.")
    return replace(variable, centre=mean)

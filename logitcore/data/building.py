"""From a table and a model to a design."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from logitcore.data import limits
from logitcore.data.coding import Variable, encode, plan_columns
from logitcore.data.design import Design, Form
from logitcore.data.events import Label
from logitcore.data.guessing import guess_roles
from logitcore.data.outcome import choose_events, levels_of, match_level, successes, whole_counts
from logitcore.data.roles import default_predictors, worked_out
from logitcore.data.spelling import label_of
from logitcore.data.stacking import stack
from logitcore.data.table import Table, counted, listed, place, quoted
from logitcore.errors import InputError
from logitcore.model.arrays import Array, Mask
from logitcore.model.checks import MOST_TRIALS


def build_design(
    table: Table,
    outcome: str | None = None,
    predictors: Sequence[str] | None = None,
    *,
    event: object = None,
    categorical: Sequence[str] = (),
    intercept: bool = True,
    trials: str | None = None,
    frequency: str | None = None,
    failures: str | None = None,
    groups: Sequence[str] = (),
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
    if outcome is None:
        given = {
            "event": event,
            "trials": trials,
            "failures": failures,
            "frequency": frequency,
            "groups": groups or None,
        }
        given |= {"reference": reference, "predictors": None if predictors is None else _found(table, predictors)}
        roles = guess_roles(table, {role: value for role, value in given.items() if value is not None})
        event, trials, failures, frequency, reference = map(
            roles.get, ("event", "trials", "failures", "frequency", "reference")
        )
        outcome, groups = roles["outcome"], roles.get("groups", ())
    outcome, groups = table.find(outcome), _found(table, groups)
    trials, frequency, failures = (table.find(name) if name else None for name in (trials, frequency, failures))
    if trials and failures:
        raise InputError("Give a column of trials or a column of failures, not both.")
    if groups and (trials or failures or frequency):
        raise InputError("The columns of the groups already hold the counts, so give no other column of counts.")
    taken = [name for name in (outcome, trials, failures, frequency, *groups) if name is not None]
    notes: list[str] = []
    skipped: dict[str, str] = {}
    if predictors is None:
        predictors, skipped = default_predictors(table, taken, grouped=len(taken) > 1)
    predictors, categorical, centre, squares, logs = (
        _found(table, names) for names in (predictors, categorical, centre, squares, logs)
    )
    _check_roles(table, taken, predictors, categorical)
    limits.check(len(predictors), limits.MODEL_COLUMNS, "model columns", "Choose fewer predictors.")
    if trials or failures:
        for name in worked_out(table, taken, predictors):
            notes.append(f"{quoted(name)} is worked out from the counts, so as a predictor it gives the outcome away.")
    references = {table.find(name): level for name, level in (reference or {}).items()}
    if groups:
        table, outcome, group, frequency = stack(table, outcome, groups, predictors)
        taken, predictors = [outcome, frequency], [group, *predictors]
        notes.append(f"Read each of {listed(groups)} as the counts of one group.")

    used = _complete_rows(table, [*taken, *predictors], notes)
    is_out_of = outcome in table.out_of and event is None and not (trials or failures)
    form: Form = "grouped" if trials or failures or is_out_of else "frequencies" if frequency else "individuals"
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
    elif is_out_of:
        size = table.out_of[outcome][used]
        ones = np.rint(table.frame[outcome].to_numpy()[used] * size)
        notes.append(f"Read {quoted(outcome)} as counts of successes out of trials.")
    else:
        events = choose_events(table.frame[outcome], outcome, event, table.codes.get(outcome))
        size, ones = np.ones(used.sum()), table.frame[outcome].isin(events).to_numpy()[used].astype(float)
        meaning = f"{outcome} is {' or '.join(map(label_of, events))}"
    rows, repeats = np.flatnonzero(used), None
    if frequency:
        repeats = whole_counts(table, frequency, used)
        with np.errstate(over="ignore"):
            ones, size = ones * repeats, size * repeats
    if form != "individuals":
        occupied = _occupied(size, notes)
        rows, ones, size = rows[occupied], ones[occupied], size[occupied]
        repeats = None if repeats is None else repeats[occupied]

    variables, values = {}, {}
    for name in predictors:
        if name in categorical or not table.is_numeric(name):
            variables[name], values[name] = _category(table, name, rows, references.get(name), notes)
        else:
            values[name] = table.frame[name].to_numpy()
            variables[name] = _measurement(table, name, rows, size, name in logs, name in centre, notes)
    for name in [*centre, *squares, *logs]:
        if name not in variables or variables[name].levels:
            raise InputError(f"Only a numeric predictor can be centred, squared or logged. {quoted(name)} is not one.")
    pairs = [(name, name) for name in squares] + [(table.find(a), table.find(b)) for a, b in products]
    if stray := [name for pair in pairs for name in pair if name not in variables]:
        raise InputError(f"{quoted(stray[0])} is in a product, so it must be a predictor too.")
    terms = [tuple(variables[name] for name in term) for term in [*zip(predictors), *dict.fromkeys(pairs)]]
    columns = plan_columns(terms, bool(intercept))
    limits.check(len(rows) * len(columns), limits.DESIGN_CELLS, "cells in the design", "Use fewer rows or predictors.")

    return Design(
        matrix=encode(columns, values, rows),
        successes=ones,
        trials=size,
        form=form,
        repeats=repeats,
        outcome=outcome,
        event=events[0] if len(events) == 1 else tuple(events),
        meaning=meaning,
        columns=columns,
        variables=tuple(variables.values()),
        table_rows=rows,
        table_values=values,
        dropped=int((~used).sum()),
        skipped=skipped,
        coding_notes=tuple(notes),
    )


def _occupied(trials: Array, notes: list[str]) -> Mask:
    """The rows of counts that stand for anybody."""
    with np.errstate(over="ignore"):
        total = float(trials.sum())
    limits.check(total, MOST_TRIALS, "individuals, beyond which counts are not exact", "Check the counts.")
    if not total:
        raise InputError("Every count is 0, so there is nobody to fit.")
    occupied = trials > 0
    if empty := int((~occupied).sum()):
        notes.append(f"Left out {counted(empty, 'row')} with a count of 0.")
    notes.append(f"The counts add up to {counted(int(total), 'individual')}.")
    return occupied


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


def _category(table: Table, name: str, rows: Array, reference: object, notes: list[str]) -> tuple[Variable, Array]:
    column = table.frame[name]
    levels = levels_of(column.iloc[rows].drop_duplicates())
    if reference is not None:
        level = match_level(reference, levels_of(column), name, table.codes.get(name))
        if level not in levels:
            notes.append(f"No row in use has {quoted(label_of(level))} in {quoted(name)}, so it is not the reference.")
        levels.sort(key=lambda own: own != level)
    if len(levels) == 1:
        notes.append(f"{quoted(name)} has one level in the rows used, so there is nothing to compare it with.")
    return Variable(name, tuple(map(label_of, levels))), pd.Index(levels).get_indexer(column).astype(np.int32)


def _measurement(
    table: Table, name: str, rows: Array, trials: Array, log: bool, centre: bool, notes: list[str]
) -> Variable:
    variable = Variable(name, log=log, writing=table.writing[name])
    if not (log or centre):
        return variable
    values = table.frame[name].to_numpy(dtype=float)[rows]
    if log and values.min() <= 0:
        where = place(rows[values.argmin()], table.lines)
        raise InputError(f"{where} of column {quoted(name)} has {values.min():g}, which has no logarithm.")
    if not centre:
        return variable
    mean = float(np.average(variable.numbers(values), weights=trials))
    notes.append(f"Centred {quoted(variable.label)} by subtracting its mean, {mean:.8g}.")
    return replace(variable, centre=mean)

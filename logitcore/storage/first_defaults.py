"""Format 1 left the sheet, the event and the predictors to defaults, which have since changed. This writes them out.

The old choice stays wherever it gave a sound fit. It does not where it fitted a hidden sheet, a column worked out from
the counts, or the few rows that have a remark.
"""

import re
from dataclasses import replace

from msgspec import structs

from logitcore.data.events import conventional_event
from logitcore.data.model import Model
from logitcore.data.outcome import levels_of
from logitcore.data.roles import HOLDS_DATES, MOSTLY_EMPTY, default_predictors
from logitcore.data.source import Source
from logitcore.data.spelling import label_of
from logitcore.data.table import Table
from logitcore.errors import InputError

_DATE = re.compile(r"(.*[ _.-])?(date|datum|dob)([ _.-].*)?", re.IGNORECASE)
_MOST_SHEETS = 10
_FEW_ROWS = 10


def with_first_defaults(source: Source, model: Model) -> tuple[Source, Model]:
    """Unchanged if the data cannot be read, which is then reported when they are opened."""
    try:
        table = _sheet_of(source, model)
        source = _reading(source, sheet=table.sheet)
        if labelled := _read_as_labels(table, model):
            source = _reading(source, as_text=tuple(dict.fromkeys([*source.options.as_text, *labelled])))
            table = source.read()
        renamed = model.renamed(table)
        pinned = structs.replace(renamed, event=_event(table, renamed), predictors=_predictors(table, renamed))
    except InputError:
        return source, model
    return source, pinned.resolved(table)


def _reading(source: Source, **changes: object) -> Source:
    return replace(source, options=structs.replace(source.options, **changes))


def _sheet_of(source: Source, model: Model) -> Table:
    """Today's choice of sheet if it has the model's columns, and otherwise the first that has."""
    table = source.read()
    if source.options.sheet is None and not _has_columns(table, model):
        for sheet in table.sheets[:_MOST_SHEETS]:
            try:
                other = _reading(source, sheet=sheet).read()
            except InputError:
                continue
            if _has_columns(other, model):
                return other
    return table


def _has_columns(table: Table, model: Model) -> bool:
    renamed = model.renamed(table)
    return {*renamed.taken, *(renamed.predictors or ())} <= set(table.names)


def _read_as_labels(table: Table, model: Model) -> list[str]:
    """Stata's labels were text, in sorted order, in any column where most rows had one."""
    names = []
    for name, codes in table.codes.items():
        column = table.frame[name]
        is_text = not table.is_numeric(name) or 2 * column.isin(map(float, codes.values())).sum() > column.count()
        if is_text or name in model.categorical:
            names.append(name)
    return names


def _event(table: Table, model: Model) -> tuple[str, ...] | None:
    levels = levels_of(table.frame[table.find(model.outcome)])
    if model.event is not None or len(levels) != 2 or model.counts_events(table):
        return model.event
    return (label_of(conventional_event(levels)),)


def _predictors(table: Table, model: Model) -> tuple[str, ...]:
    if model.predictors is not None:
        return model.predictors
    chosen, skipped = default_predictors(table, model.taken, grouped=len(model.taken) > 1)
    coded = {*model.categorical, *model.centre, *model.squares, *model.logs, *sum(model.products, ())}
    return tuple(
        name
        for name in table.names
        if name in chosen or (name in skipped and (name in coded or _was_predictor(table, name, skipped[name])))
    )


def _was_predictor(table: Table, name: str, reason: str) -> bool:
    column, is_numeric = table.frame[name], table.is_numeric(name)
    if reason == HOLDS_DATES:
        return is_numeric and column.nunique() > 1 and not (_DATE.fullmatch(name) and column.min() > 20_000)
    if reason != MOSTLY_EMPTY or column.count() < _FEW_ROWS:
        return False
    present, distinct = column.count(), column.nunique()
    return bool(distinct > 1 and (is_numeric or (distinct < present and (distinct <= 50 or 2 * distinct <= present))))

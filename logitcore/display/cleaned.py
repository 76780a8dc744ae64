"""The cleaned table that exported code reads: the rows and columns in use, under the table's own names."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from logitcore.data.design import Design
from logitcore.data.given.algebra import NUMBER
from logitcore.data.spelling import label_of
from logitcore.data.stacking import stack
from logitcore.dataset import Dataset
from logitcore.display import escaping
from logitcore.display.exports import SIZED_ROWS, arrays_csv

FILE = "logit_lab_table.csv"
LONGEST = 100  # characters of a name or a label
# However they are quoted, these mean something else in a formula of R or of statsmodels, or hide its functions.
_TAKEN = re.compile(r"\.|\.\.[.\d]+|\((?:weights|offset|Intercept)\)|Intercept|[IQ]|np")


@dataclass(frozen=True, eq=False)
class Cleaned:
    design: Design
    outcome: str  # this, like every name and label here, is as the file has it
    trials: str | None
    failures: str | None
    frequency: str | None
    is_share: bool  # whether the outcome is a share of the trials
    events: list[str]  # the labels of the outcome that count as 1, unless it holds numbers
    outcome_codes: Any  # each row's position among the outcome's labels
    predictors: dict[str, str]  # by the table's own name
    labels: dict[str, list[str]]  # of each column that holds labels, the reference level first
    changes: dict[str, str]  # each name or label that could not stay as it was

    @property
    def names(self) -> list[str]:
        counts = filter(None, (self.trials, self.failures, self.frequency))
        return [self.outcome, *counts, *self.predictors.values()]

    def renamed(self, plain: Callable[[str], str]) -> Cleaned:
        names = dict(zip(self.names, _usable(self.names, plain, {}), strict=True))
        return replace(
            self,
            outcome=names[self.outcome],
            trials=names.get(self.trials or ""),
            failures=names.get(self.failures or ""),
            frequency=names.get(self.frequency or ""),
            predictors={own: names[name] for own, name in self.predictors.items()},
            labels={names[name]: labels for name, labels in self.labels.items()},
        )

    def csv(self, rows: slice = slice(None)) -> bytes:
        """It has no mark of its encoding, which R could take for part of the first name."""
        design = self.design
        repeats = 1.0 if design.repeats is None else design.repeats[rows]
        y, n = design.successes[rows] / repeats, design.trials[rows] / repeats
        outcome = self.outcome_codes[rows] if self.events else y / n if self.is_share else y
        counts = [
            values for name, values in ((self.trials, n), (self.failures, n - y), (self.frequency, repeats)) if name
        ]
        used = design.table_rows[rows]
        is_whole = len(used) == len(next(iter(design.table_values.values()), ()))  # then no copy is needed
        predictors = [design.table_values[name][slice(None) if is_whole else used] for name in self.predictors]
        columns = [
            pa.DictionaryArray.from_arrays(values, self.labels[name])
            if name in self.labels
            else np.asarray(values, float)
            for name, values in zip(self.names, [outcome, *counts, *predictors], strict=True)
        ]
        return arrays_csv(self.names, columns)

    @property
    def size(self) -> int:
        """About how many bytes the file has."""
        step = 1 + self.design.row_count // SIZED_ROWS
        return step * len(self.csv(slice(None, None, step)).partition(b"\n")[2])


def cleaned(dataset: Dataset) -> Cleaned:
    return dataset.study.remember("cleaned", None, lambda: _cleaned(dataset))


def _cleaned(dataset: Dataset) -> Cleaned:
    design, table, model = dataset.study.design, dataset.table, dataset.setup.model
    assert model is not None
    trials, failures, frequency = model.trials, model.failures, model.frequency
    variables = [variable.name for variable in design.variables]
    if model.groups:
        table, _, _, frequency = stack(table, model.outcome, list(model.groups), variables[1:])
    own = [design.outcome, *filter(None, (trials, failures, frequency)), *variables]
    changes: dict[str, str] = {}
    names = dict(zip(own, _usable(own, _plain_name, changes), strict=True))
    outcome, trials, failures, frequency = (
        names.get(role or "") for role in (design.outcome, trials, failures, frequency)
    )
    if design.form == "grouped" and not (trials or failures):  # each cell was written like 6/59
        trials = _unused("trials", set(names.values()))

    labels = {names[own.name]: _usable(own.levels, _plain, changes) for own in design.variables if own.levels}
    events, codes = [], None
    if design.form != "grouped":
        codes, values = pd.factorize(table.frame[design.outcome].iloc[design.table_rows])
        wanted = [label_of(own) for own in (design.event if isinstance(design.event, tuple) else [design.event])]
        present = [label_of(value) for value in values.tolist()]
        if wanted != ["1"] or not set(present) <= {"0", "1"}:
            every = list(dict.fromkeys([*present, *wanted]))
            written = labels[names[design.outcome]] = _usable(every, _plain, changes)
            events, codes = [written[every.index(own)] for own in wanted], codes.astype(np.int32)
    predictors = {name: names[name] for name in variables}
    is_share = bool(model.trials and model.proportions)
    return Cleaned(
        design,
        outcome or "",
        trials,
        failures,
        frequency,
        is_share,
        events,
        codes if events else None,
        predictors,
        labels,
        changes,
    )


def _usable(texts: Iterable[str], made_plain: Callable[[str], str], changes: dict[str, str]) -> list[str]:
    """Each stays as it is if it can. Those that change stay different from all the others."""
    wanted = {text: made_plain(text) for text in texts}
    taken = {text for text, plain in wanted.items() if plain == text}
    for text, plain in wanted.items():
        if plain != text:
            changes[text] = wanted[text] = _unused(plain, taken)
            taken.add(wanted[text])
    return list(wanted.values())


def _plain_name(text: str) -> str:
    plain = _plain(text)
    return plain + "_" if _TAKEN.fullmatch(plain) else plain


def _plain(text: str) -> str:
    plain = escaping.printable(text[:LONGEST]) or "blank"
    return plain if re.fullmatch(f"-?{NUMBER}", plain) else escaping.csv_cell(plain)


def _unused(text: str, taken: set[str]) -> str:
    return text if text not in taken else next(f"{text}_{k}" for k in count(2) if f"{text}_{k}" not in taken)

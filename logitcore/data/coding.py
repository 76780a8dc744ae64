"""A frozen record of how variables become columns of X, used for the data and again for new rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod

import numpy as np

from logitcore.data import limits
from logitcore.data.spelling import Writing
from logitcore.data.table import quoted
from logitcore.errors import InputError
from logitcore.model.arrays import Array

INTERCEPT = "Intercept"


@dataclass(frozen=True)
class Variable:
    """A predictor. Its values are numbers or, if it has levels, positions among them."""

    name: str
    levels: tuple[str, ...] = ()  # the reference level first
    log: bool = False
    centre: float | None = None  # subtracted after the logarithm
    writing: Writing = field(default_factory=Writing)

    @property
    def label(self) -> str:
        label = f"log({self.name})" if self.log else self.name
        return label if self.centre is None else f"{label} centred"

    def numbers(self, values: Array) -> Array:
        if self.log and (values <= 0).any():
            raise InputError(f"{quoted(self.name)} must be above 0, because the model uses its logarithm.")
        return (np.log(values) if self.log else values) - (self.centre or 0.0)

    def slopes(self, values: Array) -> Array:
        """The derivative of `numbers`."""
        return 1 / values if self.log else np.ones(len(values))


type Factor = tuple[Variable, int | None]  # a numeric variable, or the indicator of one level


@dataclass(frozen=True)
class Column:
    """A column of X: the product of its factors, so the intercept has none."""

    name: str
    term: str  # the columns of one term are tested together
    factors: tuple[Factor, ...] = ()


def plan_columns(terms: Sequence[tuple[Variable, ...]], intercept: bool) -> tuple[Column, ...]:
    """Without an intercept the first category keeps all its levels, as in R, so no group is pinned to pi = 1/2."""
    full = None if intercept else next((term for term in terms if len(term) == 1 and term[0].levels), None)
    choices = [[_factors(variable, term is full) for variable in term] for term in terms]
    widest = max(terms, key=lambda term: prod(len(variable.levels) or 1 for variable in term), default=())
    levels = [f" {quoted(v.name)} has {len(v.levels):,} levels." for v in widest if len(v.levels) > 10]
    count = intercept + sum(prod(map(len, choice)) for choice in choices)
    limits.check(count, limits.MODEL_COLUMNS, "model columns", "Choose fewer predictors." + "".join(levels))
    if not count:
        raise InputError("The model has no columns. Choose a predictor, or switch the intercept on.")
    columns = [Column(INTERCEPT, INTERCEPT)] if intercept else []
    for term, choice in zip(terms, choices, strict=True):
        title = _joined([variable.label for variable in term])
        if title == INTERCEPT:
            title += "′"
        for factors in product(*choice):
            parts = [v.label if level is None else f"{v.name} = {v.levels[level]}" for v, level in factors]
            name = _joined(parts)
            while any(column.name == name for column in columns):
                name += "′"
            columns.append(Column(name, title, factors))
    return tuple(columns)


def encode(columns: Sequence[Column], values: Mapping[str, Array], rows: Array) -> Array:
    """The design matrix of the given `rows` of `values`."""
    X = np.empty((len(rows), len(columns)), order="F")
    for out, column in zip(X.T, columns, strict=True):
        with np.errstate(over="ignore", invalid="ignore"):
            out[:] = product_of(column.factors, values, rows)
        if not np.abs(out).max() < 1e100:
            raise InputError(f"{quoted(column.name)} has values beyond 1e100. Use larger units.")
    return X


def product_of(factors: Sequence[Factor], values: Mapping[str, Array], rows: Array) -> Array:
    result = np.ones(len(rows))
    for variable, level in factors:
        own = values[variable.name][rows]
        result *= variable.numbers(own.astype(float, copy=False)) if level is None else own == level
    return result


def _factors(variable: Variable, every_level: bool) -> list[Factor]:
    if not variable.levels:
        return [(variable, None)]
    first = 0 if every_level else 1
    return [(variable, level) for level in range(first, len(variable.levels))]


def _joined(parts: list[str]) -> str:
    if len(parts) == 2 and parts[0] == parts[1]:
        return f"({parts[0]})²" if " " in parts[0] else f"{parts[0]}²"
    return " × ".join(parts)

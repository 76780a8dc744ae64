"""Marginal effects: how much the probability moves with a predictor, on average over the individuals."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from logitcore.data.coding import Factor, Variable, product_of
from logitcore.data.design import Design
from logitcore.interruption import checkpoint
from logitcore.model.arrays import Array
from logitcore.model.estimate import Estimate
from logitcore.model.rows import logistic, row_weight


class Curve(NamedTuple):
    """How a model turns η into a probability, and the slope of that."""

    height: Callable[[Array], Array]
    slope: Callable[[Array], Array]


LOGISTIC = Curve(logistic, lambda eta: row_weight(np.ones(len(eta)), logistic(eta), logistic(-eta)))
STRAIGHT = Curve(lambda eta: eta, np.ones_like)


class Effect(NamedTuple):
    variable: Variable
    level: int | None  # the value that everyone is moved to, from 0; None for a slope
    size: float  # NaN where the columns that would show it are redundant, or there is no estimate


def marginal_effects(design: Design, estimate: Estimate | None, curve: Curve = LOGISTIC) -> list[Effect]:
    """A number gets the mean derivative. An indicator or a category gets the mean change from its first value."""
    if estimate is None:
        return [Effect(own, level, np.nan) for own in design.variables for level in [*_levels(design, own)] or [None]]

    eta, coef = estimate.eta(design.matrix), estimate.coef
    slope = curve.slope(eta)
    effects = []

    def add(part: _Part, level: int | None, changes: Array) -> None:
        checkpoint()
        size = float(np.average(changes, weights=design.trials)) if part.is_estimated(level) else np.nan
        effects.append(Effect(part.variable, level, size))

    for variable in design.variables:
        part = _Part(design, coef, variable)
        if levels := _levels(design, variable):
            others = eta - part.observed()
            first = curve.height(others + part.at(0))
            for level in levels:
                add(part, level, curve.height(others + part.at(level)) - first)
        else:
            add(part, None, slope * part.derivative())
    return effects


def _levels(design: Design, variable: Variable) -> range:
    """The values after the first, for a predictor that has only a few."""
    return range(1, 2 if design.is_indicator(variable) else len(variable.levels))


class _Part:
    """The part of η that one predictor enters: its own columns, and every square and product made from it."""

    def __init__(self, design: Design, coef: Array, variable: Variable) -> None:
        self.design, self.variable = design, variable
        self.columns = {
            j: (coef[j], column.factors)
            for j, column in enumerate(design.columns)
            if np.isfinite(coef[j]) and any(own == variable for own, _ in column.factors)
        }

    def is_estimated(self, level: int | None) -> bool:
        """Whether any column is left to tell this level from the first, or this number's values apart."""
        wanted = {(self.variable, level), (self.variable, 0)} if self.variable.levels else {(self.variable, None)}
        return any(wanted.intersection(factors) for _, factors in self.columns.values())

    def observed(self) -> Array:
        return self._sum(coef * self.design.matrix[:, j] for j, (coef, _) in self.columns.items())

    def at(self, value: int) -> Array:
        """With the predictor set to one value for everyone."""
        terms = []
        for coef, factors in self.columns.values():
            own = [factor for factor in factors if factor[0] == self.variable]
            if size := product_of(own, {self.variable.name: np.array([value])}, np.array([0]))[0]:
                terms.append(coef * size * self._product([factor for factor in factors if factor not in own]))
        return self._sum(terms)

    def derivative(self) -> Array:
        """By the product rule, and then the chain rule for a logarithm."""
        outer = self._sum(
            coef * self._product([*factors[:k], *factors[k + 1 :]])
            for coef, factors in self.columns.values()
            for k, (own, _) in enumerate(factors)
            if own == self.variable
        )
        return outer * self.variable.slopes(self.design.values(self.variable))

    def _product(self, factors: list[Factor]) -> Array:
        return product_of(factors, self.design.table_values, self.design.table_rows)

    def _sum(self, terms: Iterable[Array]) -> Array:
        return sum(terms, np.zeros(self.design.row_count))

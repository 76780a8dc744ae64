"""Marginal effects: how much the probability moves with a predictor, with standard errors by the delta method.

An effect is a function of β. With g for its gradient and V for the covariance of the estimate, its variance is g'Vg.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import prod
from typing import NamedTuple

import numpy as np
from scipy.special import logit, ndtr, ndtri

from logitcore.data.coding import Factor, Variable, product_of
from logitcore.data.design import Design
from logitcore.interruption import checkpoint
from logitcore.model import probit
from logitcore.model.arrays import Array
from logitcore.model.estimate import Estimate
from logitcore.model.inference import IN_SPAN, critical_z, predict, wald
from logitcore.model.numerics.blocks import spans
from logitcore.model.numerics.threads import climbing
from logitcore.model.rows import logistic

# Values that everyone is given, by predictor. A category's is a position among its levels, or a share for each.
type Setting = Mapping[str, float | Array]


class Curve(NamedTuple):
    """How a model turns η into a probability, the first two derivatives of that, and the way back."""

    height: Callable[[Array], Array]
    slope: Callable[[Array], Array]
    bend: Callable[[Array], Array]
    link: Callable[[float], float]


def _logistic_slope(eta: Array) -> Array:
    return logistic(eta) * logistic(-eta)


LOGISTIC = Curve(logistic, _logistic_slope, lambda eta: -np.tanh(eta / 2) * _logistic_slope(eta), logit)
NORMAL = Curve(ndtr, probit.density, lambda eta: -eta * probit.density(eta), ndtri)
STRAIGHT = Curve(lambda eta: eta, np.ones_like, np.zeros_like, float)


class Effect(NamedTuple):
    variable: Variable
    level: int | None  # the value that everyone is moved to, from 0; None for a slope
    size: float  # NaN where the columns that would show it are redundant, or there is no estimate

    @property
    def label(self) -> str:
        name, levels = self.variable.name, self.variable.levels
        if self.level is None:
            return f"{name}, which has only one level" if levels else f"{name}, per unit"
        return f"{name}, from {levels[0]} to {levels[self.level]}" if levels else f"{name}, from 0 to 1"


class Margin(NamedTuple):
    effect: float
    std_err: float
    z: float
    p: float
    low: float
    high: float


class Margins(NamedTuple):
    effects: list[Effect]
    std_err: Array
    gradients: Array  # a row for each effect

    @property
    def sizes(self) -> Array:
        return np.array([effect.size for effect in self.effects])

    @property
    def known(self) -> list[int]:
        """The positions of those that have a value."""
        return list(np.flatnonzero(np.isfinite(self.sizes)).tolist())

    def tested(self, level: float = 0.95) -> list[Margin]:
        with np.errstate(invalid="ignore", divide="ignore"):  # far out in a tail, an effect and its error are both 0
            columns = self.sizes, self.std_err, *wald(self.sizes, self.std_err, level)
        return [Margin(*row) for row in np.column_stack(columns).tolist()]

    def by_name[T](self, values: Sequence[T]) -> dict[str, T | dict[str, T]]:
        """One value for each effect, by the predictor's name and, for a category, by level."""
        found: dict[str, T | dict[str, T]] = {}
        for variable in dict.fromkeys(effect.variable for effect in self.effects):
            own = {at.level: value for at, value in zip(self.effects, values, strict=True) if at.variable == variable}
            by_level = {variable.levels[level]: value for level, value in own.items() if variable.levels and level}
            found[variable.name] = by_level if variable.levels else own.popitem()[1]
        return found


def probabilities(estimate: Estimate, curve: Curve, rows: Array) -> tuple[Array, Array, Array]:
    """π and its 95% interval, on any curve. NaN for a row that the data do not determine."""
    Z = estimate.basis.apply(rows)
    eta = np.where(np.isnan(predict(estimate, rows)[0]), np.nan, Z @ estimate.gamma)
    reach = critical_z(0.95) * np.hypot.reduce(Z @ estimate.root, axis=1, initial=0.0)
    return curve.height(eta), curve.height(eta - reach), curve.height(eta + reach)


def marginal_effects(design: Design, estimate: Estimate | None, curve: Curve = LOGISTIC) -> list[Effect]:
    return margins(design, estimate, curve).effects


def margins(design: Design, estimate: Estimate | None, curve: Curve = LOGISTIC, at: Setting | None = None) -> Margins:
    """A number gets the mean derivative. An indicator or a category gets the mean change from its first value.

    The mean is over the individuals, each with the values in `at` and otherwise with their own.
    """
    parts = [_Part(design, variable) for variable in design.variables]
    wanted = [(part, level) for part in parts for level in part.levels or [None]]
    sizes, std_err = np.full((2, len(wanted)), np.nan)
    totals = np.zeros((len(wanted), 1 + len(design.columns)))
    gradients = totals[:, 1:]
    if estimate is not None and wanted:
        coef = estimate.coef
        with climbing(design.matrix):
            for people in _in_blocks(design, estimate, curve, at or {}):
                totals += [total for part in parts for total in part.totals(people, np.nan_to_num(coef))]
        known = np.array([part.is_estimated(level, coef) for part, level in wanted])
        if at:
            known &= ~needs_a_lost_product(design, estimate, gradients)
        sizes[known] = totals[known, 0]
        std_err[known] = np.hypot.reduce(gradients[known] @ estimate.spread, axis=1, initial=0.0)
    effects = [Effect(part.variable, level, size) for (part, level), size in zip(wanted, sizes.tolist(), strict=True)]
    return Margins(effects, std_err, gradients)


def means(design: Design) -> dict[str, float | Array]:
    """Each number's mean, before any logarithm or square, and each category's shares."""
    found: dict[str, float | Array] = {}
    for variable in design.variables:
        values = design.values(variable)
        if variable.levels:
            counts = np.bincount(values.astype(int), design.trials, len(variable.levels))
            found[variable.name] = counts / counts.sum()
        else:
            found[variable.name] = float(np.average(values, weights=design.trials))
    return found


def needs_a_lost_product(design: Design, estimate: Estimate, gradients: Array) -> Array:
    """Whether each quantity depends on a redundant square or product, as one does at a cell that has no data.

    A predictor that is itself redundant is simply left out of the model, so it does not count.
    """
    is_product = [len(design.columns[j].factors) > 1 for j in estimate.basis.aliased]
    null = estimate.basis.null[:, is_product]
    return np.asarray((np.abs(gradients @ null) > IN_SPAN * (np.abs(gradients) @ np.abs(null))).any(axis=1))


class Slopes(NamedTuple):
    """The chain rule, for each of some rows."""

    eta: Array
    pi: Array
    outer: Array  # dπ/dη
    inner: Array  # dη/dt


class Switches(NamedTuple):
    """η and π for each of some rows, moved to the first value and then to another."""

    eta: Array
    pi: Array


def by_row(
    design: Design, estimate: Estimate, curve: Curve, effect: Effect, at: Setting, most: int
) -> Slopes | Switches:
    """The working of one effect for the first rows, or for the one individual whom `at` describes in full."""
    rows = slice(1 if len(at) == len(design.variables) else most)
    people, part = _People(design, estimate, curve, at, rows, design.trials[rows]), _Part(design, effect.variable)
    coef = np.nan_to_num(estimate.coef)
    if effect.level is None:
        return Slopes(people.eta, curve.height(people.eta), people.slope, _combined(coef, part.derivatives(people)))
    rest = part.rest(people, coef)
    eta = np.array([rest + _combined(coef, part.columns_at(value, people)) for value in (0, effect.level)])
    return Switches(eta, curve.height(eta))


def _combined(coef: Array, columns: dict[int, Array]) -> Array:
    return np.asarray(sum(coef[j] * column for j, column in columns.items()))


class _People:
    """Some rows, with the values that they are given. `share` is each one's part in the mean."""

    def __init__(self, design: Design, estimate: Estimate, curve: Curve, at: Setting, rows: slice, share: Array):
        self.design, self.curve, self.at, self.rows, self.share = design, curve, at, design.table_rows[rows], share
        self.X = np.column_stack([self.product(own.factors) for own in design.columns]) if at else design.matrix[rows]
        self.eta = estimate.eta(self.X)
        self.slope, self.bend = curve.slope(self.eta), curve.bend(self.eta)

    def values(self, variable: Variable) -> Array:
        if variable.name in self.at:
            return np.full(len(self.rows), self.at[variable.name])
        return self.design.table_values[variable.name][self.rows].astype(float, copy=False)

    def product(self, factors: tuple[Factor, ...]) -> Array:
        return prod(map(self._factor, factors), start=np.ones(len(self.rows)))

    def _factor(self, factor: Factor) -> Array:
        variable, level = factor
        if level is None:
            return variable.numbers(self.values(variable))
        shares = self.at.get(variable.name)
        return np.asarray(shares[level] if isinstance(shares, np.ndarray) else self.values(variable) == level)


def _in_blocks(design: Design, estimate: Estimate, curve: Curve, at: Setting) -> Iterator[_People]:
    if len(at) == len(design.variables):  # everyone is then alike
        yield _People(design, estimate, curve, at, slice(1), np.ones(1))
        return
    total = design.trials.sum()
    for rows in spans(design.matrix):
        checkpoint()
        yield _People(design, estimate, curve, at, rows, design.trials[rows] / total)


class _Part:
    """The columns that one predictor enters: its own, and every square and product made from it."""

    def __init__(self, design: Design, variable: Variable) -> None:
        self.variable = variable
        is_indicator = design.is_indicator(variable) and not variable.log
        self.levels = range(1, 2 if is_indicator else len(variable.levels))
        self.own, self.others = {}, {}  # each column's factors
        for j, column in enumerate(design.columns):
            if own := tuple(factor for factor in column.factors if factor[0].name == variable.name):
                self.own[j], self.others[j] = own, tuple(factor for factor in column.factors if factor not in own)
        # The value of each column's own factors, at each of the predictor's few values.
        values = np.arange(len(self.levels) + 1 if self.levels else 0)
        self.sizes = {j: product_of(own, {variable.name: values}, values).tolist() for j, own in self.own.items()}

    def is_estimated(self, level: int | None, coef: Array) -> bool:
        """Whether any column is left to tell this level from the first, or this number's values apart."""
        if len(self.variable.levels) == 1:
            return False
        wanted = {level, 0} if self.variable.levels else {None}
        return any(own[0][1] in wanted and np.isfinite(coef[j]) for j, own in self.own.items())

    def totals(self, people: _People, coef: Array) -> Iterator[Array]:
        """For each of its effects, these people's part in its size and then in its gradient."""
        if not self.levels:  # a number, or else a category with no second level to move to
            yield np.zeros(1 + len(coef)) if self.variable.levels else self._slope(people, coef)
            return
        rest = self.rest(people, coef)
        first = self._moved_to(0, people, coef, rest)
        for level in self.levels:
            yield self._moved_to(level, people, coef, rest) - first

    def rest(self, people: _People, coef: Array) -> Array:
        """η without these columns."""
        return people.eta - _combined(coef, {j: people.X[:, j] for j in self.own})

    def columns_at(self, value: int, people: _People) -> dict[int, Array]:
        """Those that are not 0 when everyone has this value."""
        return {j: own[value] * people.product(self.others[j]) for j, own in self.sizes.items() if own[value]}

    def derivatives(self, people: _People) -> dict[int, Array]:
        """Of each column, by the power rule and then the chain rule for a logarithm."""
        slopes = self.variable.slopes(people.values(self.variable))
        return {j: len(own) * slopes * people.product(own[1:] + self.others[j]) for j, own in self.own.items()}

    def _slope(self, people: _People, coef: Array) -> Array:
        columns, weight = self.derivatives(people), people.share * people.slope
        inner = _combined(coef, columns)
        gradient = (people.share * people.bend * inner) @ people.X
        gradient[list(columns)] += [weight @ column for column in columns.values()]
        return np.append(weight @ inner, gradient)

    def _moved_to(self, value: int, people: _People, coef: Array, rest: Array) -> Array:
        """The mean π with everyone at this value, and its gradient."""
        columns = self.columns_at(value, people)
        eta = rest + _combined(coef, columns)
        weight = people.share * people.curve.slope(eta)
        gradient = weight @ people.X
        gradient[list(self.own)] = 0
        gradient[list(columns)] = [weight @ column for column in columns.values()]
        return np.append(people.share @ people.curve.height(eta), gradient)

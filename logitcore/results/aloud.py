"""The fitted equation read aloud. The sentences hold the user's names, so they must be escaped where they are shown."""

import math
from collections.abc import Mapping

import numpy as np

from logitcore.data.coding import Variable
from logitcore.data.design import Design
from logitcore.data.table import quoted
from logitcore.model.fit import Fit
from logitcore.model.inference import wald
from logitcore.model.rows import logistic
from logitcore.notation import odds_factor, probability, text
from logitcore.results.comparisons import Change, Comparison

MOST_NAMED = 4  # predictors whose values one sentence lists


def comparison(design: Design, found: Comparison, typical: Mapping[str, float], *, with_interval: bool = False) -> str:
    change, log_ratio, std_err, multiplied_by = found
    variable = change.variable
    if change.before == change.after:
        return f"{quoted(variable.name)} has only one value in these data, so there is nothing to compare."
    others = {own: typical[own.name] for own in multiplied_by if own != variable}
    where = f"Where {_change(change)}" + (f", and {_values(others, 'the others are typical')}" if others else "")
    if math.isnan(log_ratio):
        return f"{where}, the data give no odds ratio."

    asides = [_percent(log_ratio)]
    if with_interval:
        interval = wald(np.array(log_ratio), np.array(std_err))
        asides.append(f"95% interval {odds_factor(float(interval.low))} to {odds_factor(float(interval.high))} times")
    aside = "; ".join(filter(None, asides))
    size = f"{odds_factor(log_ratio)} times as high" if log_ratio else "the same"
    sentence = f"{where}, the odds that {design.meaning} are {size}{f' ({aside})' if aside else ''}."
    if others:
        return f"{sentence} The model has a product, so that ratio changes with {_names(multiplied_by)}."
    if multiplied_by:
        return f"{sentence} The model has its square, so that ratio changes along the curve."
    return sentence


def intercept(design: Design, result: Fit) -> str:
    """Empty if there is none."""
    if not design.has_intercept:
        return ""
    if not np.isfinite(result.std_err[0]):
        return "The intercept has no estimate."
    log_odds = result.coef[0]
    chance = probability(float(logistic(np.array([log_odds]))[0]))
    odds = f"the odds that {design.meaning} are {odds_factor(log_odds)}, and the probability is {chance}"
    kept = [column for j, column in enumerate(design.columns) if j not in result.aliased]
    origin = {variable: _origin(variable) for column in kept for variable, _ in column.factors}
    if not origin:
        return f"The equation has no predictor, so it treats everyone alike: {odds}."
    sentence = f"The intercept is a starting point and not a ratio. Where {_values(origin, 'every other term is 0')}"
    ranges = [(design.scales[own.name], value) for own, value in origin.items() if not own.levels]
    is_inside = all(scale.low <= value <= scale.high for scale, value in ranges)
    return f"{sentence}, {odds}." + ("" if is_inside else " That lies outside the data, so it only anchors the curve.")


def caveat(design: Design, result: Fit) -> str:
    """What is true of every comparison."""
    if result.aliased:
        return "The redundant columns are left out, and each comparison keeps any other predictors the same."
    return "Each comparison keeps the other predictors the same." if len(design.variables) > 1 else ""


def _origin(variable: Variable) -> float:
    """The value at which all of a predictor's columns are 0."""
    return math.exp(variable.centre or 0.0) if variable.log else variable.centre or 0.0


def _change(change: Change) -> str:
    variable, before, after, kind = change
    name = quoted(variable.name)
    if kind == "values":
        return f"{name} is {_value(variable, after)} rather than {_value(variable, before)}"
    if kind == "ratio":
        rise = after / before - 1
        return f"{name} is twice as large" if round(rise) else f"{name} is {_rounded(100 * rise)}% larger"
    if variable.writing.unit == "%":
        points = _rounded(100 * (after - before))
        return f"{name} is {points} percentage {'point' if points == '1' else 'points'} higher"
    step = _rounded(after - before)
    return f"{name} is {'one unit' if step == '1' else step} higher"


def _rounded(power_of_ten: float) -> str:
    """A difference of two large values may have missed its power of ten by a rounding."""
    value = float(f"{power_of_ten:.0e}")
    return f"{value:,.0f}" if 1 <= value <= 1e12 else text(value)


def _value(variable: Variable, value: float) -> str:
    if variable.levels:
        return quoted(variable.levels[int(value)])
    if variable.centre is not None and value == _origin(variable):
        return f"at its centre of {text(value, 6)}"
    written = f"{100 * value:.15g}%" if variable.writing.unit == "%" else f"{value:.15g}"
    return written.replace("-", "−")


def _values(values: Mapping[Variable, float], otherwise: str) -> str:
    """`otherwise` stands in for them if they are too many to list."""
    if len(values) > MOST_NAMED:
        return otherwise
    return " and ".join(f"{quoted(own.name)} is {_value(own, value)}" for own, value in values.items())


def _names(variables: list[Variable]) -> str:
    names = [quoted(variable.name) for variable in variables]
    return " and ".join(names) if len(names) <= MOST_NAMED else "those predictors"


def _percent(log_ratio: float) -> str:
    """Only where a percentage is easier to picture than the ratio itself."""
    if not 1e-3 < abs(log_ratio) < math.log(2):
        return ""
    percent = 100 * abs(math.expm1(log_ratio))
    return f"{percent:.{0 if percent >= 10 else 1}f}% {'higher' if log_ratio > 0 else 'lower'}"

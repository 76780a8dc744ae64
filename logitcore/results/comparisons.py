"""Odds ratios that a person can picture: between two individuals who differ, sensibly, in one predictor."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from logitcore.data.coding import Variable
from logitcore.data.design import Design
from logitcore.model.arrays import Array
from logitcore.model.estimate import cleaned
from logitcore.model.fit import Fit
from logitcore.model.inference import predict

UNIT_RANGES = 2, 100  # one unit is a sensible change in a predictor whose range lies between these
MOST_LOG_RATIO = 5.0  # a change that moves the log-odds by more than this is too large to picture


class Change(NamedTuple):
    """From one value of a predictor to another. A category's values are positions among its levels."""

    variable: Variable
    before: float
    after: float
    # What the odds ratio holds for: these two values only, any two with this difference, or any two with this ratio.
    kind: Literal["values", "difference", "ratio"]


class Comparison(NamedTuple):
    change: Change
    log_ratio: float  # NaN where the data do not determine it
    std_err: float
    multiplied_by: list[Variable]  # the ratio depends on their values


def comparisons(design: Design, result: Fit, typical: Mapping[str, float]) -> list[Comparison]:
    """One for each number and for each level but a reference, with the other predictors at their typical values."""
    changes = [change for variable in design.variables for change in _changes(design, result, variable, typical)]
    multiplied_by = [_partners(design, result, change.variable) for change in changes]
    estimate = result.estimate
    if estimate is None or not changes:
        return [Comparison(change, math.nan, math.nan, own) for change, own in zip(changes, multiplied_by, strict=True)]

    before = _rows(design, typical, [(change.variable, change.before) for change in changes])
    after = _rows(design, typical, [(change.variable, change.after) for change in changes])
    moves = estimate.basis.apply(after) - estimate.basis.apply(before)
    std_err = np.hypot.reduce(moves @ estimate.root, axis=1, initial=0.0)
    log_ratio = cleaned(moves @ estimate.gamma, std_err)

    # A plain predictor is read from its coefficient, as the table is, even if redundant columns had to be left out.
    is_plain = np.array([not own for own in multiplied_by])
    has_coefficients = ((after == before) | np.isfinite(result.std_err)).all(axis=1)
    is_determined = np.isfinite(predict(estimate, after - before)[0])
    is_known = (is_determined | (is_plain & has_coefficients)) & (after != before).any(axis=1)
    log_ratio[~is_known] = std_err[~is_known] = math.nan
    return [Comparison(*own) for own in zip(changes, log_ratio.tolist(), std_err.tolist(), multiplied_by, strict=True)]


def _partners(design: Design, result: Fit, variable: Variable) -> list[Variable]:
    """The predictors that the fitted equation multiplies this one by. If it is squared, it is among them."""
    found = []
    for j, column in enumerate(design.columns):
        factors = [own for own, _ in column.factors]
        if len(factors) > 1 and variable in factors and j not in result.aliased:
            factors.remove(variable)
            found += factors
    return list(dict.fromkeys(found))


def _rows(design: Design, typical: Mapping[str, float], settings: list[tuple[Variable, float]]) -> Array:
    """A row of the design matrix for each setting of one predictor."""
    values = {name: np.full(len(settings), usual) for name, usual in typical.items()}
    for at, (variable, value) in enumerate(settings):
        values[variable.name][at] = value
    return design.new_rows(values)


def _changes(design: Design, result: Fit, variable: Variable, typical: Mapping[str, float]) -> list[Change]:
    if variable.levels:
        return [Change(variable, 0, level, "values") for level in range(1, len(variable.levels)) or [0]]
    values, scale = design.values(variable), design.scales[variable.name]
    if ((values == scale.low) | (values == scale.high)).all():
        return [Change(variable, scale.low, scale.high, "values")]

    is_plain = not _partners(design, result, variable)
    j = next(j for j, column in enumerate(design.columns) if column.factors == ((variable, None),))
    slope = abs(result.coef[j]) if is_plain and np.isfinite(result.coef[j]) else 0.0
    most = MOST_LOG_RATIO / slope if slope else math.inf
    start = typical[variable.name]
    if variable.log:
        ratio = _sensible_ratio(math.log(scale.high / scale.low), most)
        ends = (start, start * ratio) if start * ratio <= scale.high else (start / ratio, start)
        return [Change(variable, *ends, "ratio" if is_plain else "values")]
    step = _sensible_step(scale.high - scale.low, most)
    ends = (start, start + step) if start + step <= scale.high else (start - step, start)
    return [Change(variable, *ends, "difference" if is_plain else "values")]


def _sensible_step(extent: float, most: float) -> float:
    if UNIT_RANGES[0] <= extent <= UNIT_RANGES[1] and most >= 1:
        return 1.0
    return _power_of_ten_up_to(min(extent / 5, most))


def _sensible_ratio(log_extent: float, most: float) -> float:
    """A doubling, or else a rise of 10%, of 1%, and so on."""
    room = min(log_extent / 2, most)
    return 2.0 if room >= math.log(2) else 1 + _power_of_ten_up_to(room)


def _power_of_ten_up_to(value: float) -> float:
    return 10.0 ** math.floor(math.log10(value))

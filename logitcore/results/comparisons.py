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
from logitcore.model.inference import predict, wald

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

    @property
    def is_known(self) -> bool:
        return not math.isnan(self.log_ratio)


class OddsRatio(NamedTuple):
    ratio: float
    low: float
    high: float
    log_ratio: float
    std_err: float  # of the logarithm

    @classmethod
    def of(cls, found: Comparison, level: float) -> OddsRatio:
        interval = wald(np.array(found.log_ratio), np.array(found.std_err), level)
        with np.errstate(over="ignore"):
            ratio, low, high = np.exp(np.array([found.log_ratio, interval.low, interval.high])).tolist()
        return cls(ratio, low, high, found.log_ratio, found.std_err)


def comparisons(design: Design, result: Fit, typical: Mapping[str, float]) -> list[Comparison]:
    """One for each number and for each level but a reference, with the other predictors at their typical values."""
    changes = [change for own in design.variables for change in sensible_changes(design, result, own, typical)]
    return compare(design, result, typical, changes)


def compare(design: Design, result: Fit, held: Mapping[str, float], changes: list[Change]) -> list[Comparison]:
    """The log of the odds ratio is d'β, where d is the change in the row of X, and its variance is d'Vd."""
    multiplied_by = [partners(design, result, change.variable) for change in changes]
    estimate = result.estimate
    if estimate is None or not changes:
        return [Comparison(change, math.nan, math.nan, own) for change, own in zip(changes, multiplied_by, strict=True)]

    differences = column_changes(design, held, changes)
    moves = differences @ estimate.basis.to_beta
    std_err = np.hypot.reduce(moves @ estimate.root, axis=1, initial=0.0)
    log_ratio = cleaned(moves @ estimate.gamma, std_err)

    # A plain predictor is read from its coefficient, as the table is, even if redundant columns had to be left out.
    is_plain = np.array([not own for own in multiplied_by])
    has_coefficients = ((differences == 0) | np.isfinite(result.std_err)).all(axis=1)
    is_determined = np.isfinite(predict(estimate, differences)[0])
    is_known = (is_determined | (is_plain & has_coefficients)) & differences.any(axis=1)
    log_ratio[~is_known] = std_err[~is_known] = math.nan
    return [Comparison(*own) for own in zip(changes, log_ratio.tolist(), std_err.tolist(), multiplied_by, strict=True)]


def column_changes(design: Design, held: Mapping[str, float], changes: list[Change]) -> Array:
    """How much each change adds to each column of X."""
    before = _rows(design, held, [(change.variable, change.before) for change in changes])
    after = _rows(design, held, [(change.variable, change.after) for change in changes])
    return after - before


def change_by(design: Design, result: Fit, variable: Variable, start: float, amount: float) -> Change:
    """`amount` is added to the predictor."""
    if variable.log or partners(design, result, variable):
        return Change(variable, start, start + amount, "values")
    origin = variable.centre or 0.0  # any start gives the same ratio, and this one loses none of the amount's digits
    return Change(variable, origin, origin + amount, "difference")


def change_times(design: Design, result: Fit, variable: Variable, start: float, factor: float) -> Change:
    is_same_everywhere = variable.log and not partners(design, result, variable)
    return Change(variable, start, start * factor, "ratio" if is_same_everywhere else "values")


def amount(change: Change) -> float:
    """The ratio or the difference of its ends, without the rounding that working from them adds."""
    _, before, after, kind = change
    if kind == "ratio":
        return float(f"{after / before:.14g}")
    error = 2 * math.ulp(max(abs(before), abs(after)))
    roundings = (float(f"{after - before:.{digits}g}") for digits in range(1, 18))
    return next(value for value in roundings if abs(value - (after - before)) <= error)


class Step(NamedTuple):
    """A sensible change in one column of X."""

    size: float
    factor: float | None = None  # what it multiplies the predictor by, if the column is a logarithm


def column_steps(design: Design, result: Fit) -> list[Step]:
    """For a predictor with one column, it is the change of `comparisons`. A level's is 1."""
    steps = []
    for j, column in enumerate(design.columns):
        numbers = [variable for variable, level in column.factors if level is None]
        if not (numbers and np.isfinite(result.std_err[j])):
            steps.append(Step(1.0))
        elif len(column.factors) == 1:
            steps.append(_step(design, numbers[0], result.coef[j]))
        else:
            is_switch = all(map(design.is_indicator, numbers))
            extent = float(np.ptp(design.matrix[:, j]))
            steps.append(Step(1.0 if is_switch or not extent else _sensible_step(extent, _most(result.coef[j]))))
    return steps


def partners(design: Design, result: Fit, variable: Variable) -> list[Variable]:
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


def sensible_changes(design: Design, result: Fit, variable: Variable, typical: Mapping[str, float]) -> list[Change]:
    if variable.levels:
        return [Change(variable, 0, level, "values") for level in range(1, len(variable.levels)) or [0]]
    scale = design.scales[variable.name]
    if _has_only_its_ends(design, variable):
        return [Change(variable, scale.low, scale.high, "values")]

    is_plain = not partners(design, result, variable)
    j = next(j for j, column in enumerate(design.columns) if column.factors == ((variable, None),))
    size, factor = _step(design, variable, result.coef[j] if is_plain else 0.0)
    start = typical[variable.name]
    if factor:
        ends = (start, start * factor) if start * factor <= scale.high else (start / factor, start)
        return [Change(variable, *ends, "ratio" if is_plain else "values")]
    ends = (start, start + size) if start + size <= scale.high else (start - size, start)
    return [Change(variable, *ends, "difference" if is_plain else "values")]


def _has_only_its_ends(design: Design, variable: Variable) -> bool:
    values, scale = design.values(variable), design.scales[variable.name]
    return bool(((values == scale.low) | (values == scale.high)).all())


def _step(design: Design, variable: Variable, slope: float) -> Step:
    scale, is_whole = design.scales[variable.name], _has_only_its_ends(design, variable)
    if scale.low == scale.high:
        return Step(1.0)
    if variable.log:
        whole = scale.high / scale.low
        factor = whole if is_whole else _sensible_ratio(math.log(whole), _most(slope))
        return Step(math.log(factor), factor)
    return Step(scale.high - scale.low if is_whole else _sensible_step(scale.high - scale.low, _most(slope)))


def _most(slope: float) -> float:
    """The largest change that can be pictured."""
    return MOST_LOG_RATIO / abs(slope) if slope and math.isfinite(slope) else math.inf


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

"""Turning a Python caller's names and values of predictors into the design's own, or an InputError."""

from collections.abc import Mapping
from numbers import Real

from logitcore.data.coding import Variable
from logitcore.data.design import Design
from logitcore.data.outcome import match_level
from logitcore.data.table import listed, quoted
from logitcore.errors import InputError
from logitcore.model.fit import Fit
from logitcore.results.comparisons import Change, change_by, change_times

type Given = Mapping[str, object] | None


def predictor(design: Design, name: str) -> Variable:
    names = [variable.name for variable in design.variables]
    if name not in names:
        known = f"Its predictors are {listed(names)}." if names else "It has only an intercept."
        raise InputError(f"The model has no predictor {quoted(name)}. {known}")
    return design.variables[names.index(name)]


def number(given: object, what: str) -> float:
    if not (isinstance(given, Real) and -1e100 < given < 1e100):  # type: ignore[operator]
        raise InputError(f"{what} must be a finite number, and not {quoted(given)}.")
    return float(given)


def chance(given: object) -> float:
    value = number(given, "The probability")
    if not 0 < value < 1:
        raise InputError("The probability must lie between 0 and 1, as 0.5 does. The curve never reaches either end.")
    return value


def value(variable: Variable, given: object) -> float:
    """A category's value is given by its label, and comes back as a position."""
    if variable.levels:
        return float(variable.levels.index(str(match_level(given, list(variable.levels), variable.name))))
    return number(given, f"A value of {quoted(variable.name)}")


def values(design: Design, at: Given) -> dict[str, float]:
    if not isinstance(at, Mapping | None):
        raise InputError('Give `at` as a dict from predictors to values, such as {"age": 40}.')
    return {name: value(predictor(design, name), given) for name, given in (at or {}).items()}


def held(design: Design, at: Given) -> dict[str, float]:
    """With a typical value for each predictor that is not named."""
    found = {variable.name: design.typical(variable) for variable in design.variables} | values(design, at)
    design.new_rows(found)  # refuses what cannot be coded, such as the logarithm of 0
    return found


def change(
    design: Design, result: Fit, variable: Variable, start: float, by: object, times: object, to: object
) -> Change:
    """From `start`, in the one way that is given."""
    if sum(own is not None for own in (by, times, to)) != 1:
        raise InputError("Say how the predictor changes with exactly one of `by`, `times` and `to`.")
    if to is not None:
        found = Change(variable, start, value(variable, to), "values")
    elif variable.levels:
        raise InputError(f"{quoted(variable.name)} is a category, so name a level with `to`.")
    elif by is not None:
        found = change_by(design, result, variable, start, number(by, "The change"))
    else:
        found = change_times(design, result, variable, start, number(times, "The factor"))
    if found.before == found.after:
        raise InputError(f"That leaves {quoted(variable.name)} as it was, so there is nothing to compare.")
    return found

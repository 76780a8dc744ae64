"""What a student's own earlier cells allow each later one to be, given the digits that they wrote."""

from collections.abc import Mapping
from functools import reduce
from operator import or_

import numpy as np

from logitcore.lessons.point import Point
from logitcore.practice.entries import FIGURES, Entry
from logitcore.practice.ranges import NO_ROUNDING, Range, Rounding, unit_of_figure
from logitcore.practice.routes import ROUTES, Desk, score_without_residuals

Written = Mapping[str, Mapping[tuple[int, ...], Entry]]  # by step, and by position in its value

FIGURES_OF_BETA_ON_SCREEN = 4
LARGE_PREDICTOR = 100  # its coefficient is too small for anyone to round by decimal places


@np.errstate(all="ignore")
def allowed(point: Point, written: Written, figures: int, cuts_off: bool) -> dict[str, list[Range]]:
    """For each step up to the last one written, a range for each route, for a student who keeps so many figures."""
    is_exact = figures == NO_ROUNDING.figures
    fewest = figures if is_exact else min(figures, FIGURES)
    off_the_page = Rounding(fewest, fewest, cuts_off)
    habit = Rounding(figures, figures, cuts_off)
    lines = {"beta": _beta(point, figures if is_exact else min(figures, FIGURES_OF_BETA_ON_SCREEN), cuts_off)}
    found: dict[str, list[Range]] = {}
    for name, routes in ROUTES.items():
        if written.keys() <= found.keys():
            break
        own = written.get(name, {})
        desk = Desk(point.data, lines, _rounding(name, own, habit) if own else off_the_page)
        found[name] = routes.ranges(desk)
        if name == "score" and "residual" not in written:
            found[name].append(score_without_residuals(desk))
        reach = reduce(or_, found[name])
        lines[name] = line = off_the_page(reach).through(np.array)
        for at, entry in own.items():
            carried = _carried(entry, reach[at], habit)
            line.low[at], line.high[at] = carried.low, carried.high
    return found


def stands_for(entry: Entry, figures: int, cuts_off: bool = False) -> Range:
    """The values that a student who keeps so many figures, or places, would write so."""
    exact, digits = Range.at(entry.value), entry.digits
    if digits is None and not entry.is_rounded:
        return NO_ROUNDING(exact)
    unit = float(unit_of_figure(entry.value, figures))
    if digits and digits.places <= figures:
        unit = max(unit, 10.0**-figures)
    near = NO_ROUNDING(exact.widened(unit / 2))
    if digits and (cuts_off or digits.figures >= figures):  # it may have been cut off, and not rounded
        return near | Range.at(entry.value + np.sign(entry.value) * min(unit, digits.unit) * 0.9999)
    return near


def as_written(entry: Entry) -> Range:
    """The values that round to its digits. A whole number is taken to have lost only its trailing zeros."""
    if entry.digits and entry.is_rounded:
        return Range.at(entry.value).widened(entry.digits.unit * 0.4999)
    return stands_for(entry, FIGURES)


def _beta(point: Point, figures: int, cuts_off: bool) -> Range:
    places = np.where(np.abs(point.data.X).max(axis=0) > LARGE_PREDICTOR, NO_ROUNDING.places, figures)
    return Rounding(figures, places, cuts_off)(Range.at(point.beta))


def _rounding(step: str, cells: Mapping[tuple[int, ...], Entry], habit: Rounding) -> Rounding:
    """A sum written to many places was not made of terms with far fewer. A product or a quotient may have been."""
    if step in ("pi", "weight"):
        return habit
    places = min((entry.digits.places - 1 for entry in cells.values() if entry.digits), default=0)
    return habit._replace(places=min(max(habit.figures, places), NO_ROUNDING.places))


def _carried(entry: Entry, reach: Range, habit: Rounding) -> Range:
    """What goes into later steps: the cell as written, or the longer value behind it in a calculator."""
    exact, behind, figures = Range.at(entry.value), as_written(entry), habit.figures
    if habit.cuts_off:
        behind |= exact + Range.at(np.sign(entry.value) * 2 * behind.radius)
    if stands_for(entry, FIGURES).meets(reach) and not behind.meets(reach):
        behind = stands_for(entry, FIGURES)
    if behind.meets(reach):
        behind &= reach
    if entry.digits is None or entry.digits.figures > figures:  # it may be shortened before it is used
        exact = habit(exact)
    # A slip too small to see is carried on as well, so the last figure kept is never narrowed by `reach`.
    last_figure = min(float(unit_of_figure(entry.value, figures)), entry.digits.unit) if entry.digits else 0
    return exact | behind | Range.at(entry.value).widened(last_figure / 2)

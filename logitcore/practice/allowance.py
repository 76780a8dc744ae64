"""What a student's own earlier cells allow each later one to be, given the digits that they wrote."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from logitcore.lessons.point import Point
from logitcore.practice.entries import FIGURES, NOISE, Entry
from logitcore.practice.ranges import NO_ROUNDING, Always, Range, Rounding, unit_of_figure
from logitcore.practice.routes import ROUTES, Desk, score_without_residuals
from logitcore.practice.steps import answers

type Written = Mapping[str, Mapping[tuple[int, ...], Entry]]  # by step, and by position in its value

FIGURES_OF_BETA_ON_SCREEN = 4
HAIR = 1e-7  # of a unit: what lies behind 0.149 stops this short of 0.1495, which could be rounded again to 0.150
LARGE_PREDICTOR = 100  # its coefficient is too small for anyone to round by decimal places


class Habit(NamedTuple):
    """How a student shortens numbers."""

    figures: int  # or places: the fewest that they keep
    cuts_off: bool = False
    is_steady: bool = False  # whether they keep to one precision


@np.errstate(all="ignore")
def allowed(point: Point, written: Written, habit: Habit) -> dict[str, list[Range]]:
    """For each step up to the last one written, a range for each route."""
    figures, cuts_off, is_steady = habit
    is_exact = figures == NO_ROUNDING.figures
    fewest = figures if is_exact else min(figures, FIGURES)
    off_the_page = Rounding(fewest, fewest, cuts_off)
    kept = Rounding(figures, figures, cuts_off)
    lines = {"beta": _beta(point, figures if is_exact else min(figures, FIGURES_OF_BETA_ON_SCREEN), cuts_off)}
    plain = {"beta": point.beta}
    found: dict[str, list[Range]] = {}
    key, has_slipped = answers(point), False
    for name in _steps_up_to(written):
        own = written.get(name, {})
        rounding = (_rounding(name, own, kept) if is_steady else kept) if own else off_the_page
        sought = _sought(point, own, habit) if name == "update" else None
        found[name] = _routes(name, Desk(point.data, lines, plain, rounding, sought), written)
        reach = reduce(or_, found[name])
        lines[name] = line = off_the_page(reach).through(np.array)
        plain[name] = np.array(line.middle)
        # After a slip the page no longer shows whether cells are rounded or cut off.
        has_slipped = has_slipped or not all(stands_for(entry, FIGURES).meets(reach[at]) for at, entry in own.items())
        for at, entry in own.items():
            behind = _behind(entry, reach[at], key[name][at], may_be_cut=cuts_off or has_slipped)
            carried = behind | _as_used(entry, kept, is_steady)
            line.low[at], line.high[at], plain[name][at] = carried.low, carried.high, entry.value
    return found


@np.errstate(all="ignore")
def reproduced(point: Point, written: Written, rounding: Always) -> int:
    """How many cells are just what a student gets who shortens β, every term and every cell in that one way."""
    lines, count = {"beta": rounding(Range.at(point.beta))}, 0
    for name in _steps_up_to(written):
        desk = Desk(point.data, lines, {step: line.middle for step, line in lines.items()}, rounding)
        results = [rounding(route) for route in _routes(name, desk, written)]
        lines[name] = line = reduce(or_, results).through(np.array)
        for at, entry in written.get(name, {}).items():
            count += any(Range.at(entry.value).widened(NOISE).meets(own[at]) for own in results)
            line.low[at] = line.high[at] = entry.value
    return count


def _steps_up_to(written: Written) -> list[str]:
    """The last one written."""
    order = list(ROUTES)
    return order[: max(map(order.index, written), default=-1) + 1]


def _routes(step: str, desk: Desk, written: Written) -> list[Range]:
    ranges = ROUTES[step].ranges(desk)
    return [*ranges, score_without_residuals(desk)] if step == "score" and "residual" not in written else ranges


def _sought(point: Point, cells: Mapping[tuple[int, ...], Entry], habit: Habit) -> Range:
    sought = Range.at(point.beta).widened(np.inf)
    for at, entry in cells.items():
        own = stands_for(entry, min(habit.figures, FIGURES), habit.cuts_off)
        sought.low[at], sought.high[at] = own.low, own.high
    return sought


def stands_for(entry: Entry, figures: int, cuts_off: bool = False) -> Range:
    """The values that a student who keeps so many figures, or places, would write so."""
    exact, digits = Range.at(entry.value), entry.digits
    if digits is None and not entry.is_rounded:
        return exact.widened(NO_ROUNDING.error(entry.value))
    unit = float(unit_of_figure(entry.value, figures))
    if digits and digits.places <= figures:
        unit = max(unit, 10.0**-figures)
    near = exact.widened(unit * (0.5 + 1000 * HAIR) + NO_ROUNDING.error(entry.value))
    if digits is None:
        return near
    # It may have been cut off, and not rounded.
    dropped = unit if cuts_off else float(unit_of_figure(entry.value, figures))
    if entry.is_rounded or entry.value % dropped:  # but the zero in 1080 may only hold a place
        dropped = min(dropped, digits.unit)
    return near | Range.at(entry.value + np.sign(entry.value) * dropped * 0.9999)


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


def _behind(entry: Entry, reach: Range, key: float, *, may_be_cut: bool) -> Range:
    """The longer values that a calculator may hold for a cell."""
    behind, to_three = as_written(entry), stands_for(entry, FIGURES)
    if may_be_cut:
        behind |= Range.at(entry.value + np.sign(entry.value) * 2 * behind.radius)
    if entry.is_rounded and entry.matches(key):  # 0.9 for 0.900 has only lost its zeros
        half_unit = min(entry.value - to_three.low, to_three.high - entry.value)
        behind &= to_three if may_be_cut else Range.at(entry.value).widened(half_unit)
    if to_three.meets(reach) and not behind.meets(reach):
        behind = to_three
    return behind & reach if behind.meets(reach) else behind


def _as_used(entry: Entry, habit: Rounding, is_steady: bool) -> Range:
    """The cell as written, or shortened before it is used."""
    exact, digits = Range.at(entry.value), entry.digits
    if digits is None or digits.figures > habit.figures or not is_steady:
        exact = habit(exact)
    # A slip too small to see is carried on as well, so the last figure kept is never narrowed to what is in reach.
    last_figure = min(float(unit_of_figure(entry.value, habit.figures)), digits.unit) if digits else 0
    return exact | Range.at(entry.value).widened(last_figure * (0.5 - HAIR))

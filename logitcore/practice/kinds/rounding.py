"""How far a right answer can move when a student rounds the values on the way to it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from typing import Any

import numpy as np

from logitcore.model.arrays import Array
from logitcore.practice.entries import FIGURES
from logitcore.practice.marking import Numeric
from logitcore.practice.question import Question, Redraw
from logitcore.practice.ranges import unit_of_figure

MOST_LEEWAY = 0.02  # numbers whose answer could move further than this share are drawn again

type Written = Callable[[Any], Any]  # is called on each value that a student might write down, and so round
type Probability = Callable[[float, Written], Any]  # from the log-odds
type Work = Callable[[Written], Sequence[Any]]  # gives the answer to each typed step


def exactly(value: Any) -> Any:
    return value


def in_figures(written: Written, value: Any) -> Any:
    """For a value so small that nobody would keep only three decimals of it."""
    return written(1000 * value) / 1000


def by_odds(eta: float, written: Written) -> Any:
    odds = written(math.exp(eta))
    return written(odds / written(1 + odds))


def by_reciprocal(eta: float, written: Written) -> Any:
    return written(1 / written(1 + written(math.exp(-eta))))


def both_ways(work: Callable[..., Sequence[Any]]) -> list[Work]:
    """The routes of some working that takes a `probability` by either of those two formulas."""
    return [partial(work, probability=own) for own in (by_odds, by_reciprocal)]


def forgiving(asked: Question, *routes: Work) -> Question:
    """The same question in steps, for a student who keeps three figures, or three decimals, on any of these routes."""
    leeways = iter(np.max([_leeways(work) for work in routes], axis=0).tolist())
    steps = tuple(_with_leeway(own, next(leeways)) if own.target else own for own in asked.steps)
    return replace(asked, steps=steps, target=steps[-1].target)


def _with_leeway(step: Question, leeway: float) -> Question:
    assert isinstance(step.target, Numeric)
    key, slips = step.target.key, step.target.slips.values()
    if leeway > MOST_LEEWAY or any(np.allclose(wrong, key, rtol=3 * leeway) for wrong in slips):
        raise Redraw
    return replace(step, target=replace(step.target, leeway=leeway))


def _leeways(work: Work) -> list[float]:
    """Each written number is moved in turn, and what that does to each answer is added up, as a share of it."""
    keys = [np.array(own, dtype=float) for own in work(exactly)]
    totals = [np.zeros_like(key) for key in keys]
    for position in count():
        answers = _with_one_moved(work, position)
        if answers is None:
            break
        totals = [total + np.abs(own - key) for total, own, key in zip(totals, answers, keys, strict=True)]
    shares = (total / np.maximum(np.abs(key), 1e-9) for total, key in zip(totals, keys, strict=True))
    return [float(np.max(share)) * 1.05 for share in shares]  # a little over, for the errors' effect on each other


def _with_one_moved(work: Work, position: int) -> Sequence[Any] | None:
    """None if fewer numbers than that are written."""
    written = 0

    def write(value: Any) -> Array:
        nonlocal written
        values = np.array(value, dtype=float)
        at, written = position - written, written + values.size
        if 0 <= at < values.size:
            values.flat[at] += _rounding_error(values.flat[at])
        return values

    answers = work(write)
    return answers if position < written else None


def _rounding_error(value: float) -> float:
    unit = max(float(unit_of_figure(value, FIGURES)), 10.0**-FIGURES)
    return 0.0 if abs(value / unit - round(value / unit)) < 1e-9 else unit / 2

"""What a Newton step can come to when it is solved by hand.

Solving uses each entry of H many times, so arithmetic on ranges would overstate the effect of rounding many times over.
Here the step is really worked, many times at once, and the workings that come nearest to the student's are varied.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from logitcore.model.arrays import Array
from logitcore.practice.ranges import NO_ROUNDING, Range, Rounding

WORKINGS, GENERATIONS = 160, 10
MOST_CHOICES = 200  # of a value or a rounding, in one working
SMALL_RECIPROCAL = 0.01  # nobody rounds a smaller one by decimal places
MOST_FOR_COFACTORS = 3  # unknowns


class Known(NamedTuple):
    """Values that go into the step."""

    range: Range
    written: Array  # the middle of the range, for a cell that is blank


class Hand:
    """Makes the choices of many workings at once. Each has a row of numbers from 0 to 1, which are used up in turn."""

    def __init__(self, choices: Array, rounding: Rounding) -> None:
        self.choices, self.rounding, self.used = choices, rounding, 0

    def take(self, known: Known) -> Array:
        """The values as written, either end of their range, or anything between."""
        choice = self._next(known.written.shape)
        share = np.clip(4 * choice - 2, 0, 1)
        return np.where(choice < 0.25, known.written, known.range.low + share * 2 * known.range.radius)

    def __call__(self, values: Array, places: Array | None = None) -> Array:
        """The values, each rounded in one of the ways or left alone."""
        ways = (self.rounding if places is None else self.rounding._replace(places=places)).ways(values)
        chosen = (self._next(values.shape[1:]) * len(ways)).astype(int)
        return np.take_along_axis(ways, chosen[None], axis=0)[0]

    def _next(self, shape: tuple[int, ...]) -> Array:
        start, self.used = self.used, self.used + int(np.prod(shape))
        return self.choices[:, start : self.used].reshape(len(self.choices), *shape)


type Route = Callable[[Array, Array, Hand], Array]  # from −H and U to the step, with a first axis for the workings


def _by_calculator(matrix: Array, right: Array, rounded: Hand) -> Array:
    has_inverse = (np.linalg.det(matrix) != 0)[:, None, None]
    inverse = np.linalg.inv(np.where(has_inverse, matrix, np.eye(right.shape[1])))
    return _product(rounded(np.where(has_inverse, inverse, np.nan)), right, rounded)


def _product(matrix: Array, right: Array, rounded: Hand) -> Array:
    return rounded(matrix * right[:, None]).sum(axis=2)


def _adjugate(matrix: Array, rounded: Hand) -> tuple[Array, Array]:
    """With the determinant, for two or three unknowns."""
    if matrix.shape[1] == 2:
        cofactors = matrix[:, ::-1, ::-1] * [[1, -1], [-1, 1]]
    else:
        moved = partial(np.roll, matrix, axis=(1, 2))
        cofactors = rounded(rounded(moved((1, 1)) * moved((2, 2))) - rounded(moved((1, 2)) * moved((2, 1))))
    return cofactors.swapaxes(1, 2), rounded(rounded(matrix[:, 0] * cofactors[:, 0]).sum(axis=1, keepdims=True))


def _by_inverse(matrix: Array, right: Array, rounded: Hand) -> Array:
    adjugate, determinant = _adjugate(matrix, rounded)
    return _product(rounded(adjugate / determinant[:, None]), right, rounded)


def _by_determinant(matrix: Array, right: Array, rounded: Hand) -> Array:
    adjugate, determinant = _adjugate(matrix, rounded)
    return rounded(_product(adjugate, right, rounded)) / determinant


def _by_reciprocal(matrix: Array, right: Array, rounded: Hand) -> Array:
    adjugate, determinant = _adjugate(matrix, rounded)
    places = np.where(np.abs(1 / determinant) < SMALL_RECIPROCAL, NO_ROUNDING.places, rounded.rounding.places)
    return rounded(_product(adjugate, right, rounded)) * rounded(1 / determinant, places)


def _by_elimination(matrix: Array, right: Array, rounded: Hand) -> Array:
    rows, size = np.dstack([matrix, right]), right.shape[1]
    for j in range(size - 1):
        factors = rounded(rows[:, j + 1 :, j] / rows[:, j, j, None])
        rest = rows[:, j + 1 :, j + 1 :]
        rest[:] = rounded(rest - rounded(factors[:, :, None] * rows[:, None, j, j + 1 :]))
    step = np.zeros_like(right)
    for j in reversed(range(size)):
        found = rounded(rows[:, j, j + 1 : size] * step[:, j + 1 :]).sum(axis=1)
        step[:, j] = rounded(rounded(rows[:, j, size] - found) / rows[:, j, j])
    return step


def _from_the_last(matrix: Array, right: Array, rounded: Hand) -> Array:
    return _by_elimination(matrix[:, ::-1, ::-1], right[:, ::-1], rounded)[:, ::-1]


def _by_row_reduction(matrix: Array, right: Array, rounded: Hand) -> Array:
    rows = np.dstack([matrix, right])
    for j in range(right.shape[1]):
        pivot_row = rounded(rows[:, j, j + 1 :] / rows[:, j, j, None])
        rows[:, :, j + 1 :] = rounded(rows[:, :, j + 1 :] - rounded(rows[:, :, j, None] * pivot_row[:, None]))
        rows[:, j, j + 1 :] = pivot_row
    return rows[:, :, -1]


def new_beta(beta: Known, score: Known, hessian: Known, rounding: Rounding, sought: Range | None) -> Range:
    """From the least to the greatest value found. The search ends once that meets `sought` in every coefficient."""
    routes: list[Route] = [_by_calculator, _by_elimination, _from_the_last, _by_row_reduction]
    if 1 < len(beta.written) <= MOST_FOR_COFACTORS:
        routes += [_by_inverse, _by_determinant, _by_reciprocal]
    is_copied = np.tril(hessian.written == hessian.written.T)

    def work(route: Route, choices: Array) -> Array:
        hand = Hand(choices, rounding)
        start, right, matrix = hand.take(beta), hand.take(score), -hand.take(hessian)
        results = start + hand(route(np.where(is_copied, matrix.swapaxes(1, 2), matrix), right, hand))
        return np.where(np.isfinite(results), results, np.nan)

    rng = np.random.default_rng(0)
    broods = dict.fromkeys(routes, _first_brood(rng, rounding, sum(own.written.size for own in (beta, score, hessian))))
    found = Range.at(beta.written * np.nan)
    for _ in range(1 if sought is None else GENERATIONS):
        for route, brood in broods.items():
            results = work(route, brood)
            found |= Range(np.fmin.reduce(results), np.fmax.reduce(results))
            if sought is None:
                continue
            if found.meets(sought).all():
                return found
            signs = np.where(found.high < sought.low, 1, -1)
            best = np.nan_to_num(signs * results, nan=-np.inf).argmax(axis=0)
            broods[route] = _next_brood(rng, brood[best[~found.meets(sought)]])
    return found.where(np.isfinite(found.low), Range.at(0).widened(np.inf))  # their H may have no inverse


def _first_brood(rng: np.random.Generator, rounding: Rounding, inputs: int) -> Array:
    """Random workings, after those that take every value as written and round every term in the same way."""
    brood, ways = rng.random((WORKINGS, MOST_CHOICES)), len(rounding.ways(np.zeros(1)))
    brood[:ways] = (np.arange(ways)[:, None] + 0.5) / ways
    brood[:ways, :inputs] = 0
    return brood


def _next_brood(rng: np.random.Generator, parents: Array) -> Array:
    """The parents, and copies of them with some choices made afresh."""
    brood = np.resize(parents, (WORKINGS, MOST_CHOICES))
    is_changed = rng.random(brood.shape) < np.linspace(0.02, 0.3, WORKINGS)[:, None]
    is_changed[: len(parents)] = False
    return np.where(is_changed, rng.random(brood.shape), brood)

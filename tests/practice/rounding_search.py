"""Whether rounding explains a cell, found by searching for honest working that reaches it, and not by the marker."""

import math
import random
from collections import defaultdict
from decimal import ROUND_DOWN, ROUND_HALF_DOWN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import partial
from itertools import count, islice, product

from tests.practice.paper import ROUTES, Paper, to_figures, to_places, unrounded

FIRST_TRIES, ROUNDS, SAMPLES = 60, 8, 150
ROUNDS_IN_A_GAP, FEWEST = 3, 4
ALMOST_HALF = 0.4999999
INPUTS = {
    "eta": ["beta"],
    "pi": ["eta"],
    "residual": ["pi"],
    "weight": ["pi"],
    "loglik": ["eta", "pi"],
    "score": ["residual"],
    "hessian": ["weight"],
    "update": ["score", "hessian", "beta"],
}


def is_within_the_bound(point, page, cell, cuts_off=False):
    """Whether the cell is reached or passed if each rounding may err by its full half unit, in either direction."""
    return search(point, page, cell, cuts_off, worst_case=True) is not None


def moved(digits, units, value):
    return value + units * max(10.0 ** (Decimal(value).adjusted() + 1 - digits), 10.0**-digits) if value else value


def search(point, page, cell, cuts_off=False, worst_case=False):
    """Gives "reached" if an honest working of the step comes to what is written in the cell. Failing that it gives
    "passed" if honest workings fall on both sides of it, so that rounding does more than the slip did, or else None.

    A working starts from values that round to the page's earlier cells, or from no rounding at all. Each term is left
    alone, or shortened to at least the digits that the page keeps. `cuts_off` is for a student who is known to do so.
    """
    low, high = written_as(page[cell], cuts_off)
    if low <= exact_working(point).get(cell, math.nan) <= high:
        return "reached"
    climbs = Search(point, page, cuts_off, worst_case).climbs(cell, lambda value: max(low - value, value - high, 0))
    sides = set()
    for round_ in range(ROUNDS):  # the better climbs go on, for twice as long
        for climb in climbs:
            for value in filter(math.isfinite, islice(climb, FIRST_TRIES * 2**round_)):
                if low <= value <= high:
                    return "reached"
                sides.add(value > high)
        if len(sides) == 2 and round_ >= ROUNDS_IN_A_GAP:
            return "passed"
        climbs = sorted(climbs, key=lambda climb: climb.distance(climb.best))[: max(FEWEST, len(climbs) * 2 // 3)]
    return "passed" if len(sides) == 2 else None


def exact_working(point):
    carried = {("beta", (j,)): value for j, value in enumerate(point.beta.tolist())}
    paper = Paper(point, carried, unrounded)
    for step, at in paper.cells():
        carried[step, at] = attempt(paper, step, at, ROUTES[step][0])
    return carried


def attempt(paper, *work):
    try:
        return paper.work(*work)
    except ArithmeticError, ValueError:
        return math.inf


class Search:
    def __init__(self, point, page, cuts_off, worst_case=False):
        self.point, self.page, self.cuts_off, self.digits = point, page, cuts_off, digits_of(page)
        ways = [ROUND_HALF_UP, ROUND_HALF_DOWN, *[ROUND_DOWN] * cuts_off]
        self.shortest = [unrounded, *(to(self.digits, way) for way in ways for to in (to_figures, to_places))]
        self.roundings = self.shortest + [to(self.digits + k) for k in (1, 2) for to in (to_figures, to_places)]
        if worst_case:
            self.roundings = [partial(moved, self.digits, units * (1 + cuts_off)) for units in (-0.5, 0.5)]
        self.known = {}
        for j, value in enumerate(point.beta.tolist()):  # the screen shows four figures
            shown = [to_figures(4)(value), to_places(4)(value)]
            self.known["beta", (j,)] = [value, *shown, *(own(value) for own in self.roundings)]

    def climbs(self, cell, distance):
        step, at = cell
        inputs = [own for own in [*self.known, *self.page] if own[0] in INPUTS[step]]
        choices = {own: self.behind(own) for own in inputs}
        ways = product(sorted({at, at[::-1]}), ROUTES[step], self.shortest[:3])
        return [Climb(self, (step, own, route), choices, first, distance) for own, route, first in ways]

    def behind(self, cell):
        """Values that a student may carry on with: the one written, that one shortened, and others that round to it."""
        if cell not in self.known:
            text = self.page[cell]
            value = float(Fraction(text))
            values = [value, *(own(value) for own in self.roundings)]
            if "/" not in text:
                unit = unit_of(text, self.digits)
                shares = [k / 10 * ALMOST_HALF for k in range(-10, 11)]
                shares += [math.copysign(k / 10 - 1e-6, value) for k in range(6, 11) if self.cuts_off]
                values += [value + share * unit for share in shares]
                if unit < unit_of(text, 0):
                    values += self.written_short(cell, value, unit_of(text, 0))
            self.known[cell] = list(dict.fromkeys(values))
        return self.known[cell]

    def written_short(self, cell, value, unit):
        """0.93 may be 0.930 without its zero. It may be 0.932 as well, but only if honest working comes to that."""
        found = set()
        for end in (value - ALMOST_HALF * unit, value + ALMOST_HALF * unit):
            for climb in self.climbs(cell, lambda own, end=end: abs(own - end)):
                found |= {own for own in islice(climb, SAMPLES) if abs(own - value) < unit / 2}
        found = sorted(found)
        return found[:: len(found) // 20 + 1] + found[-1:]


class Climb:
    """Yields the results of honest workings. Each changes a few earlier values or roundings of the best so far."""

    def __init__(self, search, work, choices, first, distance):
        self.search, self.work, self.choices, self.distance = search, work, choices, distance
        self.rng = random.Random(str(work) + str(first(1 / 70)))
        self.chosen = defaultdict(lambda: first, {own: values[0] for own, values in choices.items()})
        self.best = self.result(self.chosen)

    def result(self, chosen):
        """Terms are known by the order in which they are worked out."""
        terms, self.used = count(), Used(chosen)
        return attempt(Paper(self.search.point, self.used, lambda value: self.used[next(terms)](value)), *self.work)

    def __iter__(self):
        yield self.best
        while True:
            tried, used = self.chosen.copy(), list(self.used.keys)
            for own in self.rng.choices(used, k=self.rng.choice([1, 1, 2, 3, 5, len(used) // 3 + 1, 2 * len(used)])):
                if own in self.choices:
                    values = self.choices[own]
                    tried[own] = tried[own[0], own[1][::-1]] = self.rng.choice([min, max, *[self.rng.choice] * 2])(
                        values
                    )
                else:
                    tried[own] = self.rng.choice(self.search.roundings)
            found = self.result(tried)
            if self.distance(found) <= self.distance(self.best):
                self.best, self.chosen = found, tried
            yield found


class Used:
    """Notes which choices a working looks up, so that no tries are spent on the others."""

    def __init__(self, chosen):
        self.chosen, self.keys = chosen, {}

    def __getitem__(self, key):
        self.keys[key] = None
        return self.chosen[key]


def digits_of(page):
    """Three, unless it gives a π as a decimal and keeps to one greater precision, or has only two throughout."""
    decimals = {cell: text for cell, text in page.items() if "." in text}
    if all(min(len(own.digits), -own.exponent) < 3 for own in map(Decimal.as_tuple, map(Decimal, decimals.values()))):
        return 2 if sum(len(Decimal(own).as_tuple().digits) < 3 for own in decimals.values()) > 1 else 3
    if not any(step == "pi" for step, _ in decimals):
        return 3
    fewest, numbers = min(map(digits_kept, decimals.values())), [Decimal(own).as_tuple() for own in decimals.values()]
    longest = min(max(len(own.digits) for own in numbers), max(-own.exponent for own in numbers))
    return max(3, fewest) if longest <= fewest or fewest > 7 else 3


def digits_kept(text):
    _, figures, exponent = Decimal(text).as_tuple()
    return max(len(figures), -exponent)


def unit_of(text, digits):
    """What its last digit is worth, once any zeros left off it, up to so many figures or places, are put back."""
    number = Decimal(text)
    return 10.0 ** min(number.as_tuple().exponent, max(number.adjusted() + 1 - digits, -digits) if number else -digits)


def written_as(text, cuts_off):
    """The least and the greatest value that it would be accepted for: to three figures, rounded or cut off."""
    value = float(Fraction(text))
    if "/" in text:
        return value, value
    number, unit = Decimal(text), unit_of(text, 1 if "." in text else 3)
    half = max(unit, 10.0 ** (number.adjusted() - 2) if value else 0) * 0.50001
    cut = math.copysign(unit_of(text, 3) if cuts_off else min(unit, 10.0 ** (number.adjusted() - 2)), value) * bool(
        value
    )
    if value and abs(value) % 10 == 0:  # the zero in 1080 may only hold a place
        cut = math.copysign(10.0 ** (number.adjusted() - 2), value)
    return value + min(cut, -half), value + max(cut, half)

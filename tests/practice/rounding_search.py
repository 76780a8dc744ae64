"""Whether rounding explains a cell, found by searching for honest working that reaches it, and not by the marker."""

import math
import random
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import chain, count, product

from tests.practice.paper import ROUTES, Paper, to_figures, to_places, unrounded

PASSES = 4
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


def rounding_explains(point, page, cell):
    """Whether honest steps from the page's earlier cells, to the digits that it keeps, fall on both sides of it."""
    step, at = cell
    digits = max(3, min((digits_kept(text) for text in page.values() if "." in text), default=3))
    roundings = [unrounded, to_figures(digits), to_places(digits)]
    choices = {own: behind(text, digits) for own, text in page.items()}
    choices |= {("beta", (j,)): [own(value) for own in roundings] for j, value in enumerate(point.beta.tolist())}
    choices = {own: values for own, values in choices.items() if own[0] in INPUTS[step]}
    ways = list(product({at, at[::-1]}, ROUTES[step], roundings))

    def reaches(sign, end):
        climbs = (climb(point, (step, own, route), choices, first, roundings, sign) for own, route, first in ways)
        return any(sign * value >= sign * end for value in chain.from_iterable(climbs))

    low, high = written_as(page[cell])
    return reaches(1, low) and reaches(-1, high)


def digits_kept(text):
    _, figures, exponent = Decimal(text).as_tuple()
    return max(len(figures), -exponent)


def unit_of(text, digits):
    """What its last digit is worth, once any zeros left off it, up to so many figures or places, are put back."""
    number = Decimal(text)
    return 10.0 ** min(number.as_tuple().exponent, max(number.adjusted() + 1 - digits, -digits) if number else -digits)


def behind(text, digits):
    """Values that a student may carry on with: this one, and others that round to it. A fraction may be rounded."""
    value = float(Fraction(text))
    if "/" in text:
        return [value, to_figures(digits)(value), to_places(digits)(value)]
    near = [value + share * unit_of(text, digits) for share in (0, -0.4999, 0.4999, -0.25, 0.25)]
    return list(dict.fromkeys([*near, to_figures(digits)(value), to_places(digits)(value)]))


def written_as(text):
    """The least and the greatest value that it would be accepted for: to three figures, rounded or cut off."""
    value = float(Fraction(text))
    if "/" in text:
        return value, value
    number, unit = Decimal(text), unit_of(text, 1 if "." in text else 3)
    half = max(unit, 10.0 ** (number.adjusted() - 2) if value else 0) / 2
    cut = math.copysign(unit, value) if len(number.as_tuple().digits) >= 3 else 0
    return value + min(cut, -half), value + max(cut, half)


def climb(point, work, choices, first, roundings, sign):
    """Changes one earlier value, or the rounding of one term, at a time. Undoes what lowers the cell × `sign`."""

    def result(chosen):
        """Terms are known by the order in which they are worked out."""
        terms = count()
        paper = Paper(point, chosen, lambda value: chosen.get(next(terms), first)(value))
        return paper.work(*work), next(terms)

    best, rng = -sign * math.inf, random.Random(0)
    chosen, changes = {own: values[0] for own, values in choices.items()}, dict(choices)
    for _ in range(PASSES):
        for own, values in list(changes.items()):
            mirror = (own[0], own[1][::-1]) if own in choices else own
            for value in rng.sample(values, len(values)):
                tried = chosen | {own: value, mirror: value}
                with suppress(ArithmeticError, ValueError):
                    found, terms = result(tried)
                    if sign * found >= sign * best:
                        best, chosen = found, tried
                        changes |= dict.fromkeys(range(terms), roundings)
                        yield best

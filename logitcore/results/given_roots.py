"""Where a given equation in one predictor reaches a chosen value."""

import math
from typing import NamedTuple

import numpy as np
from numpy.polynomial import Polynomial
lazy from scipy.optimize import brentq

from logitcore.data.given.terms import LOG_OF_BASE, Factor, Term
from logitcore.model.arrays import Array

SEARCHED = 15  # powers of ten, on either side of 1
POINTS = 6001
DOUBLE_ROOT = 1e-14  # a discriminant that is this small beside b² is only rounding


class Roots(NamedTuple):
    target: float  # the η that is wanted
    unknown: Factor | None  # η is a polynomial in this: the predictor or its logarithm. None if it is in neither
    coef: list[float]  # of that polynomial, the constant first
    solutions: list[float]  # for the unknown
    values: list[float]  # of the predictor


def roots(terms: list[Term], name: str, target: float) -> Roots:
    """The terms hold no other predictor."""
    factors = [factor for term in terms if term.coef for factor in term.factors]
    unknowns = {factor._replace(power=1, centre=0) for factor in factors} or {Factor(name)}
    if len(unknowns) > 1 or any(factor.power < 0 or factor.power % 1 for factor in factors):
        found = _searched(terms, name, target)
        return Roots(target, None, [], found, found)
    unknown = unknowns.pop()
    origin = next((factor.centre for factor in factors if factor.centre), 0.0)  # about which it loses no digits
    solutions = [origin + own for own in _real_roots(_polynomial(terms, origin) - target)]
    values = solutions
    if unknown.log:
        solutions = [own for own in solutions if abs(own * LOG_OF_BASE[unknown.log]) < 700]
        values = [math.exp(own * LOG_OF_BASE[unknown.log]) - unknown.shift for own in solutions]
    return Roots(target, unknown, _polynomial(terms, 0.0).coef.astype(float).tolist(), solutions, values)


def _polynomial(terms: list[Term], origin: float) -> Polynomial:
    """In the unknown less the origin."""
    total = Polynomial([0.0])
    for term in terms:
        if term.coef:
            powers = (Polynomial([origin - factor.centre, 1]) ** int(factor.power) for factor in term.factors)
            total = total + math.prod(powers, start=Polynomial([term.coef]))
    return total.trim()


def _real_roots(gap: Polynomial) -> list[float]:
    coef = gap.trim().coef
    if len(coef) == 3 and abs(coef[1] ** 2 - 4 * coef[0] * coef[2]) <= DOUBLE_ROOT * coef[1] ** 2:
        return [float(-coef[1] / (2 * coef[2])) + 0.0]
    with np.errstate(all="ignore"):
        if not np.isfinite(coef / coef[-1]).all():
            return []
        return sorted({float(own.real) + 0.0 for own in Polynomial(coef).roots() if not own.imag})


def _searched(terms: list[Term], name: str, target: float) -> list[float]:
    """Each change of sign on a grid is closed in on. The grid is finest where a factor starts or has a pole."""

    @np.errstate(all="ignore")
    def gap(x: Array) -> Array:
        return np.asarray(sum(term.coef * term.column({name: x}) for term in terms if term.coef) - target)

    edges = {0.0, *(-own.shift if own.log else own.centre for term in terms for own in term.factors)}
    steps = np.logspace(-SEARCHED, SEARCHED, POINTS)
    grid = np.unique([edge + np.concatenate([-steps, [0], steps]) for edge in edges])
    gaps = gap(grid)
    signs = np.where(np.isfinite(gaps), np.sign(gaps), np.nan)
    found = grid[signs == 0].tolist()
    for at in np.flatnonzero(signs[:-1] * signs[1:] < 0):
        x = brentq(gap, grid[at], grid[at + 1], xtol=1e-300, disp=False)
        if abs(gap(np.array(x))) <= min(abs(gaps[at]), abs(gaps[at + 1])):  # and not a pole
            found.append(x)
    return sorted(found)

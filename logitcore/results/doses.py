"""The value of one predictor at which π reaches a chosen probability, with the others held: an LD50, or any other.

Write u for the predictor as its own column has it, after any logarithm and centring. Then η = a + bu + cu², where a, b
and c are each linear in β, and c is 0 unless the model has the square.
"""

import math
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.polynomial import polynomial

from logitcore.data.coding import Variable, product_of
from logitcore.data.design import Design
from logitcore.model.arrays import Array
from logitcore.model.estimate import Estimate, cleaned
from logitcore.model.inference import critical_z
from logitcore.results.effects import Curve, needs_a_lost_product

type Stretches = tuple[tuple[float, float], ...]


class Dose(NamedTuple):
    value: float
    std_err: float  # by the delta method
    low: float  # with a logarithm, the interval is made for the logarithm and then turned back
    high: float
    fieller: Stretches  # every value at which Wald's test accepts the probability; an end may be infinite


class Trend(NamedTuple):
    """η as a polynomial in u − origin. Near the origin it loses no digits, however far that is from 0."""

    variable: Variable
    origin: float
    rows: Array  # a, b and c are these times β
    coef: Array
    spread: Array  # spread @ spread.T is their covariance

    def about(self, origin: float) -> Trend:
        t = origin - self.origin
        shift = np.array([[1, t, t * t], [0, 1, 2 * t], [0, 0, 1]])
        return Trend(self.variable, origin, shift @ self.rows, shift @ self.coef, shift @ self.spread)

    @property
    def std_err(self) -> Array:
        return np.asarray(np.hypot.reduce(self.spread, axis=1, initial=0.0))

    @property
    def has_square(self) -> bool:
        return bool(self.spread[2].any())

    @property
    def turn(self) -> Trend:
        """About the top or the bottom of the parabola, if c is not 0."""
        return self.about(self.origin - self.coef[1] / (2 * self.coef[2]))

    def along(self, values: Array) -> tuple[Array, Array]:
        """η and its standard error at these values of the predictor, in the table's units."""
        powers = np.vander(self.variable.numbers(values) - self.origin, 3, increasing=True)
        return powers @ self.coef, np.hypot.reduce(powers @ self.spread, axis=1, initial=0.0)

    def value(self, t: float = 0.0) -> float:
        """The predictor in the table's units, at t from the origin."""
        number = self.origin + t + (self.variable.centre or 0.0)
        with np.errstate(over="ignore"):
            return float(np.exp(number) if self.variable.log else number)


class Crossings(NamedTuple):
    trend: Trend
    curve: Curve
    probability: float
    level: float
    roots: list[Trend]  # the same trend, about each place where it reaches the target
    doses: list[Dose]
    is_determined: bool

    @property
    def target(self) -> float:
        """The η of the chosen probability."""
        return float(self.curve.link(self.probability))

    @property
    def leading_z(self) -> float:
        """How many standard errors the coefficient of the highest power is from 0."""
        k = 2 if self.trend.has_square else 1
        return float(abs(self.trend.coef[k]) / self.trend.std_err[k])

    @property
    def is_bounded(self) -> bool:
        """Whether Fieller's interval is. Far out, only the highest power counts."""
        return self.leading_z > critical_z(self.level)


def trend(design: Design, estimate: Estimate, variable: Variable, held: Mapping[str, float]) -> Trend:
    """`held` has a value for every other predictor."""
    origin = float(variable.numbers(design.values(variable)).mean())
    values = {name: np.array([value]) for name, value in held.items()}
    rows = np.zeros((3, len(design.columns)))
    for j, column in enumerate(design.columns):
        others = [factor for factor in column.factors if factor[0] != variable]
        rows[len(column.factors) - len(others), j] = product_of(others, values, np.array([0]))[0]
    rows = np.array([[1, origin, origin**2], [0, 1, 2 * origin], [0, 0, 1]]) @ rows
    Z = np.vstack([estimate.basis.apply(rows[:1]), rows[1:] @ estimate.basis.to_beta])
    found = Trend(variable, origin, rows, Z @ estimate.gamma, Z @ estimate.root)
    return found._replace(coef=cleaned(found.coef, found.std_err))


def crossings(
    design: Design,
    estimate: Estimate,
    curve: Curve,
    variable: Variable,
    held: Mapping[str, float],
    probability: float,
    level: float = 0.95,
) -> Crossings:
    along, z = trend(design, estimate, variable, held), critical_z(level)
    none = Crossings(along, curve, probability, level, [], [], is_determined=False)
    a, b, c = along.coef.tolist()
    roots = [along.about(along.origin + t) for t in _solve(a - none.target, b, c)]
    needed = np.array([root.rows[0] for root in roots]) if roots else along.rows
    is_left_out = not along.spread[1:].any()
    if is_left_out or needs_a_lost_product(design, estimate, needed).any():
        return none
    unit = float(np.ptp(variable.numbers(design.values(variable)))) or 1.0
    fieller = _fieller(roots[0], z, unit) if roots else ()
    return none._replace(roots=roots, doses=[_dose(root, z, fieller) for root in roots], is_determined=True)


def _solve(a: float, b: float, c: float) -> list[float]:
    """The roots of a + bt + ct², in order. Neither is found by subtracting numbers that are nearly equal."""
    if not c:
        return [-a / b] if b else []
    if (discriminant := b * b - 4 * a * c) < 0:
        return []
    q = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
    return sorted([q / c, a / q]) if discriminant else [q / c]


def _dose(root: Trend, z: float, fieller: Stretches) -> Dose:
    """An error in η moves the root by that error over the slope there."""
    slope = abs(float(root.coef[1]))
    std_err = float(root.std_err[0]) / slope if slope else math.inf
    stretch = root.value() if root.variable.log else 1.0  # the derivative of the table's value in u
    return Dose(root.value(), std_err * stretch, root.value(-z * std_err), root.value(z * std_err), fieller)


def _fieller(root: Trend, z: float, unit: float) -> Stretches:
    """Where (η − target)² ≤ z² Var(η). Both sides are polynomials in t = (u − origin) / unit."""
    powers = unit ** np.arange(3)
    gap, spread = root.coef * powers * [0, 1, 1], root.spread * powers[:, None]
    excess = np.convolve(gap, gap) - z * z * sum(np.convolve(own, own) for own in spread.T)
    ends = sorted({float(own.real) for own in polynomial.polyroots(excess) if not own.imag})
    stretches: list[tuple[float, float]] = []
    for low, high in pairwise([-math.inf, *ends, math.inf]):
        if polynomial.polyval(_between(low, high), excess) <= 0:
            joins = stretches and stretches[-1][1] == low
            stretches.append((stretches.pop()[0] if joins else low, high))
    # With no intercept, η may be known exactly at the root, which is then all that there is.
    return tuple((root.value(unit * low), root.value(unit * high)) for low, high in stretches or [(0.0, 0.0)])


def _between(low: float, high: float) -> float:
    if math.isinf(low):
        return 0.0 if math.isinf(high) else high - 1 - abs(high)
    return low + 1 + abs(low) if math.isinf(high) else (low + high) / 2

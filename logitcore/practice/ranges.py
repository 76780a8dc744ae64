"""Arithmetic on ranges of values, and how far rounding by hand can move a value."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from logitcore.model.arrays import Array, Mask

TIE = 1e-9  # of a unit: a value this near to halfway may be rounded either way


@dataclass(frozen=True)
class Range:
    """For each entry of an array, the least and the greatest that it may be."""

    low: Array
    high: Array

    @classmethod
    def at(cls, values: Any) -> Range:
        return cls(np.asarray(values, dtype=float), np.asarray(values, dtype=float))

    @property
    def middle(self) -> Array:
        return (self.low + self.high) / 2

    @property
    def radius(self) -> Array:
        return (self.high - self.low) / 2

    def __add__(self, other: Range) -> Range:
        return Range(self.low + other.low, self.high + other.high)

    def __neg__(self) -> Range:
        return Range(-self.high, -self.low)

    def __sub__(self, other: Range) -> Range:
        return self + -other

    def __mul__(self, other: Range) -> Range:
        corners = [own * its for own in (self.low, self.high) for its in (other.low, other.high)]
        return Range(reduce(np.minimum, corners), reduce(np.maximum, corners))

    def __getitem__(self, index: Any) -> Range:
        return Range(self.low[index], self.high[index])

    def __or__(self, other: Range) -> Range:
        """The narrowest range that holds both."""
        return Range(np.fmin(self.low, other.low), np.fmax(self.high, other.high))

    def __and__(self, other: Range) -> Range:
        return Range(np.fmax(self.low, other.low), np.fmin(self.high, other.high))

    def meets(self, other: Range) -> Mask:
        return (self.low <= other.high) & (other.low <= self.high)

    def reciprocal(self) -> Range:
        """Of a range that does not hold zero."""
        return Range(1 / self.high, 1 / self.low)

    def through(self, function: Callable[[Array], Array]) -> Range:
        """The function must never make a greater value the smaller."""
        return Range(function(self.low), function(self.high))

    def sum(self, axis: int = 0) -> Range:
        return self.through(lambda ends: ends.sum(axis))

    def pieces(self, count: int) -> Range:
        """Cut up along a new first axis. A formula that uses a value twice overstates less on each piece."""
        ends = np.linspace(self.low, self.high, count + 1 if self.radius.any() else 2)
        return Range(ends[:-1], ends[1:])

    def joined(self) -> Range:
        """The narrowest range that holds all the pieces."""
        return Range(np.fmin.reduce(self.low), np.fmax.reduce(self.high))

    def widened(self, by: Array | float) -> Range:
        return Range(self.low - by, self.high + by)

    def where(self, kept: Mask, other: Range) -> Range:
        return Range(np.where(kept, self.low, other.low), np.where(kept, self.high, other.high))


def unit_of_figure(values: Array | float, figures: int) -> Array:
    """What one unit in that significant figure is worth. Zero has no such figure, and gets a tiny unit."""
    return np.asarray(10.0 ** (np.floor(np.log10(np.abs(values) + 1e-280)) - figures + 1))


class Rounding(NamedTuple):
    """A person who keeps at least this many significant figures, or else this many decimal places."""

    figures: int
    places: float | Array
    cuts_off: bool = False  # whether the other digits may be dropped without rounding up

    @property
    def units_lost(self) -> float:
        return 1 if self.cuts_off else 0.5

    @property
    def relative(self) -> float:
        """The greatest share of a value that rounding to the figures can take."""
        return self.units_lost * 10.0 ** (1 - self.figures)

    def error(self, values: Array | float) -> Array:
        """The most that rounding can move values of this size."""
        return np.asarray(np.maximum(unit_of_figure(values, self.figures), 10.0**-self.places) * self.units_lost)

    def ways(self, values: Array, lean: float = TIE) -> Array:
        """Along a new first axis: the values as they are, and as each choice of digits would leave them."""
        coarsest = np.array(np.broadcast_arrays(unit_of_figure(values, self.figures), 10.0**-self.places))
        units = np.concatenate([coarsest, coarsest / 10, coarsest / 100])
        cut = [_cut(values, coarsest)] if self.cuts_off else []
        return np.concatenate([[values], _nearest(values, units, lean), *cut])

    def each(self, values: Range) -> Range:
        """A range for each of those ways, for a formula that uses the rounded value twice."""
        return Range(self.ways(values.low, -TIE), self.ways(values.high))

    def __call__(self, values: Range) -> Range:
        """The values, rounded or not."""
        return self.each(values).joined()


class Always(Rounding):
    """A person who shortens every value, to these figures or these places, whichever leaves fewer digits."""

    def ways(self, values: Array, lean: float = TIE) -> Array:
        unit = np.maximum(unit_of_figure(values, self.figures), 10.0**-self.places)
        return np.array([_cut(values, unit) if self.cuts_off else _nearest(values, unit, lean)])


def _nearest(values: Array, unit: Array, lean: float) -> Array:
    return np.asarray(np.rint(values / unit + lean) * unit)


def _cut(values: Array, unit: Array) -> Array:
    return np.asarray(np.trunc(values / unit * (1 + TIE / 1000)) * unit)


NO_ROUNDING = Rounding(12, 14)

"""Arithmetic on ranges of values, and how far rounding by hand can move a value."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from logitcore.model.arrays import Array, Mask


@dataclass(frozen=True)
class Range:
    """For each entry of an array, the least and the greatest that it may be."""

    low: Array
    high: Array

    @classmethod
    def at(cls, values: Any) -> "Range":
        return cls(np.asarray(values, dtype=float), np.asarray(values, dtype=float))

    @property
    def middle(self) -> Array:
        return (self.low + self.high) / 2

    @property
    def radius(self) -> Array:
        return (self.high - self.low) / 2

    def __add__(self, other: "Range") -> "Range":
        return Range(self.low + other.low, self.high + other.high)

    def __neg__(self) -> "Range":
        return Range(-self.high, -self.low)

    def __sub__(self, other: "Range") -> "Range":
        return self + -other

    def __mul__(self, other: "Range") -> "Range":
        corners = [own * its for own in (self.low, self.high) for its in (other.low, other.high)]
        return Range(reduce(np.minimum, corners), reduce(np.maximum, corners))

    def __getitem__(self, index: Any) -> "Range":
        return Range(self.low[index], self.high[index])

    def __or__(self, other: "Range") -> "Range":
        """The narrowest range that holds both."""
        return Range(np.fmin(self.low, other.low), np.fmax(self.high, other.high))

    def __and__(self, other: "Range") -> "Range":
        return Range(np.fmax(self.low, other.low), np.fmin(self.high, other.high))

    def meets(self, other: "Range") -> Mask:
        return (self.low <= other.high) & (other.low <= self.high)

    def reciprocal(self) -> "Range":
        """Of a range that does not hold zero."""
        return Range(1 / self.high, 1 / self.low)

    def through(self, function: Callable[[Array], Array]) -> "Range":
        """The function must never make a greater value the smaller."""
        return Range(function(self.low), function(self.high))

    def sum(self, axis: int = 0) -> "Range":
        return self.through(lambda ends: ends.sum(axis))

    def pieces(self, count: int) -> "Range":
        """Cut up along a new first axis. A formula that uses a value twice overstates less on each piece."""
        ends = np.linspace(self.low, self.high, count + 1)
        return Range(ends[:-1], ends[1:])

    def joined(self) -> "Range":
        """The narrowest range that holds all the pieces."""
        return Range(self.low.min(axis=0), self.high.max(axis=0))

    def widened(self, by: Array | float) -> "Range":
        return Range(self.low - by, self.high + by)

    def where(self, kept: Mask, other: "Range") -> "Range":
        return Range(np.where(kept, self.low, other.low), np.where(kept, self.high, other.high))


def unit_of_figure(values: Array | float, figures: int) -> Array:
    """What one unit in that significant figure is worth. Zero has no such figure, and gets a tiny unit."""
    return np.asarray(10.0 ** (np.floor(np.log10(np.abs(values) + 1e-280)) - figures + 1))


class Rounding(NamedTuple):
    """A person who keeps at least this many significant figures, or else this many decimal places."""

    figures: int
    places: int | Array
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

    def __call__(self, values: Range) -> Range:
        """The values, rounded or not."""
        return Range(self._least(values.low), -self._least(-values.high))

    def _least(self, values: Array) -> Array:
        least = values - self.error(values) / 10  # for one who keeps more digits
        for unit in (unit_of_figure(values, self.figures), 10.0**-self.places):
            least = np.fmin(least, np.ceil(values / unit - 0.5 - 1e-9) * unit)
            if self.cuts_off:
                least = np.fmin(least, np.trunc(values / unit) * unit)
        return np.asarray(least)


NO_ROUNDING = Rounding(12, 14)

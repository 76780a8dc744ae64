"""Seeded draws that are the same in every release and on every Python."""

import math
import random
import zlib
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from logitcore.lessons.logsum import LogSum
from logitcore.lessons.point import Point
from logitcore.model.likelihood import Likelihood


class Dice:
    """Built on `random()` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, purpose: str, seed: int) -> None:
        self._next = random.Random(zlib.crc32(purpose.encode()) + (seed << 32)).random

    def below(self, count: int) -> int:
        return int(self._next() * count)

    def pick[T](self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled[T](self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())

    def odds(self) -> Fraction:
        """Never 1, where too many mistakes give the right answer."""
        return Fraction(*self.shuffled([1, 2, 3, 4, 5, 7])[:2])

    def point(self) -> Point:
        """Three or four rows with both outcomes, and a beta at which every pi is a short fraction."""
        while True:
            x = sorted(self.shuffled([-2, -1, 0, 1, 2, 3])[: self.pick([3, 3, 4])])
            y = [self.below(2) for _ in x]
            base = Fraction(self.pick(["1", "2", "3", "4", "1/2", "1/3", "1/4"]))
            ratio = Fraction(self.pick(["2", "3", "1/2", "1/3"]))
            denominators = [sum((base * ratio**value).as_integer_ratio()) for value in x]
            if len(set(y)) == 2 and max(denominators) <= 10 and math.lcm(*denominators) <= 30:
                beta = LogSum.log(base), LogSum.log(ratio)
                return Point(line_through(x, y), np.array(beta, dtype=float), beta)


def line_through(x: Sequence[int], y: Sequence[int]) -> Likelihood:
    """0/1 outcomes, with an intercept and one predictor."""
    ones = np.ones(len(x))
    return Likelihood(np.column_stack([ones, x]), np.array(y, dtype=float), ones)

"""The terms of a given equation: each is a coefficient times some factors."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from logitcore.data.coding import INTERCEPT
from logitcore.data.spelling import label_of
from logitcore.model.arrays import Array

type Link = Literal["logit", "probit"]
type Values = Mapping[str, float | Array]

LOG_OF_BASE = {"log": 1.0, "log10": math.log(10), "log2": math.log(2)}


class Factor(NamedTuple):
    """(x − centre)^power or, with a logarithm, (log(x + shift) − centre)^power."""

    name: str
    power: float = 1
    centre: float = 0
    log: str = ""  # a key of LOG_OF_BASE
    shift: float = 0

    @property
    def is_plain(self) -> bool:
        return self == Factor(self.name)

    def inner(self, x: float | Array) -> Array:
        """What is raised to the power."""
        return np.asarray(np.log(x + self.shift) / LOG_OF_BASE[self.log] if self.log else x, float) - self.centre

    def at(self, x: float | Array) -> Array:
        return self.inner(x) ** self.power

    def slope(self, x: float) -> Array:
        outer = self.power * self.inner(x) ** (self.power - 1)
        return outer / ((x + self.shift) * LOG_OF_BASE[self.log]) if self.log else outer

    @property
    def label(self) -> str:
        label = f"{self.log}({self.name}{_added(self.shift)})" if self.log else self.name
        if self.centre or (self.log and self.power != 1):
            label = f"({label}{_added(-self.centre)})"
        return label + {1.0: "", 2.0: "²", 3.0: "³"}.get(self.power, f"^{self.power:g}".replace("-", "−"))


class Term(NamedTuple):
    coef: float
    factors: tuple[Factor, ...] = ()
    divisor: float = 1  # as in age²/100. The standard error is for the coefficient without it
    std_err: float = math.nan

    @property
    def label(self) -> str:
        label = " × ".join(factor.label for factor in self.factors) or INTERCEPT
        return label if self.divisor == 1 else f"{label} / {label_of(self.divisor)}"

    def has(self, name: str) -> bool:
        return any(factor.name == name for factor in self.factors)

    def column(self, values: Values) -> Array:
        """What the coefficient multiplies."""
        return np.asarray(math.prod(factor.at(values[factor.name]) for factor in self.factors)) / self.divisor

    def without(self, name: str) -> Term:
        return self._replace(factors=tuple(factor for factor in self.factors if factor.name != name))

    def derivative(self, name: str) -> list[tuple[Factor, Term]]:
        """The product rule: each factor that holds the predictor, with the rest of the term."""
        return [
            (factor, self._replace(factors=self.factors[:k] + self.factors[k + 1 :]))
            for k, factor in enumerate(self.factors)
            if factor.name == name
        ]


class Reading(NamedTuple):
    terms: list[Term]
    link: Link | None  # None if the text does not say
    notes: list[str]  # what was assumed
    is_table: bool = False


def merged(factors: tuple[Factor, ...]) -> tuple[Factor, ...]:
    """x × x is x²."""
    powers: dict[Factor, float] = {}
    for factor in factors:
        base = factor._replace(power=1)
        powers[base] = powers.get(base, 0) + factor.power
    return tuple(base._replace(power=power) for base, power in powers.items() if power)


def _added(number: float) -> str:
    return f" {'+' if number > 0 else '−'} {label_of(abs(number))}" if number else ""

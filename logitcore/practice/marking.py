"""One checker for numbers, vectors, matrices and formulas. Unreadable is not wrong."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

import numpy as np

from logitcore.lessons.logsum import LogSum
from logitcore.model.arrays import Array, Mask
from logitcore.model.rows import logistic
from logitcore.practice.expressions import exact_value, latex, value, walk
from logitcore.practice.grammar import MOST_CHARACTERS, Node, Unreadable, parse

RULE = "Give a fraction, a formula such as log 2, or a decimal with at least three significant figures."
LARGEST_VALUE = 1e30
_GAP = re.compile(r"(?<=[\d)\].])[ \t](?=[ \t]*(?:[-−+]\S|[^-−+*/^\s)\],;]))")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")


@dataclass(frozen=True)
class Marked:
    verdict: Literal["correct", "incorrect", "unreadable"]
    read_as: str = ""  # LaTeX
    mistake: str | None = None  # a key of MISTAKES
    message: str = ""
    position: int | None = None  # of the unreadable part of the text


@dataclass(frozen=True)
class Reading:
    """Typed numbers."""

    tree: Node
    values: Array
    rounded: bool  # whether a decimal was typed, or only fractions and logarithms

    def matches(self, key: Array | float, figures: int = 3) -> Mask:
        """Entry by entry: equal, or a decimal within half a unit of the key's third significant figure."""
        key = np.asarray(key, dtype=float)
        with np.errstate(all="ignore"):
            half_unit = 0.5 * 10 ** (np.floor(np.log10(np.abs(key))) - figures + 1)
            whole = (self.values == np.rint(self.values)) & (np.abs(self.values) >= 10 ** (figures - 1))
            allowed = np.where(self.rounded | whole, half_unit, 0) + 1e-9 * np.abs(key)
            noise = (np.abs(key) < 1e-12) & (self.values == 0) | (key == 0) & (np.abs(self.values) < 1e-12)
            return (np.abs(self.values - key) <= allowed) & np.isfinite(key) | noise

    def is_coarse(self, key: Array | float) -> bool:
        """Whether it is the key rounded to one or two figures."""
        pairs = zip(self.values.ravel(), np.ravel(key), self.matches(key).ravel(), strict=True)
        return self.rounded and all(ok or own in [float(f"{k:.{n}g}") for n in (1, 2)] for own, k, ok in pairs)


def read_numbers(text: str, shape: tuple[int, ...] = ()) -> Reading:
    """Numbers of the given shape. Spaces separate, and commas mark decimals, only where nothing else fits."""
    attempts = [text]
    if isinstance(text, str) and len(text) <= MOST_CHARACTERS:
        decimals = _DECIMAL_COMMA.sub(".", text)
        attempts += [decimals, _GAP.sub(",", text), _GAP.sub(",", decimals)] if shape else [decimals]
    errors = []
    for attempt in attempts:
        try:
            return _read(attempt, shape)
        except Unreadable as error:
            errors.append(error)
    raise errors[0]


def read_value(text: str) -> tuple[float, LogSum | None]:
    """A coefficient or a predictor's value, and the same exactly if it is made of fractions and their logarithms."""
    reading = read_numbers(text)
    if abs(reading.values) > LARGEST_VALUE:
        raise Unreadable("That is too large.")
    return float(reading.values), exact_value(reading.tree)


def _read(text: str, shape: tuple[int, ...]) -> Reading:
    tree = parse(text)
    values = value(tree)
    if values.size != np.prod(shape) or (values.squeeze().ndim > 1 and values.shape != shape):
        wanted = "one number" if not shape else f"{shape[0]} numbers, such as (1/2, -3)"
        raise Unreadable(f"Give {'a matrix, row by row, such as 1, 2; 3, 4' if len(shape) == 2 else wanted}.")
    if not np.isfinite(values).all():
        raise Unreadable("That is too large or not defined, so it has no value.")
    rounded = any(node.op == "number" and not node.text.isdigit() for node in walk(tree))
    return Reading(tree, values.reshape(shape), rounded)


@dataclass(frozen=True)
class Numeric:
    """A question's numerical key, and the answer that each mistake leads to."""

    key: Array
    slips: Mapping[str, Array] = field(default_factory=dict)

    def check(self, text: str) -> Marked:
        try:
            reading = read_numbers(text, np.shape(self.key))
        except Unreadable as error:
            return Marked("unreadable", message=str(error), position=error.at)
        read_as = latex(reading.tree)
        if reading.matches(self.key).all():
            return Marked("correct", read_as)
        mistake = next((name for name, wrong in self.slips.items() if reading.matches(wrong).all()), None)
        return Marked("incorrect", read_as, mistake or ("rounded-too-far" if reading.is_coarse(self.key) else None))


@dataclass(frozen=True)
class Formula:
    """A formula in eta, pi and y, compared by value on the model's domain."""

    key: str
    slips: tuple[tuple[str, str], ...] = ()  # a mistake, and a formula that it leads to
    outcomes: tuple[int, ...] = (0, 1)

    def check(self, text: str) -> Marked:
        try:
            tree = parse(text)
            if lists := [node for node in walk(tree) if node.op in ("items", "rows")]:
                if _DECIMAL_COMMA.search(text):
                    return self.check(_DECIMAL_COMMA.sub(".", text))
                raise Unreadable("Give one formula, not a list.", lists[0].at)
        except Unreadable as error:
            return Marked("unreadable", message=str(error), position=error.at)
        own = value(tree, _domain(self.outcomes))

        def same(formula: str) -> bool:
            return bool(np.allclose(own, _on_domain(formula, self.outcomes), rtol=1e-8, atol=1e-8))

        if same(self.key):
            return Marked("correct", latex(tree))
        return Marked("incorrect", latex(tree), next((name for name, wrong in self.slips if same(wrong)), None))


@cache
def _domain(outcomes: tuple[int, ...]) -> dict[str, Array]:
    """Both tails, as far as 1 - pi by subtraction stays accurate, at points that no formula can single out."""
    eta, y = (grid.ravel() for grid in np.meshgrid(np.sinh(np.linspace(-3.31, 3.29, 24)), np.array(outcomes, float)))
    x, beta1 = 1.7 + np.cos(3 * eta), np.sin(5 * eta) - 0.3
    return {"eta": eta, "pi": logistic(eta), "y": y, "x": x, "beta1": beta1, "beta0": eta - beta1 * x}


@cache
def _on_domain(formula: str, outcomes: tuple[int, ...]) -> Array:
    return value(parse(formula), _domain(outcomes))

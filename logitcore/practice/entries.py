"""One typed number, and how near its own form says that it must be."""

import math
from dataclasses import dataclass
from decimal import Decimal
from itertools import product
from typing import NamedTuple

import numpy as np

from logitcore.practice.ambiguity import other_readings
from logitcore.practice.expressions import applied, value
from logitcore.practice.grammar import LISTS, Node, Unreadable, walk
from logitcore.practice.ranges import Rounding, unit_of_figure

FIGURES = 3
NOISE = 1e-9  # relative to a value, for the error of floating point
FAR = 0.02  # no rounding to three figures moves a value by this share


class Digits(NamedTuple):
    """Of a number written out, such as 0.0330, 3.30% or 3.30 × 10⁻², which all have 3 figures and 4 places."""

    figures: int
    places: int

    @property
    def unit(self) -> float:
        return float(f"1e{-self.places}")


@dataclass(frozen=True)
class Entry:
    tree: Node
    value: float
    thousands: bool = False  # whether its decimal comma could have set off thousands, as in 1,250

    @property
    def is_rounded(self) -> bool:
        """Whether it was typed with decimals, or only with fractions and logarithms."""
        return any(map(_is_decimal, walk(self.tree)))

    @property
    def digits(self) -> Digits | None:
        """None if it is a calculation, and not one number written out."""
        return _digits(self.tree)

    def matches(self, key: float) -> bool:
        """Equal, or within half a unit of the key's third significant figure if it is written out, as 18.0 or 18 is."""
        if not math.isfinite(key):
            return False
        if (self.value == 0 and abs(key) < 1e-12) or (key == 0 and abs(self.value) < 1e-12):
            return True
        if abs(self.value - key) > FAR * abs(key):
            return False
        unit = float(unit_of_figure(key, FIGURES))
        if any(node.text.endswith("…") for node in walk(self.tree)) and self._is_cut_from(key, unit):
            return True
        is_long_whole = self.value.is_integer() and abs(self.value) >= 10 ** (FIGURES - 1)
        allowed = unit / 2 if self.is_rounded or self.digits or is_long_whole else 0
        return abs(self.value - key) <= allowed + NOISE * abs(key)

    def is_short_for(self, number: float) -> bool:
        """Whether it is that number, rounded or cut off at the last decimal written."""
        if not self.is_rounded or self.digits is None:
            return False
        unit = self.digits.unit
        return abs(self.value - number) <= unit / 2 + NOISE * abs(number) or self._is_cut_from(number, unit)

    def is_coarse(self, key: float) -> bool:
        """Whether it is the key rounded to one or two figures."""
        roundings = (float(f"{key:.{figures}g}") for figures in (1, 2))
        is_written_out = self.is_rounded or (self.digits is not None and self.digits.figures > 1)
        return is_written_out and any(math.isclose(self.value, rounded) for rounded in roundings)

    def agrees_with(self, other: Entry) -> bool:
        """Whether an = between the two holds, as far as their digits go."""
        pairs = [(self, other), (other, self)]
        if any(one.matches(two.value) or one.is_short_for(two.value) for one, two in pairs):
            return True
        return abs(self.value - other.value) <= _spread(self.tree) + _spread(other.tree)

    def other_readings(self) -> list[Entry]:
        others = [Entry(tree, float(value(tree))) for tree in other_readings(self.tree)]
        return [*others, Entry(self.tree, self.value * 1000)] if self.thousands else others

    def _is_cut_from(self, number: float, unit: float) -> bool:
        return self.value * number > 0 and 0 <= abs(number) - abs(self.value) < unit * (1 - NOISE)


def split_up(node: Node) -> tuple[tuple[int, ...], list[Node]]:
    """A tree's shape, and a tree for each entry, row by row. A factor outside a list goes into each of its entries."""
    parts = [split_up(arg) for arg in node.args]
    shapes = {shape for shape, _ in parts}
    if node.op in LISTS:
        if len(shapes) > 1:
            raise Unreadable("The rows here are not all the same length.", node.at)
        return (len(parts), *shapes.pop()), [tree for _, trees in parts for tree in trees]
    if shapes <= {()}:
        return (), [node]
    is_list = [bool(shape) for shape, _ in parts]
    is_scaled = (node.op == "mul" and not all(is_list)) or (node.op == "div" and not is_list[1])
    if len(shapes - {()}) > 1 or not (is_scaled or node.op in ("add", "sub", "neg", "percent")):
        raise Unreadable("Work this out first. A list can only be scaled, or added to one of its own size.", node.at)
    shape = max(shapes)
    columns = [trees if own else trees * math.prod(shape) for own, trees in parts]
    return shape, [node._replace(args=args, implied=False) for args in zip(*columns, strict=True)]


def _is_decimal(node: Node) -> bool:
    if node.op == "number":
        return not node.text.isdigit()
    return node.op in ("mul", "percent") and _digits(node) is not None


def _digits(node: Node) -> Digits | None:
    match node.op, node.args:
        case "number", _:
            _, figures, exponent = Decimal(node.text.rstrip("…")).as_tuple()
            return Digits(len(figures), -int(exponent))
        case "neg", [inner]:
            return _digits(inner)
        case "percent", [inner] if digits := _digits(inner):
            return Digits(digits.figures, digits.places + 2)
        case "mul", [inner, Node("pow", (Node("number", text="10"), power))] if digits := _digits(inner):
            tens = float(value(power))
            return Digits(digits.figures, digits.places - int(tens)) if tens.is_integer() and abs(tens) < 300 else None
    return None


def _spread(node: Node) -> float:
    """How far the value could move if each decimal in it was rounded, to three figures or places or to more."""
    if _is_decimal(node) and (digits := _digits(node)):
        return min(digits.unit / 2, float(Rounding(FIGURES, FIGURES).error(value(node))))
    ends = [(value(arg) - spread, value(arg) + spread) for arg in node.args for spread in [_spread(arg)]]
    if not ends:
        return 0.0
    with np.errstate(all="ignore"):
        moves = np.abs([applied(node, corner) for corner in product(*ends)] - value(node))
    return float(moves.max()) if np.isfinite(moves).all() else 0.0

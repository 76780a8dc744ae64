"""What an expression is worth as a function of η, with its exact derivatives.

Everything is a function of η, for y = 0 and for y = 1. So a derivative in π is one slope divided by another.
The arithmetic keeps 70 digits, which leaves plenty after a student's 1 − π has cancelled 16 of them in the tails.
"""

from collections.abc import Callable, Iterable
from decimal import Context, Decimal
from functools import cached_property, lru_cache

from logitcore.practice.deriving.notation import formula, is_derivative
from logitcore.practice.grammar import Node, Unreadable

MOST_ORDER, MOST_DEPTH = 3, 120

# What has no value becomes NaN or an infinity, and then equals nothing.
_EXACT = Context(prec=70, Emax=999, Emin=-999, traps=[])
_RELATIVE, _ABSOLUTE = Decimal("1e-24"), Decimal("1e-48")
_ETAS = ("0.6173", "-0.4391", "1.7219", "-2.1347", "7.9031", "-9.3127", "35.3011", "-36.7043")

MEANINGS = {
    "pi": "1/(1 + e^-eta)",
    "w": "pi(1-pi)",
    "l": "y log(pi) + (1-y) log(1-pi)",
    "L": "e^l",
    "U": "y - pi",
    "r": "y - pi",
    "H": "-pi(1-pi)",
    "x": "1.8377",
    "beta1": "0.7129",
    "beta0": "eta - beta1 * x",
}
_FUNCTIONS = {
    "exp": "e^u",
    "logistic": "1/(1 + e^-u)",
    "logit": "log(u/(1-u))",
    "log1p": "log(1+u)",
    "log10": "log(u)/log(10)",
    "log2": "log(u)/log(2)",
    "softplus": "log(1 + e^u)",
    "sqrt": "u^0.5",
    "abs": "(u^2)^0.5",
    "tanh": "1 - 2/(1 + e^(2u))",
    "cosh": "(e^u + e^-u)/2",
    "percent": "u/100",
}
_log, _exp = lru_cache(512)(_EXACT.ln), lru_cache(512)(_EXACT.exp)


class Curve:
    """A dual number at each point of the domain. Its slope is another, found only when it is asked for."""

    def __init__(self, values: Iterable[Decimal], slope: Callable[[], Curve] | None = None, *parts: Curve) -> None:
        self.depth: int = 1 + max((part.depth for part in parts), default=0)
        if self.depth > MOST_DEPTH:
            raise Unreadable("That has too many levels. Write it more simply.")
        self.values = tuple(values)
        self._slope = None if parts and all(part.is_constant for part in parts) else slope

    @property
    def is_constant(self) -> bool:
        """Whether it was built without η."""
        return self._slope is None

    @property
    def is_defined(self) -> bool:
        return all(value.is_finite() for value in self.values)

    @cached_property
    def slope(self) -> Curve:
        return self._slope() if self._slope else _ZERO

    def equals(self, other: Curve) -> bool:
        return all(map(_close, self.values, other.values, strict=True))

    def __add__(self, other: Curve) -> Curve:
        return self._with(other, _EXACT.add, lambda: self.slope + other.slope)

    def __sub__(self, other: Curve) -> Curve:
        return self._with(other, _EXACT.subtract, lambda: self.slope - other.slope)

    def __mul__(self, other: Curve) -> Curve:
        return self._with(other, _EXACT.multiply, lambda: self.slope * other + self * other.slope)

    def __truediv__(self, other: Curve) -> Curve:
        return self._with(other, _EXACT.divide, lambda: (self.slope - self / other * other.slope) / other)

    def __pow__(self, other: Curve) -> Curve:
        if self is _E:
            return other.exp()
        if other.is_constant:
            return self._with(other, _power, lambda: other * self ** (other - _ONE) * self.slope)
        return (other * self.log()).exp()

    def log(self) -> Curve:
        return Curve(map(_log, self.values), lambda: self.slope / self, self)

    def exp(self) -> Curve:
        return Curve(map(_exp, self.values), lambda: self.exp() * self.slope, self)

    def _with(self, other: Curve, join: Callable[..., Decimal], slope: Callable[[], Curve]) -> Curve:
        return Curve(map(join, self.values, other.values, strict=True), slope, self, other)


def _constant(value: Decimal) -> Curve:
    return Curve([value] * 2 * len(_ETAS))


_ZERO, _ONE, _E = _constant(Decimal(0)), _constant(Decimal(1)), _constant(_EXACT.exp(1))
_NAMES = {
    "e": _E,
    "eta": Curve(map(Decimal, _ETAS * 2), lambda: _ONE),
    "y": Curve(Decimal(y) for y in (1, 0) for _ in _ETAS),
}


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    if exponent.is_zero() and base.is_finite():  # as in y^y
        return Decimal(1)
    if exponent == _EXACT.to_integral_value(exponent):
        return _EXACT.power(base, exponent)
    return _exp(_EXACT.multiply(exponent, _log(base)))


def _close(first: Decimal, second: Decimal) -> bool:
    gap = _EXACT.subtract(first, second).copy_abs()
    return gap.is_finite() and gap <= _EXACT.fma(_RELATIVE, second.copy_abs(), _ABSOLUTE)


def same(first: Node, second: Node) -> bool:
    return curve(first).equals(curve(second))


@lru_cache(512)
def curve(node: Node) -> Curve:
    if is_derivative(node) and _order(node) > MOST_ORDER:
        raise Unreadable("That has too many derivatives inside one another.", node.at)
    return _applied(node, [curve(arg) for arg in node.args])


def _order(node: Node) -> int:
    return is_derivative(node) + max(map(_order, node.args), default=0)


def _applied(node: Node, args: list[Curve]) -> Curve:
    match node.op, args:
        case "number", _:
            return _constant(_EXACT.create_decimal(node.text.removesuffix("…")))
        case "name", _:
            return _NAMES.get(node.text) or curve(formula(MEANINGS[node.text]))
        case "neg", [a]:
            return _ZERO - a
        case "add", [a, b]:
            return a + b
        case "sub", [a, b]:
            return a - b
        case "mul", [a, b]:
            return a * b
        case "div", [a, b]:
            return a / b
        case "pow", [a, b]:
            return a**b
        case "call", [a] if node.text == "log":
            return a.log()
        case "prime", [function]:
            return function.slope
        case "derivative", [variable, function]:
            return function.slope / variable.slope
        case "with slope", [function, slope]:  # how slips.py models a wrong rule of differentiation
            return Curve(function.values, lambda: slope)
    return _called(formula(_FUNCTIONS[node.text or node.op]), args[0])


def _called(body: Node, argument: Curve) -> Curve:
    return argument if body.text == "u" else _applied(body, [_called(arg, argument) for arg in body.args])

"""What a typed tree is worth, as floats and exactly, and how it is typeset."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from logitcore.lessons.logsum import LogSum
from logitcore.model.arrays import Array
from logitcore.model.rows import logistic
from logitcore.practice.grammar import Node, Unreadable

_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "pow": np.power,
    "neg": np.negative,
    "log": np.log,
    "log10": np.log10,
    "log2": np.log2,
    "log1p": np.log1p,
    "exp": np.exp,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "tanh": np.tanh,
    "cosh": np.cosh,
    "percent": lambda share: share / 100,
    "logistic": logistic,
    "logit": lambda p: np.log(p / (1 - p)),
    "softplus": lambda t: np.logaddexp(0, t),
}
_SYMBOLS = {"eta": r"\eta", "pi": r"\pi", "beta0": r"\beta_0", "beta1": r"\beta_1", "l": r"\ell"}
_BINDING = {
    "add": 1,
    "sub": 1,
    "neg": 1,
    "mul": 2,
    "call": 2,
    "div": 3,
    "pow": 3,
    "percent": 3,
    "derivative": 2,
    "prime": 3,
}
_FUNCTIONS = {"log": r"\log", "exp": r"\exp", "log10": r"\log_{10}", "log2": r"\log_{2}"}


def value(node: Node, names: Mapping[str, Array] | None = None) -> Array:
    """Of a tree with no lists. Infinite or NaN where the arithmetic fails."""
    with np.errstate(all="ignore"):
        return np.asarray(_value(node, {"e": np.e, **(names or {})}))


def _value(node: Node, names: Mapping[str, Any]) -> Any:
    if node.op == "number":
        return np.float64(_continued(node.text))
    if node.op == "name":
        if node.text not in names:
            meaning = "the probability" if node.text == "pi" else "a symbol"
            raise Unreadable(f"“{node.text}” is {meaning}, and this answer is made of numbers.", node.at)
        return names[node.text]
    return applied(node, [_value(arg, names) for arg in node.args])


def applied(node: Node, args: Sequence[Any]) -> Any:
    """The node's own operation, on these values."""
    return _OPERATIONS[node.text or node.op](*args)


def _continued(number: str) -> str:
    """Dots repeat the last digit in 0.3… and 0.1666…, but in 0.6931… they only say that there are more."""
    if not number.endswith("…"):
        return number
    digits = number.removesuffix("…")
    repeats = len(digits.replace(".", "").lstrip("0")) < 3 or re.search(r"(\d)\1\1$", digits)
    return digits + digits[-1] * 17 if repeats else digits


def exact_value(node: Node) -> LogSum | None:
    """The same number with no rounding, if it is made of fractions and their logarithms."""
    if node.op == "number":
        return None if node.text.endswith("…") else _modest(Fraction(node.text))
    args = [exact for arg in node.args if (exact := exact_value(arg)) is not None]
    if len(args) < len(node.args):
        return None
    match node.text or node.op, args:
        case "neg", [a]:
            return -a
        case "abs", [a]:
            return abs(a)
        case "percent", [a]:
            return a * Fraction(1, 100)
        case "add", [a, b]:
            return a + b
        case "sub", [a, b]:
            return a - b
        case "mul", [a, b] if not (a.logs and b.logs):
            return b * a.rational if b.logs else a * b.rational
        case "div", [a, b] if b.rational and not b.logs:
            return a * (1 / b.rational)
        case "pow", [a, b] if a.rational and not (a.logs or b.logs) and b.rational in range(-20, 21):
            return _modest(a.rational ** int(b.rational))
        case "log", [a] if not a.logs and a.rational > 0 and _modest(a.rational):
            return LogSum.log(a.rational)
        case "logit", [a] if not a.logs and 0 < a.rational < 1 and _modest(a.rational):
            return LogSum.log(a.rational / (1 - a.rational))
    return None


def _modest(number: Fraction) -> LogSum | None:
    return LogSum(number) if max(abs(number.numerator), number.denominator) <= 10**7 else None


def latex(node: Node) -> str:
    args = node.args
    match node.op:
        case "number":
            figures, _, exponent = node.text.replace("…", "...").partition("e")
            return rf"{{{figures} \times 10^{{{int(exponent)}}}}}" if exponent else figures
        case "name":
            return _SYMBOLS.get(node.text, node.text)
        case "add" | "sub":
            right = _bracketed(args[1], 2) if node.op == "sub" or args[1].op == "neg" else latex(args[1])
            return f"{latex(args[0])} {'+' if node.op == 'add' else '-'} {right}"
        case "neg":
            return "-" + _bracketed(args[0], 2)
        case "mul":
            left = latex(args[0]) if args[0].op == "neg" else _bracketed(args[0], 2)
            right = _bracketed(args[1], 2)
            dot = right[0] in "0123456789.{" or right.startswith(r"\frac")
            return left + (r" \cdot " if dot else r"\,") + right
        case "div":
            return rf"\frac{{{latex(args[0])}}}{{{latex(args[1])}}}"
        case "pow":
            return f"{{{_bracketed(args[0], 4)}}}^{{{latex(args[1])}}}"
        case "call" if node.text == "sqrt":
            return rf"\sqrt{{{latex(args[0])}}}"
        case "call" if node.text == "abs":
            return rf"\left|{latex(args[0])}\right|"
        case "call":
            return _FUNCTIONS.get(node.text, rf"\operatorname{{{node.text}}}") + rf"\left({latex(args[0])}\right)"
        case "percent":
            return _bracketed(args[0], 3) + r"\%"
        case "prime":
            return latex(args[0]) + "'" if args[0].op == "prime" else _bracketed(args[0], 4) + "'"
        case "derivative":
            return _derivative(*args)
    if all(arg.op == "items" for arg in args):
        lines = (" & ".join(map(latex, arg.args)) for arg in args)
        return r"\begin{pmatrix} " + r" \\ ".join(lines) + r" \end{pmatrix}"
    return r"\left(" + r",\; ".join(map(latex, args)) + r"\right)"


def _derivative(variable: Node, function: Node) -> str:
    power = ""
    if function.op == "derivative" and function.args[0].text == variable.text:
        power, function = "^2", function.args[1]
    below = f"d{latex(variable)}{power}"
    if function.op == "name":
        return rf"\frac{{d{power}{latex(function)}}}{{{below}}}"
    return rf"\frac{{d{power}}}{{{below}}}\left[{latex(function)}\right]"


def _bracketed(node: Node, needed: int) -> str:
    return rf"\left({latex(node)}\right)" if _BINDING.get(node.op, 9) < needed else latex(node)

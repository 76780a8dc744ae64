"""From typed text to a tree. Nothing is ever executed: the tree holds only the operations named here."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from logitcore.errors import InputError

MOST_CHARACTERS, MOST_DEPTH = 400, 50

_ROW = r"(?:_i|_\{i\}|_\(i\)|ᵢ|\[i\]|i)?"
_X = rf"x{_ROW}"
# Each name with its spellings. Where one spelling begins another, the longer comes first.
NAMES = {
    "eta": rf"(?:\\?eta|η){_ROW}|{_X} *(?:\^ *(?:\{{ *)?(?:t|\\top)(?: *\}})?|['′ᵀ]|\.t ?@|@) *(?:\\?beta|β)|z{_ROW}",
    "beta0": r"(?:\\?beta|β|b)(?:_?0|_\{0\}|₀)",
    "beta1": r"(?:\\?beta|β|b)(?:_?1|_\{1\}|₁)",
    "pi": rf"(?:\\?pi|π|p){_ROW}(?:\({_X}\))?",
    "y": rf"y{_ROW}",
    "x": _X,
    "e": "e",
}
FUNCTIONS = {
    "logistic": r"logistic|expit|sigmoid|plogis|invlogit|\\?sigma|σ",
    "logit": "logit|qlogis",
    "logaddexp": "logaddexp",
    "log1p": "log1p",
    "log10": r"\\?log(?:10(?= ?[({\[])|_10|_\{10\}|₁₀)|lg",
    "log": r"\\?(?:log(?:_e|_\{e\}|ₑ)?|ln)",
    "softplus": "softplus",
    "exp": r"\\?exp",
    "sqrt": r"\\?sqrt|√",
    "array": r"array|matrix|c(?=\()",
}

_GRAMMAR = rf"""
?start: rows
?rows: items | items (";" items)+                     -> rows
?items: sum | sum ("," sum)+                          -> items
?sum: product | sum "+" product -> add | sum "-" product -> sub
?product: signed | product _TIMES signed -> mul | product _OVER signed -> div | product power -> beside
?signed: power | "-" signed -> neg | "+" signed
?power: atom | atom _POWER signed -> pow | atom SUPER -> pow | FUNCTION bare -> call
?bare: plain | plain _POWER signed -> pow | plain SUPER -> pow | "-" power -> neg | FUNCTION group -> call
?atom: plain | group | FUNCTION group -> call
?plain: NUMBER -> number | VULGAR -> number | NAME -> name | _FRAC group group -> div
?group: "(" rows ")" | "[" rows "]" | "{{" rows "}}"
FUNCTION.3: /{"|".join(FUNCTIONS.values())}/i
NAME.2: /{"|".join(NAMES.values())}/i
NUMBER: /(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{{1,3}}(?![0-9]))?/i
VULGAR: /[¼-¾⅐-⅞]/
SUPER: /⁻?[⁰¹²³⁴-⁹]+/
_POWER.2: "^" | "**"
_TIMES: /[*·×⋅∙∗]|\\cdot|\\times/
_OVER: /[\/÷⁄∕]|\\div/
_FRAC: /\\[dt]?frac/
%ignore /\s+/
"""

# Decoration, each piece swapped for text of the same length so that errors can point into what was typed.
_DECORATION: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"^.*(?:=|≈|\\approx)", ""),
    (r"\\begin\{[pb]?matrix\}", "["),
    (r"\\end\{[pb]?matrix\}", "]"),
    (r"\\\\(?:\[\d+pt\])?|(?<=[^\s,;\[(])[ \r]*\n(?=\s*[^\s\])])", ";"),
    (r"&", ","),
    (r"\\(?:mathrm|mathsf|mathit|text|operatorname|hat)\{(\\?\w+)\}", lambda match: match[1]),
    (r"\\(?:left|right|[bB]igg?[lr]?|displaystyle|q?quad|hat|[,;:! ])|[$`]|\u0302|\u2061", ""),
    (r"^\s*\\[(\[]|\\[)\]]\s*$|\\(?=[{}])|\b(?:np|numpy|math|scipy\.special|scipy|special|torch)\.", ""),
    (r"\\[dt]?frac ?(\d) ?(\d)", lambda match: f"({match[1]}/{match[2]})"),
    (r"(?<=[)\]])\s*(?:\^\s*\{?\s*(?:t|\\top)\s*\}?|['′ᵀ]|\.t)\s*$|(?<=[^\d\s.])\.\s*$|[,;]\s*$", ""),
]


class Node(NamedTuple):
    op: str
    args: tuple["Node", ...] = ()
    text: str = ""  # a number as typed, or a name
    at: int = 0
    depth: int = 0


class Unreadable(InputError):
    """Text that is not an answer at all, right or wrong."""

    def __init__(self, message: str, at: int | None = None) -> None:
        super().__init__(message)
        self.at = at


def parse(text: str) -> Node:
    from lark import UnexpectedCharacters, UnexpectedToken

    if not isinstance(text, str) or not text.strip():
        raise Unreadable("Type an answer first.")
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"That is longer than the limit of {MOST_CHARACTERS} characters.")
    plain = _undecorated(text)
    try:
        tree: Node = _parser().parse(plain)
    except UnexpectedCharacters as error:
        at = error.pos_in_stream or 0
        word = next((match for match in re.finditer(r"\\?[^\W\d]+", plain) if match.start() <= at < match.end()), None)
        if word:
            raise Unreadable(f"“{word[0]}” is not a name that is known here.", word.start()) from None
        raise Unreadable(f"“{text[at]}” cannot be used here.", at) from None
    except UnexpectedToken as error:
        if error.token.type == "$END":
            raise Unreadable("It stops too soon: a bracket or a value is missing.", len(text.rstrip())) from None
        raise Unreadable(f"“{error.token}” was not expected here.", error.token.start_pos) from None
    return tree


def _undecorated(text: str) -> str:
    text = "".join(map(_plain_character, text))
    for pattern, swap in _DECORATION:
        for match in re.finditer(pattern, text, re.IGNORECASE):
            new = swap if isinstance(swap, str) else swap(match)
            text = text[: match.start()] + new.ljust(len(match[0])) + text[match.end() :]
    return text


def _plain_character(character: str) -> str:
    """One character for one: true minus signs, and the italic letters that are copied from typeset pages."""
    if character in "−–—‐":
        return "-"
    styled = unicodedata.decomposition(character).startswith(("<font>", "<wide>"))
    return unicodedata.normalize("NFKC", character)[0] if styled else character


def _node(op: str, *args: Node, text: str = "") -> Node:
    depth = 1 + max(arg.depth for arg in args)
    if depth > MOST_DEPTH:
        raise Unreadable("That has too many levels. Write it more simply.", args[0].at)
    return Node(op, args, text, args[0].at, depth)


def _which(spellings: dict[str, str], token: str) -> str:
    return next(name for name, pattern in spellings.items() if re.fullmatch(pattern, token, re.IGNORECASE))


class _Builder:
    """Lark calls the method named after each rule."""

    def __getattr__(self, op: str) -> Callable[[list[Node]], Node]:
        if op not in ("rows", "items", "add", "sub", "mul", "div", "neg"):
            raise AttributeError(op)
        return lambda args: _node(op, *args)

    def number(self, args: list[Any]) -> Node:
        token = args[0]
        if token.type == "NUMBER":
            return Node("number", text=token.lower(), at=token.start_pos)
        value = Fraction(unicodedata.numeric(token)).limit_denominator(10)
        return _node("div", *(Node("number", text=str(part), at=token.start_pos) for part in value.as_integer_ratio()))

    def name(self, args: list[Any]) -> Node:
        return Node("name", text=_which(NAMES, args[0]), at=args[0].start_pos)

    def pow(self, args: list[Any]) -> Node:
        base, exponent = args
        if not isinstance(exponent, Node):
            digits = unicodedata.normalize("NFKC", exponent)
            size = Node("number", text=digits.lstrip("−"), at=exponent.start_pos)
            exponent = _node("neg", size) if digits[0] == "−" else size
        return _node("pow", base, exponent)

    def call(self, args: list[Any]) -> Node:
        token, argument = args
        name = {"c": "array", "log10": "log10"}.get(token.lower().lstrip("\\")) or _which(FUNCTIONS, token)
        if name == "array":
            return argument
        pair = argument.op == "items" and len(argument.args) == 2
        if name == "logaddexp" and pair:
            return _node("call", _node("add", *(_node("call", arg, text="exp") for arg in argument.args)), text="log")
        if name == "logaddexp" or argument.op in ("items", "rows"):
            raise Unreadable(f"“{token}” has the wrong number of values in its brackets.", token.start_pos)
        return _node("call", argument, text=name)._replace(at=token.start_pos)

    def beside(self, args: list[Node]) -> Node:
        """A product with no sign, as in 2x. A number may not come second: "1 1/2" and "x2" are too easily misread."""
        left, right = args
        if (right.args[0] if right.op == "pow" else right).op == "number":
            raise Unreadable("Put an operator or a comma before this number.", right.at)
        return _node("mul", left, right)


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())

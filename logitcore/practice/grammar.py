"""From a typed expression to a tree. Nothing is ever executed: the tree holds only the operations named here."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

lazy from lark import Lark, UnexpectedCharacters, UnexpectedToken

from logitcore.errors import InputError
from logitcore.practice.symbols import FUNCTIONS, NAMES, TRANSPOSE, undecorated

MOST_CHARACTERS, MOST_DEPTH = 400, 50
LISTS = ("items", "rows")

_DECIMAL = r" *-?[0-9]+(?:\.[0-9]+)? *"
_DECIMALS = re.compile(rf"{_DECIMAL}(?:[,;]{_DECIMAL})*")
_VULGAR = "[¼-¾⅐-⅞]"
_SHORT_FRAC = r"\\[dt]?frac ?([0-9]) ?([0-9])"
_RATIO = rf"{_VULGAR}|{_SHORT_FRAC}"
_MIXED = rf"([1-9][0-9]*)(?: *(?:{_RATIO}|\\[dt]?frac\{{[0-9]+\}}\{{[0-9]+\}})| [0-9]+[\/⁄][0-9]+(?![0-9.]| *[\^\/(²]))"
_RECURRING = r"[0-9]*\.(?:\([0-9]+\)|[0-9]*(?:\\(?:overline|bar|dot)\{[0-9]+\}|[0-9](?:[̄̅̇]| *(?:recurring|repeating))))"

GRAMMAR = rf"""
?start: rows
?rows: items | items (";" items)+                     -> rows
?items: sum | sum ("," sum)+                          -> items
?sum: product | sum "+" product -> add | sum "-" product -> sub
?product: signed | product _TIMES signed -> mul | product _OVER signed -> div | product power -> beside
?signed: power | "-" signed -> neg | "+" signed
?power: atom | atom _POWER signed -> pow | atom SUPER -> pow | FUNCTION bare -> call | atom "%" -> percent
    | group _TRANSPOSE -> transpose | FUNCTION group _TRANSPOSE -> transposed_call
?bare: plain | plain _POWER signed -> pow | plain SUPER -> pow | "-" power -> neg | FUNCTION group -> call
?atom: plain | group | FUNCTION group -> call
?plain: NUMBER -> number | RATIO -> ratio | MIXED -> mixed | RECURRING -> recurring | NAME -> name
    | _FRAC group group -> frac
group: "(" rows ")" | "[" rows "]" | "{{" rows "}}" | "⟦" sum "⟧" -> bars
FUNCTION.3: /{"|".join(FUNCTIONS.values())}/i
NAME.2: /{"|".join(NAMES.values())}/i
MIXED.2: /{_MIXED}/
RECURRING.2: /{_RECURRING}/
RATIO.2: /{_RATIO}/
NUMBER: /[0-9]*\.[0-9]+ *(?:\.\.+|…)|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]{{1,3}}(?![0-9]))?/i
SUPER: /⁻?[⁰¹²³⁴-⁹]+/
_TRANSPOSE.3: /{TRANSPOSE}(?![a-z])/i
_POWER.2: "^" | "**"
_TIMES: /[*·×⋅∙∗]|\\cdot|\\times/
_OVER: /[\/÷⁄∕]|\\div/
_FRAC: /\\[dt]?frac/
%ignore /\s+/
"""


class Node(NamedTuple):
    op: str
    args: tuple[Node, ...] = ()
    text: str = ""  # a number as typed, or a name
    at: int = 0
    depth: int = 0
    bracketed: bool = False
    implied: bool = False  # a product written with no sign


class Unreadable(InputError):
    """Text that is not an answer at all, right or wrong."""

    def __init__(self, message: str, at: int | None = None) -> None:
        super().__init__(message)
        self.at = at


def plain_text(text: str) -> str:
    """Typed text of an allowed length, without its decoration."""
    if not isinstance(text, str) or not text.strip():
        raise Unreadable("Type an answer first.")
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"That is longer than the limit of {MOST_CHARACTERS} characters.")
    return undecorated(text)


def is_only_decimals(text: str) -> bool:
    """Whether it is like "-0.25" or "1, 2; 3, 4". Such text needs no search for anything else."""
    return isinstance(text, str) and len(text) <= MOST_CHARACTERS and bool(_DECIMALS.fullmatch(text))


def parse(text: str) -> Node:
    """One expression, with no = in it."""
    return parse_plain(plain_text(text))


def parse_plain(plain: str, parser: Any = None) -> Node:
    """`parser` is for a grammar that extends this one."""
    if parser is None and is_only_decimals(plain):
        return _decimals(plain)
    try:
        tree: Node = (parser or _parser()).parse(plain)
    except (UnexpectedCharacters, UnexpectedToken) as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise Unreadable("It stops too soon: a bracket or a value is missing.", len(plain.rstrip())) from None
        at = error.pos_in_stream or 0
        if isinstance(error, UnexpectedToken):
            raise Unreadable(f"“{re.sub('[⟦⟧]', '|', error.token)}” was not expected here.", at) from None
        word = next((match for match in re.finditer(r"\\?[^\W\d]+", plain) if match.start() <= at < match.end()), None)
        if word:
            raise Unreadable(f"“{word[0]}” is not a name that is known here.", word.start()) from None
        raise Unreadable(f"“{plain[at]}” cannot be used here.", at) from None
    used = names_in(tree)
    return _in_context(tree, used) if used & {"x beta", "b", "q"} else tree


def _decimals(plain: str) -> Node:
    """The parser's own tree for the commonest answers, made far more quickly. Marking a class reads thousands."""
    rows: list[list[Node]] = [[]]
    for match in re.finditer(r";|(-?)([0-9.]+)", plain):
        if match[0] == ";":
            rows.append([])
        else:
            number = Node("number", text=match[2], at=match.start(2))
            rows[-1].append(joined("neg", number) if match[1] else number)
    lists = [joined("items", *row) if len(row) > 1 else row[0] for row in rows]
    return joined("rows", *lists) if len(lists) > 1 else lists[0]


def walk(node: Node) -> Iterator[Node]:
    yield node
    for arg in node.args:
        yield from walk(arg)


def names_in(tree: Node) -> set[str]:
    return {node.text for node in walk(tree) if node.op == "name"}


def joined(op: str, *args: Node, text: str = "") -> Node:
    depth = 1 + max(arg.depth for arg in args)
    if depth > MOST_DEPTH:
        raise Unreadable("That has too many levels. Write it more simply.", args[0].at)
    return Node(op, args, text, args[0].at, depth)


def _in_context(node: Node, used: set[str]) -> Node:
    """Settles the names whose meaning depends on the others that are used."""
    if node.op != "name":
        return node._replace(args=tuple(_in_context(arg, used) for arg in node.args))

    def name(text: str) -> Node:
        return node._replace(text=text)

    match node.text:
        case "x beta" if used & {"beta0", "b"} and "beta1" not in used:  # with the intercept apart, β is the slope
            return joined("mul", name("beta1"), name("x"))._replace(bracketed=True)
        case "x beta":
            return name("eta")
        case "b" if "x beta" in used:
            return name("beta0")
        case "q" if "pi" in used:
            return joined("sub", Node("number", text="1", at=node.at), name("pi"))._replace(bracketed=True)
        case "b" | "q":
            raise Unreadable(f"“{node.text}” means different things in different courses. Use eta or pi.", node.at)
    return node


def _which(spellings: dict[str, str], token: str) -> str:
    return next(name for name, pattern in spellings.items() if re.fullmatch(pattern, token, re.IGNORECASE))


def _fraction(value: Fraction, at: int) -> Node:
    parts = (Node("number", text=str(part), at=at) for part in value.as_integer_ratio())
    return joined("div", *parts)._replace(bracketed=True)


def _ratio(text: str, at: int) -> Fraction:
    if re.fullmatch(_VULGAR, text):
        return Fraction(unicodedata.numeric(text)).limit_denominator(10)
    short = re.fullmatch(_SHORT_FRAC, text)
    top, bottom = map(int, short.groups() if short else re.findall("[0-9]+", text))
    if not bottom:
        raise Unreadable("That divides by zero.", at)
    return Fraction(top, bottom)


def _is_whole(node: Node) -> bool:
    return node.op == "number" and node.text.isdigit()


class Builder:
    """Lark calls the method named after each rule."""

    def __getattr__(self, op: str) -> Callable[[list[Node]], Node]:
        if op not in (*LISTS, "add", "sub", "mul", "neg", "percent"):
            raise AttributeError(op)
        return lambda args: joined(op, *args)

    def group(self, args: list[Node]) -> Node:
        return args[0]._replace(bracketed=True)

    def bars(self, args: list[Node]) -> Node:
        return joined("call", self.group(args), text="abs")._replace(bracketed=True)

    def frac(self, args: list[Node]) -> Node:
        return joined("div", *args)._replace(bracketed=True)

    def div(self, args: list[Node]) -> Node:
        top, bottom = args
        if _is_whole(top) and bottom.op == "percent" and _is_whole(bottom.args[0]) and not bottom.bracketed:
            return joined("percent", joined("div", top, bottom.args[0]))  # 100/3 %
        return joined("div", top, bottom)

    def number(self, args: list[Any]) -> Node:
        return Node("number", text=re.sub(r" *(?:\.\.+|…)", "…", args[0].lower()), at=args[0].start_pos)

    def ratio(self, args: list[Any]) -> Node:
        return _fraction(_ratio(args[0], args[0].start_pos), args[0].start_pos)

    def mixed(self, args: list[Any]) -> Node:
        whole, rest = re.split("(?<=[0-9])(?![0-9]) *", args[0], maxsplit=1)
        at = args[0].start_pos
        part = _ratio(rest, at)
        if not 0 < part < 1:
            raise Unreadable("Put an operator or a comma before this fraction.", args[0].end_pos - len(rest))
        return _fraction(int(whole) + part, at)

    def recurring(self, args: list[Any]) -> Node:
        start, *marked = re.findall(r"[0-9.]+", args[0])
        start, block = (start, marked[0]) if marked else (start[:-1], start[-1])
        places = len(start.partition(".")[2])
        tail = Fraction(int(block), (10 ** len(block) - 1) * 10**places)
        return _fraction(Fraction(f"0{start}0") + tail, args[0].start_pos)

    def name(self, args: list[Any]) -> Node:
        return Node("name", text=_which(NAMES, args[0]), at=args[0].start_pos)

    def pow(self, args: list[Any]) -> Node:
        base, exponent = args
        if not isinstance(exponent, Node):
            digits = unicodedata.normalize("NFKC", exponent)
            size = Node("number", text=digits.lstrip("−"), at=exponent.start_pos)
            exponent = self.group([joined("neg", size) if digits[0] == "−" else size])
        return joined("pow", base, exponent)

    def transpose(self, args: list[Node]) -> Node:
        (inner,) = args
        if inner.op not in LISTS:
            raise Unreadable("A prime or a transpose can follow only a list of numbers. Work it out first.", inner.at)
        if any(row.op not in LISTS for row in inner.args) or len({len(row.args) for row in inner.args}) > 1:
            return inner
        columns = zip(*(row.args for row in inner.args), strict=True)
        return joined("rows", *(joined("items", *column) for column in columns))

    def transposed_call(self, args: list[Any]) -> Node:
        return self.transpose([self.call(args)])

    def call(self, args: list[Any]) -> Node:
        token, argument = args
        name = _which(FUNCTIONS, token)
        if name == "array":
            return argument
        if name == "logaddexp" and argument.op == "items" and len(argument.args) == 2:
            total = joined("add", *(joined("call", self.group([arg]), text="exp") for arg in argument.args))
            return joined("call", self.group([total]), text="log")
        if name == "logaddexp" or argument.op in LISTS:
            raise Unreadable(f"“{token}” has the wrong number of values in its brackets.", token.start_pos)
        return joined("call", argument, text=name)._replace(at=token.start_pos)

    def beside(self, args: list[Node]) -> Node:
        """A product with no sign, as in 2x. A bare number may not come second: "x2" is too easily misread."""
        left, right = args
        first = right.args[0] if right.op in ("pow", "percent") and not right.bracketed else right
        if first.op == "number" and not first.bracketed:
            raise Unreadable("Put an operator or a comma before this number.", right.at)
        return joined("mul", left, right)._replace(implied=True)


@cache
def _parser() -> Any:
    return Lark(GRAMMAR, parser="lalr", lexer="basic", transformer=Builder())

"""The grammar of expressions, extended with derivatives and with names for what is differentiated.

It adds two kinds of node: "derivative", of a variable and a function, and "prime", of a function of η.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

lazy from lark import Lark

from logitcore.practice.grammar import GRAMMAR, LISTS, Builder, Node, Unreadable, joined, parse_plain, walk
from logitcore.practice.symbols import FUNCTIONS, ROW

LETTERS = "fghstuv"  # a student may define these, as in u = e^eta

_PRIME = r"['′’″]|\^ *\\prime|\^\{\\prime\}"
_OF = r"(?:\((?: *(?:\\?(?:b?eta|pi|theta)|[ηβπθpbyz])(?:_i|ᵢ)? *[,;|]?){1,3}\))"
_OF_ETA = rf"\( *(?:\\?eta|η|z){ROW} *\)"
_QUANTITIES = {
    "l": rf"(?:log[-_ ]?lik(?:elihood)?|\\?(?:log|ln) *(?:l(?![a-hj-z])|\( *l{ROW} *\))"
    rf"|\\?ell|ll?(?![nog])|ℓ){ROW}{_OF}?",
    "U": rf"(?:score|(?-i:[US])(?![a-hj-z])){ROW}{_OF}?",
    "H": rf"(?:hessian|(?-i:H)(?![a-hj-z])){ROW}{_OF}?",
    "r": rf"(?:residual|r(?![a-hj-z])){ROW}",
    "pi": rf"(?:{FUNCTIONS['logistic']})(?= *(?:{_PRIME}|[\/}}]|$))",
}
_VARIABLES = {"eta": r"\\?eta|η|z", "pi": r"\\?pi|π|p|\\?mu|μ"} | {letter: letter for letter in LETTERS}
_D = r"(?:\\?partial|del(?!l)|[d∂δ])"
_TWICE = r"(?:\^ *2|\^\{2\}|\*\*2|[²2])"
_VARIABLE = rf"(?:\\?(?:beta|theta)|{'|'.join(_VARIABLES.values())}|[βθbxyn])(?:_?[01jk]|{ROW})"
_BELOW = rf"{_D} *(?:{_VARIABLE}|\( *{_VARIABLE} *\)|\{{ *{_VARIABLE} *\}}){_TWICE}?"

_EXTENSION = rf"""
%extend ?power: operator _TIMES? signed -> operated
%extend ?atom: atom PRIME -> prime
%extend ?plain: QUANTITY -> quantity | LETTER -> letter | D sum BY -> leibniz | "(" D sum ")" BY -> leibniz
    | _FRAC "{{" D sum "}}" UNDER -> leibniz
operator: D BY | "(" D BY ")" | _FRAC "{{" D "}}" UNDER | SUBSCRIPTED
QUANTITY.4: /{"|".join(_QUANTITIES.values())}/i
LETTER: /[{LETTERS}](?:{_OF_ETA})?/
D.1: /{_D}{_TWICE}?/i
BY.4: /[\/⁄∕] *(?:{_BELOW}|\( *{_BELOW} *\))(?! *[\/⁄∕] *{_D})(?: +of\b)?/i
UNDER.4: /(?<=\}})\{{ *{_BELOW} *\}}/i
SUBSCRIPTED.4: /{_D}_(?:{_VARIABLE}|\{{{_VARIABLE}\}})/i
PRIME.4: /(?<![)\]])(?:{_PRIME})(?:{_OF_ETA}|(?<=[lℓ].)\((?:\\?pi|π|p)\))|{_PRIME}/
"""

ETA, PI = Node("name", text="eta"), Node("name", text="pi")


def parse_expression(plain: str) -> Node:
    """An operator such as d/deta takes only the next factor here. `scopes` gives it more."""
    tree = parse_plain(plain, _parser())
    if lists := [node for node in walk(tree) if node.op in LISTS]:
        raise Unreadable("Give one formula, not a list.", lists[0].at)
    return tree


@cache
def formula(text: str) -> Node:
    """One of the app's own."""
    return parse_expression(text)


def is_derivative(node: Node) -> bool:
    return node.op in ("derivative", "prime")


def has_derivative(tree: Node) -> bool:
    return any(map(is_derivative, walk(tree)))


def rewritten(tree: Node, change: Callable[[Node], Node | None]) -> Node:
    """The tree, with each outermost part for which `change` gives something replaced by that."""
    return change(tree) or tree._replace(args=tuple(rewritten(arg, change) for arg in tree.args))


def filled(template: str, **parts: Node) -> Node:
    """One of the app's own formulas, with trees in place of its letters."""
    return rewritten(formula(template), lambda node: parts.get(node.text) if node.op == "name" else None)


def scopes(tree: Node) -> list[Node]:
    """Books differ on how much of a product d/deta takes, so each of these is a fair reading. The usual comes first."""
    usual = _widened(tree, lambda function, outer: outer.op in ("mul", "div") and not function.bracketed)
    return list(dict.fromkeys([usual, _widened(tree, lambda _, outer: outer.implied), tree]))


def loose_scopes(tree: Node) -> Iterator[Node]:
    """What the writer may have meant, though the brackets say otherwise."""
    yield _widened(tree, lambda _, outer: outer.op in ("mul", "div"))
    yield _widened(tree, lambda _, outer: True)


def _widened(node: Node, takes: Callable[[Node, Node], bool]) -> Node:
    node = node._replace(args=tuple(_widened(arg, takes) for arg in node.args))
    if node.op not in ("add", "sub", "mul", "div") or has_derivative(node.args[1]):
        return node
    drawn = _drawn_in(node.args[0], node, takes)
    return drawn._replace(bracketed=node.bracketed) if drawn else node


def _drawn_in(last: Node, outer: Node, takes: Callable[[Node, Node], bool]) -> Node | None:
    """`last` ends the left side of `outer`. If it ends in an operator, that takes in the right side too."""
    is_operator = last.text == "operator"
    if last.bracketed or not (is_operator or last.op in ("add", "sub", "mul", "neg")):
        return None
    *before, end = last.args
    inner = _drawn_in(end, outer, takes)
    if not inner and is_operator and takes(end, outer):
        inner = outer._replace(args=(end, outer.args[1]), bracketed=False)
    return last._replace(args=(*before, inner)) if inner else None


def _derivative(above: Any, below: Any, function: Node, is_operator: bool) -> Node:
    """`above` and `below` are tokens, such as "d^2" and "/deta^2"."""
    letters = re.split(_D, below, maxsplit=1, flags=re.IGNORECASE)[1].lstrip(" _({")
    names = (name for name, pattern in _VARIABLES.items() if re.match(f"(?!th)(?:{pattern})", letters, re.IGNORECASE))
    name = next(names, None)
    if name is None:
        raise Unreadable("This is about one row, so differentiate with respect to eta or pi.", below.start_pos)
    twice = [bool(re.search("[2²]", token)) for token in (above, below)]
    if twice[0] != twice[1]:
        raise Unreadable("Write a second derivative with both squares, as in d^2l/deta^2.", above.start_pos)
    variable = Node("name", text=name, at=above.start_pos)
    for _ in range(2 if twice[0] else 1):
        function = joined("derivative", variable, function, text="operator" if is_operator else "")
    return function


class _Builder(Builder):
    def operator(self, args: list[Any]) -> list[Any]:
        return args

    def operated(self, args: list[Any]) -> Node:
        tokens, function = args
        return _derivative(tokens[0], tokens[-1], function, is_operator=True)

    def leibniz(self, args: list[Any]) -> Node:
        above, function, below = args
        return _derivative(above, below, function, is_operator=False)

    def prime(self, args: list[Any]) -> Node:
        function, mark = args
        if re.search(r"\(\\?[pπ]", mark):
            return joined("derivative", PI._replace(at=function.at), function)
        once = joined("prime", function)
        return joined("prime", once) if mark[0] == "″" else once

    def quantity(self, args: list[Any]) -> Node:
        name = next(name for name, pattern in _QUANTITIES.items() if re.fullmatch(pattern, args[0], re.IGNORECASE))
        return Node("name", text=name, at=args[0].start_pos)

    def letter(self, args: list[Any]) -> Node:
        return Node("name", text=args[0][0], at=args[0].start_pos)


@cache
def _parser() -> Any:
    return Lark(GRAMMAR + _EXTENSION, parser="lalr", lexer="basic", transformer=_Builder())

"""The grammar above expressions: chains of equal sides, and the conditions under which they are claimed.

    statement := clause (separator clause)*
    clause    := chain, with its conditions before or after it, such as "when y = 0"
    chain     := side ("=" side)*

This finds the structure only. A side may be an expression (grammar.py) or a label (labels.py).
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from logitcore.practice.grammar import Node, Unreadable, is_only_decimals, parse_plain, plain_text
from logitcore.practice.symbols import NAMES

MOST_SIDES = 12

_OPENING, _CLOSING = "([{⟦", ")]}⟧"
_ARROW = r"[=-]=?>|[⇒→⟹∴]|\\(?:implies|rightarrow|to)\b"
_EQUAL = (
    r"[:~=]?=|[≈≃≅≡~]|<- |\\(?:approx|simeq|equiv)|\b(?:is|are|equals|about|approx(?:imately|\.)?)(?![a-z])"
    r"|\bi\.e\.|(?<=[^\d\s]) ?:|(?<=\d):(?= )"
)
_EQUALS = re.compile(rf"(?:{_EQUAL})(?:\s*(?:{_EQUAL}))*", re.IGNORECASE)
_UNEQUAL = re.compile(r"[!/]=|<(?!- )|[>≠≤≥⩽⩾]|\\(?:neq?|[lg]eq?)\b")
_CONDITION = r"\b(?:when|if|for|where|with|given|at|since|because|as)\b"
_SEPARATOR = rf"{_ARROW}|;|(?<!\d),|,(?!\d)|(?:(?<==\d)|(?<== \d)):|\b(?:and|so|then|hence|therefore|thus)\b"
_BREAK = re.compile(rf"(?P<condition>{_CONDITION})|{_SEPARATOR}", re.IGNORECASE)
_BREAK_IN_LIST = re.compile(rf"{_BREAK.pattern}|(?<=[\d)])\s+(?=[^\W\d]\w*\s*=)", re.IGNORECASE)
_VARIABLE = re.compile("|".join(NAMES[name] for name in ("y", "pi", "eta", "x")), re.IGNORECASE)
_ASIDE = re.compile(r"(?:^|(?<=\s))\((?=[^()]*[=≈~])((?:[^()]|\([^()]*\))*)\)(?=\s*$|\s*[,;])")


class Side(NamedTuple):
    text: str
    at: int  # where it starts in what was typed

    def parsed(self) -> Node:
        return parse_plain(" " * self.at + self.text)

    def part(self, start: int, end: int) -> Side:
        text = self.text[start:end]
        return Side(text.strip(), self.at + start + len(text) - len(text.lstrip()))


type Chain = tuple[Side, ...]  # sides that are said to be equal


@dataclass(frozen=True)
class Clause:
    chain: Chain
    conditions: tuple[Chain, ...] = ()


def parse_statement(text: str, *, lists: bool = False) -> list[Clause]:
    """With `lists`, commas separate clauses only if each has an = of its own, and otherwise a list's entries."""
    if is_only_decimals(text) and (lists or not {",", ";"} & set(text)):
        return [Clause((Side(text, 0).part(0, len(text)),))]
    whole = Side(_ASIDE.sub(_without_brackets, plain_text(text)), 0)
    pieces = [(piece, marked) for piece, marked in _pieces(whole, lists) if piece.text]
    if lists:
        claims = [piece for piece, marked in pieces if not marked]
        if not all(map(_has_equals, claims)):
            joint = whole.part(claims[0].at, claims[-1].at + len(claims[-1].text))
            pieces = [(joint, False), *((piece, True) for piece, marked in pieces if marked)]
    chains = [(_chain(piece), marked) for piece, marked in pieces]
    if len(chains) > 1 and not lists:
        chains = [(chain, marked or sets_a_variable(chain)) for chain, marked in chains]
    if all(marked for _, marked in chains):
        raise Unreadable("Give the answer itself.")
    if chains[0][1]:  # each condition comes before its chain
        return _clauses(chains[::-1])[::-1]
    return _clauses(chains)


def chains_in(text: str) -> list[tuple[Chain, bool]]:
    """Every chain in the order of writing, and whether a word such as "where" or "since" leads into it."""
    whole = Side(_ASIDE.sub(_without_brackets, plain_text(text)), 0)
    return [(_chain(piece), marked) for piece, marked in _pieces(whole, lists=False) if piece.text]


def sets_a_variable(chain: Chain) -> bool:
    """Whether it is like y = 0, or p = 1/(1 + e^-eta)."""
    return len(chain) > 1 and bool(_VARIABLE.fullmatch(chain[0].text))


def _without_brackets(aside: re.Match[str]) -> str:
    """Brackets round a relation, as in "1/3 (≈ 0.333)" and "log(1-p) (y = 0)", set off a remark."""
    carries_on = aside.start() == 0 or _EQUALS.match(aside[1].strip())
    return f"{' ' if carries_on else ';'}{aside[1]} "


def _outside_brackets(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    depths = list(accumulate(((character in _OPENING) - (character in _CLOSING) for character in text), initial=0))
    return [match for match in pattern.finditer(text) if depths[match.start()] <= 0]


def _has_equals(piece: Side) -> bool:
    return bool(_outside_brackets(_EQUALS, piece.text))


def _pieces(whole: Side, lists: bool) -> Iterator[tuple[Side, bool]]:
    """The text between separators, and whether a word marks it as a condition."""
    start, marked = 0, False
    for match in _outside_brackets(_BREAK_IN_LIST if lists else _BREAK, whole.text):
        yield whole.part(start, match.start()), marked
        start, marked = match.end(), bool(match["condition"])
    yield whole.part(start, len(whole.text)), marked


def _chain(piece: Side) -> Chain:
    """A chain may open with =, as a line of working does."""
    if unequal := _UNEQUAL.search(piece.text):
        raise Unreadable("Say what the answer equals. An inequality does not.", piece.at + unequal.start())
    signs = _outside_brackets(_EQUALS, piece.text)
    if len(signs) >= MOST_SIDES:
        raise Unreadable("That has too many equals signs. Give the last few steps.", piece.at)
    starts, ends = [0, *(sign.end() for sign in signs)], [*(sign.start() for sign in signs), len(piece.text)]
    sides = tuple(piece.part(start, end) for start, end in zip(starts, ends, strict=True))
    if not sides[-1].text:
        raise Unreadable("It stops too soon: a value is missing.", sides[-1].at)
    return sides if sides[0].text else sides[1:]


def _clauses(chains: list[tuple[Chain, bool]]) -> list[Clause]:
    """Each condition goes to the chain before it, or to the first chain if there is none before it."""
    claims: list[Chain] = []
    conditions: list[list[Chain]] = [[]]
    for chain, is_condition in chains:
        if is_condition:
            conditions[-1].append(chain)
            continue
        if claims:
            conditions.append([])
        claims.append(chain)
    return [Clause(chain, tuple(own)) for chain, own in zip(claims, conditions, strict=True)]

"""Reading a number, a vector or a matrix from all that was typed: labels, chains and named entries."""

import math
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from logitcore.model.arrays import Array, Mask
from logitcore.notation import typeset
from logitcore.practice.ambiguity import TWO_READINGS
from logitcore.practice.entries import Entry, split_up
from logitcore.practice.expressions import latex, value
from logitcore.practice.grammar import Node, Unreadable
from logitcore.practice.labels import labels_and_values, position
from logitcore.practice.relations import Chain, Clause, Side, parse_statement, sets_a_variable

type Shape = tuple[int, ...]

UNEQUAL = "The two sides of an = here are not equal."
_GAP = re.compile(r"(?<=[\d)\].%…¼-¾⅐-⅞])[ \t](?=[ \t]*(?:[-+]\S|[^-+*/^%×\s)\],;]))")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
_TWO_FRACTIONS = re.compile(r"/\d+,\d+/")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class Reading:
    shape: Shape
    chains: list[tuple[Entry, ...]]  # for each entry, row by row, the values that were said to equal it
    latex: str

    @property
    def values(self) -> Array:
        """Where each chain ends."""
        return np.reshape([chain[-1].value for chain in self.chains], self.shape)

    @property
    def holds(self) -> bool:
        """Whether every = is true."""
        return all(map(_holds, self.chains))

    def matches(self, key: Array | float, leeway: float = 0.0) -> Mask:
        """`leeway` is the share of the key by which rounding on the way could have moved it."""
        found = [
            any(entry.matches(own) or abs(entry.value - own) < leeway * abs(own) for entry in chain)
            for chain, own in self._beside(key)
        ]
        return np.reshape(found, self.shape)

    def is_coarse(self, key: Array | float) -> bool:
        """Whether it is the key, with some entries rounded to one or two figures."""
        return all(any(one.matches(own) or one.is_coarse(own) for one in chain) for chain, own in self._beside(key))

    def may_mean(self, key: Array | float) -> bool:
        """Whether some way to read it gives the key on every side."""
        return all(
            any(one.matches(own) or one.is_short_for(own) for one in (entry, *entry.other_readings()))
            for chain, own in self._beside(key)
            for entry in chain
        ) and any(other.matches(own) for chain, own in self._beside(key) for other in _others(chain))

    def _beside(self, key: Array | float) -> list[tuple[tuple[Entry, ...], float]]:
        return list(zip(self.chains, np.ravel(key).astype(float).tolist(), strict=True))


class _Value(NamedTuple):
    """One side of a chain."""

    tree: Node
    entries: list[Entry]


def read_numbers(text: str, shape: Shape = (), answer: Collection[str] = ()) -> Reading:
    """Numbers of the given shape. `answer` says which quantities may label them."""
    clauses = parse_statement(text, lists=bool(shape))
    for condition in (condition for clause in clauses for condition in clause.conditions):
        _check_condition(condition)
    if len(clauses) == 1:
        reading = _read_chain(clauses[0].chain, shape, answer)[1]
    elif len(clauses) <= math.prod(shape):
        reading = _read_named_entries(clauses, shape, answer)
    else:
        raise _wrong_size(shape)
    if any(not _holds(chain) and _others(chain) for chain in reading.chains):
        raise Unreadable(f"{UNEQUAL} {TWO_READINGS}")
    return reading


def with_decimal_points(side: Side) -> Side:
    """The same, with each comma between digits taken as a decimal mark."""
    return side if _TWO_FRACTIONS.search(side.text) else side._replace(text=_DECIMAL_COMMA.sub(".", side.text))


def _holds(chain: tuple[Entry, ...]) -> bool:
    return all(one.agrees_with(other) for one, other in combinations(chain, 2))


def _others(chain: tuple[Entry, ...]) -> list[Entry]:
    return [other for entry in chain for other in entry.other_readings()]


def _check_condition(condition: Chain) -> None:
    """The question has already fixed the numbers, so a condition can only say which row is meant."""
    if not sets_a_variable(condition):
        raise Unreadable("Leave out the explanation, and give just the answer.", condition[0].at)
    for side in condition[1:]:
        _read_side(side, ())


def _read_chain(chain: Chain, shape: Shape, answer: Collection[str]) -> tuple[list[Side], Reading]:
    labels, values = labels_and_values(chain, answer, partial(_read_side, shape=shape))
    chains = list(zip(*(own.entries for own in values), strict=True))
    return labels, Reading(shape, chains, " = ".join(latex(own.tree) for own in values))


def _read_named_entries(clauses: list[Clause], shape: Shape, answer: Collection[str]) -> Reading:
    """Entries go where their subscripts say, counting from 0 or from 1. Entries with no labels go in order."""
    read = [_read_chain(clause.chain, (), answer) for clause in clauses]
    places = list(np.ndindex(shape))
    if any(labels for labels, _ in read):
        named = [(position(label), reading) for labels, reading in read for label in labels if position(label)]
        first = min((min(at) for at, _ in named), default=0)
        found = {tuple(k - first for k in at): reading for at, reading in named}
        is_clear = first <= 1 and len(found) == len(named) and found.keys() <= set(places)
        is_clear = is_clear and all(any(map(position, labels)) for labels, _ in read)
        found = {at[::-1]: reading for at, reading in found.items()} | found  # H is symmetric
        if not is_clear or len(found) < len(places):
            raise Unreadable("Name each entry once by its subscript, as in U0 = 1/2, U1 = -3, or give a plain list.")
        readings = [found[at] for at in places]
    elif len(read) == len(places):
        readings = [reading for _, reading in read]
    else:
        raise _wrong_size(shape)
    chains = [reading.chains[0] for reading in readings]
    written = np.array([reading.latex for reading in readings], dtype=object)
    return Reading(shape, chains, typeset(written.reshape(shape)))


def _read_side(side: Side, shape: Shape) -> _Value:
    """Spaces separate entries, and commas mark decimals, only where nothing else fits."""
    attempts = [side, with_decimal_points(side)]
    if shape:
        attempts += [attempt._replace(text=_GAP.sub(",", attempt.text)) for attempt in attempts]
    errors = []
    for attempt in dict.fromkeys(attempts):
        try:
            return _read_as_written(attempt, shape, thousands=not shape and bool(_THOUSANDS.fullmatch(side.text)))
        except Unreadable as error:
            errors.append(error)
    raise errors[0]


def _read_as_written(side: Side, shape: Shape, thousands: bool) -> _Value:
    tree = side.parsed()
    own_shape, trees = split_up(tree)
    entries = [Entry(one, float(value(one)), thousands) for one in trees]
    if len(entries) != math.prod(shape) or (len(own_shape) > 1 and own_shape != shape):
        raise _wrong_size(shape)
    if not all(math.isfinite(entry.value) for entry in entries):
        raise Unreadable("That is too large or not defined, so it has no value.")
    return _Value(tree, entries)


def _wrong_size(shape: Shape) -> Unreadable:
    if len(shape) == 2:
        return Unreadable("Give a matrix, row by row, such as 1, 2; 3, 4.")
    return Unreadable(f"Give {shape[0]} numbers, such as (1/2, -3)." if shape else "Give one number.")

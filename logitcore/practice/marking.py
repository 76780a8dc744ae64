"""One checker for numbers, vectors, matrices and formulas. Unreadable is not wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal, NamedTuple

import numpy as np

from logitcore.lessons.logsum import LogSum
from logitcore.model.arrays import Array
from logitcore.practice.ambiguity import TWO_COMMAS, TWO_READINGS, doubt_about, other_readings, with_eta_for_x
from logitcore.practice.conventions import Counterpart, counterparts, other_names, with_rows_counted
from logitcore.practice.domain import Outcomes, same_on_domain
from logitcore.practice.expressions import exact_value, latex
from logitcore.practice.grammar import LISTS, Node, Unreadable, parse, walk
from logitcore.practice.labels import labels_and_values
from logitcore.practice.reading import UNEQUAL, read_numbers, with_decimal_points
from logitcore.practice.relations import Clause, Side, parse_statement, sets_a_variable

RULE = "Give a fraction, a formula such as log 2, or a decimal with at least three significant figures."
LARGEST_VALUE = 1e30

_parse_once = cache(parse)  # for the questions' own formulas


@dataclass(frozen=True)
class Marked:
    verdict: Literal["correct", "incorrect", "unreadable"]
    read_as: str = ""  # LaTeX
    mistake: str | None = None  # a key of MISTAKES
    message: str = ""
    position: int | None = None  # of the unreadable part of the text
    conversion: str = ""  # plain text, if it is right for the loss in place of ℓ, or the other way round

    @property
    def is_in_doubt(self) -> bool:
        """Whether it is wrong as it was read, but might be right if it were read another way."""
        return self.verdict == "unreadable" and bool(self.read_as)


def _converted(marked: Marked, read_as: str, counterpart: Counterpart | None) -> Marked:
    """A slip that gives the same value keeps its name, so that the student is told of both."""
    if counterpart is None:
        return marked
    return Marked("incorrect", read_as, marked.mistake or counterpart.mistake, conversion=counterpart.conversion)


def read_value(text: str) -> tuple[float, LogSum | None]:
    """A coefficient or a predictor's value, and the same exactly if it is made of fractions and their logarithms."""
    reading = read_numbers(text)
    if not reading.holds:
        raise Unreadable(UNEQUAL)
    entry = reading.chains[0][-1]
    if abs(entry.value) > LARGEST_VALUE:
        raise Unreadable("That is too large.")
    return entry.value, exact_value(entry.tree)


@dataclass(frozen=True)
class Numeric:
    """A question's numerical key, and the answer that each mistake leads to."""

    key: Array
    slips: Mapping[str, Array] = field(default_factory=dict)
    quantities: tuple[str, ...] = ()  # what the answer may be called: keys of QUANTITIES
    rows: int = 1  # the n that a mean loss would divide by
    leeway: float = 0.0  # the share of an answer by which rounding on the way could have moved it

    def check(self, text: str) -> Marked:
        marked = self.check_as_asked(text)
        others = counterparts(self.quantities, self.rows)
        if marked.verdict == "correct" or marked.is_in_doubt or not others:
            return marked
        try:
            reading = read_numbers(text, np.shape(self.key), other_names(self.quantities))
        except Unreadable:
            return marked
        found = (
            own for own in others if reading.holds and reading.matches(float(own.factor) * self.key, self.leeway).all()
        )
        return _converted(marked, reading.latex, next(found, None))

    def check_as_asked(self, text: str) -> Marked:
        try:
            reading = read_numbers(text, np.shape(self.key), self.quantities)
        except Unreadable as error:
            return Marked("unreadable", message=str(error), position=error.at)
        if not reading.holds:
            return Marked("incorrect", reading.latex, "unequal-sides")
        if reading.matches(self.key, self.leeway).all():
            return Marked("correct", reading.latex)
        if reading.may_mean(self.key):
            has_comma = any(entry.thousands for chain in reading.chains for entry in chain)
            return Marked("unreadable", reading.latex, message=TWO_COMMAS if has_comma else TWO_READINGS)
        slips = (name for name, wrong in self.slips.items() if reading.matches(wrong, self.leeway).all())
        mistake = next(slips, None)
        if mistake is None and reading.is_coarse(self.key):
            mistake = "rounded-too-far"
        return Marked("incorrect", reading.latex, mistake)


class _Case(NamedTuple):
    """Formulas that are said to be the answer when y is one of these outcomes."""

    sides: list[Node]
    outcomes: Outcomes

    def equals(self, formula: Node) -> bool:
        return all(same_on_domain(side, formula, self.outcomes) for side in self.sides)

    def may_mean(self, formula: Node) -> bool:
        readings = ([side, *other_readings(side)] for side in self.sides)
        return all(any(same_on_domain(one, formula, self.outcomes) for one in own) for own in readings)

    def latex(self, with_outcome: bool) -> str:
        chain = " = ".join(map(latex, self.sides))
        return rf"{chain} \text{{ if }} y = {self.outcomes[0]}" if with_outcome else chain


@dataclass(frozen=True)
class Formula:
    """A formula in eta, pi and y, compared by value on the model's domain."""

    key: str
    slips: tuple[tuple[str, str], ...] = ()  # a mistake, and a formula that it leads to
    outcomes: Outcomes = (0, 1)
    quantities: tuple[str, ...] = ()  # what the answer may be called: keys of QUANTITIES

    def check(self, text: str) -> Marked:
        marked = self.check_as_asked(text)
        others = counterparts(self.quantities, rows=None)
        if marked.verdict == "correct" or marked.is_in_doubt or not others:
            return marked
        counted = with_rows_counted(str(text))
        try:
            cases = replace(self, quantities=other_names(self.quantities))._read(counted)
        except Unreadable:
            return marked
        scaled = {own: _parse_once(f"({own.factor}) * ({self.key})") for own in others}
        found = (own for own in others if all(case.equals(scaled[own]) for case in cases))
        return _converted(marked, self._read_as(cases) if counted == text else "", next(found, None))

    def _read_as(self, cases: list[_Case]) -> str:
        return r",\; ".join(case.latex(case.outcomes != self.outcomes) for case in cases)

    def check_as_asked(self, text: str) -> Marked:
        try:
            cases = self._read(text)
        except Unreadable as error:
            return Marked("unreadable", message=str(error), position=error.at)
        key = _parse_once(self.key)
        read_as = self._read_as(cases)
        if all(case.equals(key) for case in cases):
            return Marked("correct", read_as)
        if doubt := _doubt(cases, key):
            return Marked("unreadable", read_as, message=doubt)
        if any(len(case.sides) > 1 and not case.equals(case.sides[0]) for case in cases):
            return Marked("incorrect", read_as, "unequal-sides")
        slips = (name for name, wrong in self.slips if all(case.equals(_parse_once(wrong)) for case in cases))
        return Marked("incorrect", read_as, next(slips, None))

    def _read(self, text: str) -> list[_Case]:
        """The cases that the question asks about. Each of its outcomes must be in exactly one."""
        cases = [self._read_case(clause) for clause in parse_statement(text)]
        for outcome in self.outcomes:
            count = sum(outcome in case.outcomes for case in cases)
            if count != 1:
                raise Unreadable("Give one formula, not a list." if count else f"Give the answer for y = {outcome}.")
        return [case for case in cases if case.outcomes]

    def _read_case(self, clause: Clause) -> _Case:
        outcomes = self.outcomes
        for condition in clause.conditions:
            if not sets_a_variable(condition):
                raise Unreadable("Leave out the explanation, and give just the answer.", condition[0].at)
            variable, *values = map(_formula, condition)
            true_for = [y for y in (0, 1) if _Case(values, (y,)).equals(variable)]
            if not true_for:
                raise Unreadable("That does not hold throughout this model. Give just the answer.", condition[0].at)
            outcomes = tuple(y for y in outcomes if y in true_for)
        sides = labels_and_values(clause.chain, self.quantities, _formula)[1]
        zeros = [side for side in sides if side.op == "number" and side.text == "0"]
        if 0 < len(zeros) < len(sides):
            raise Unreadable("That is an equation to solve. Give the formula without “= 0”.", zeros[0].at)
        return _Case(sides, outcomes)


def _doubt(cases: list[_Case], key: Node) -> str:
    """Why an answer that is wrong as it was read should not be called wrong, if there is a reason."""
    if all(case.may_mean(key) for case in cases):
        return TWO_READINGS
    if all(_Case(list(map(with_eta_for_x, case.sides)), case.outcomes).equals(key) for case in cases):
        return "Here x is a predictor. Type eta for the linear predictor."
    return next(filter(None, (doubt_about(side) for case in cases for side in case.sides)), "")


def _formula(side: Side) -> Node:
    tree = with_decimal_points(side).parsed()
    if lists := [node for node in walk(tree) if node.op in LISTS]:
        raise Unreadable("Give one formula, not a list.", lists[0].at)
    return tree

"""From a typed sum to its terms."""

import math
import re
from functools import cache
from typing import Any

lazy from lark import Lark, UnexpectedInput

from logitcore.data.given.terms import LOG_OF_BASE, Factor, Term, merged
from logitcore.data.table import quoted
from logitcore.errors import InputError

HIGHEST_POWER, MOST_FACTORS = 9, 6

NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
FUNCTION = r"(?:log_?10|log_?2|log_?e|log|ln|sqrt)(?![\w.])"
_WORD = rf"(?!{FUNCTION})[^\W\d][\w.]*"
_NAME = rf"`[^`]+`|\({_WORD}(?: {_WORD})*(?: ?==? ?| is )[^()]+\)|{_WORD}(?: {_WORD})*"

GRAMMAR = rf"""
?sum: signed | sum "+" signed -> add | sum "-" signed -> subtract
?signed: product | "-" signed -> negate | "+" signed
?product: power | product "*" power -> multiply | product "/" power -> divide | product beside -> multiply
?power: beside | number | number "^" exponent -> raised
?beside: atom | atom "^" exponent -> raised
?exponent: number | "-" number -> negate | "(" sum ")"
?atom: name | "(" sum ")" | FUNCTION "(" sum ")" -> call | FUNCTION name -> call | FUNCTION number -> call
number: NUMBER
name: NAME
FUNCTION.3: /{FUNCTION}/i
NAME.2: /{_NAME}/i
NUMBER: /{NUMBER}/
%ignore " "
"""

type Sum = list[Term]


def read_sum(text: str) -> Sum:
    try:
        terms: Sum = _parser().parse(text)
    except UnexpectedInput as error:
        at = error.pos_in_stream or 0
        if getattr(getattr(error, "token", None), "type", "") == "$END":
            raise InputError("The equation stops too soon. Look for an open bracket, or a sign at the end.") from None
        raise InputError(
            f"The equation cannot be read from {quoted(text[at : at + 20])}. Write each term as a number and then a "
            "name, as in 0.5 age, 0.01 age^2, 2 log(dose) or 0.3 age*male."
        ) from None
    except OverflowError, ZeroDivisionError:
        raise InputError("The equation divides by 0, or has a number that is too large.") from None
    return terms


@cache
def _parser() -> Any:
    return Lark(GRAMMAR, start="sum", parser="lalr", transformer=_Terms())


class _Terms:
    """What each rule of the grammar makes of its parts."""

    def number(self, parts: list[str]) -> Sum:
        return [Term(float(parts[0]))]

    def name(self, parts: list[str]) -> Sum:
        name = parts[0].strip("`") if parts[0][0] == "`" else re.sub(r" ?==? ?| is ", " = ", parts[0].strip("()"))
        return [Term(1.0, (Factor(name),))]

    def add(self, parts: list[Sum]) -> Sum:
        return parts[0] + parts[1]

    def subtract(self, parts: list[Sum]) -> Sum:
        return parts[0] + self.negate(parts[1:])

    def negate(self, parts: list[Sum]) -> Sum:
        return [term._replace(coef=-term.coef) for term in parts[0]]

    def multiply(self, parts: list[Sum]) -> Sum:
        a, b = map(_single, parts)
        factors = merged(a.factors + b.factors)
        if len(factors) > MOST_FACTORS or any(abs(factor.power) > HIGHEST_POWER for factor in factors):
            raise InputError(f"A term can have up to {MOST_FACTORS} factors, and powers up to {HIGHEST_POWER}.")
        return [Term(a.coef * b.coef, factors, a.divisor * b.divisor)]

    def divide(self, parts: list[Sum]) -> Sum:
        top, under = map(_single, parts)
        if top.factors and not under.factors and under.coef:
            return [top._replace(divisor=top.divisor * under.coef)]
        return self.multiply([[top], self.raised([[under], [Term(-1.0)]])])

    def raised(self, parts: list[Sum]) -> Sum:
        base, exponent = map(_single, parts)
        if exponent.factors or (base.coef < 0 and exponent.coef % 1):
            raise InputError("A power must be a plain number, as in age^2.")
        power = exponent.coef
        factors = tuple(factor._replace(power=factor.power * power) for factor in base.factors)
        return self.multiply([[Term(base.coef**power, factors, base.divisor**power)], [Term(1.0)]])

    def call(self, parts: list[Any]) -> Sum:
        function, inside = parts[0].lower().replace("_", ""), _single(parts[1])
        if function == "sqrt":
            return self.raised([[inside], [Term(0.5)]])
        log = function if function in LOG_OF_BASE else "log"
        if not inside.factors and inside.coef > 0:
            return [Term(math.log(inside.coef) / LOG_OF_BASE[log])]
        factor = _lone_factor(inside)
        if factor is None or factor.log:
            raise InputError("A logarithm can hold one predictor, as in log(dose) or log(dose + 1).")
        return [Term(1.0, (Factor(factor.name, log=log, shift=-factor.centre),))]


def _lone_factor(term: Term) -> Factor | None:
    is_lone = (term.coef, term.divisor, len(term.factors)) == (1, 1, 1) and term.factors[0].power == 1
    return term.factors[0] if is_lone else None


def _single(terms: Sum) -> Term:
    """A sum as one term, which it is if it only centres a predictor."""
    constant = math.fsum(term.coef for term in terms if not term.factors)
    varying = [term for term in terms if term.factors]
    if len(terms) == 1 or not varying:
        return varying[0] if varying else Term(constant)
    factor = _lone_factor(varying[0])
    if factor is None or len(varying) > 1:
        raise InputError("Multiply out the brackets. They can only centre a predictor, as in (age - 30).")
    return Term(1.0, (factor._replace(centre=factor.centre - constant),))

"""A model known only by the coefficients that a question prints, and what can be worked out from them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Literal, NamedTuple

import numpy as np

from logitcore.data.given.reading import LARGEST, names_in, read_terms
from logitcore.data.given.terms import Link, Term
from logitcore.data.table import listed, quoted
from logitcore.errors import InputError, Undecided
from logitcore.listing import Listing, datum
from logitcore.model import probit
from logitcore.model.arrays import Array
from logitcore.model.inference import Wald, wald
from logitcore.results.effects import LOGISTIC, NORMAL, Curve
from logitcore.results.given_roots import Roots, roots

type Values = Mapping[str, float]


class Chance(NamedTuple):
    eta: float
    log_odds: float  # for a logit, η itself
    odds: float
    probability: float


class Ratio(NamedTuple):
    """Two individuals who differ in one predictor."""

    moved: list[tuple[Term, float]]  # each term that holds the predictor, with the change in its column
    log_ratio: float
    std_err: float  # NaN unless it follows from one coefficient's


def read_coefficients(
    text: str,
    *,
    link: Link | None = None,
    intercept: Literal["none", "unknown"] | None = None,
    decimal: Literal[".", ","] | None = None,
    estimates: int | None = None,
    errors: int | None = None,
    meanings: Mapping[str, str] | None = None,
) -> Given:
    """Read an equation or a printed table. docs/python.md describes each option."""
    if not isinstance(text, str):
        raise InputError("Give read_coefficients the equation or the table as text.")
    for name, value, allowed in (
        ("link", link, ("logit", "probit")),
        ("intercept", intercept, ("none", "unknown")),
        ("decimal", decimal, (".", ",")),
    ):
        if value is not None and value not in allowed:
            raise InputError(f"{name} must be one of {listed(list(allowed))}.")
    if not all(column is None or isinstance(column, int) for column in (estimates, errors)):
        raise InputError("estimates and errors are the numbers of columns, counted from 1.")
    found = read_terms(text, decimal, estimates, errors, meanings or {})
    if link and found.link and link != found.link:
        raise InputError(f"The text is of a {found.link}, and not of a {link}.")
    lacks_intercept = all(term.factors for term in found.terms)
    if lacks_intercept and found.is_table and intercept is None:
        choices = {"It is not given": {"intercept": "unknown"}, "The model has none": {"intercept": "none"}}
        raise Undecided("The table has no row for the intercept. Why is that?", choices)
    is_whole = not (lacks_intercept and intercept == "unknown")
    return Given(tuple(found.terms), link or found.link or "logit", found.link is not None, is_whole, found.notes)


@dataclass(frozen=True, repr=False)
class Given:
    parts: tuple[Term, ...]
    link: Link
    link_is_stated: bool  # by the text itself
    is_whole: bool  # false if the intercept is not known
    notes: list[str]

    @property
    def terms(self) -> list[str]:
        return [term.label for term in self.parts]

    @property
    def predictors(self) -> list[str]:
        return names_in(list(self.parts))

    @property
    def coef(self) -> Array:
        return np.array([term.coef for term in self.parts])

    @property
    def std_err(self) -> Array:
        return np.array([term.std_err for term in self.parts])

    @property
    def curve(self) -> Curve:
        return LOGISTIC if self.link == "logit" else NORMAL

    @property
    def with_errors(self) -> list[Term]:
        return [term for term in self.parts if not math.isnan(term.std_err)]

    def starting_value(self, name: str) -> int:
        """0, unless a logarithm, a root or a reciprocal may not allow it."""
        factors = [factor for term in self.holding(name) for factor, _ in term.derivative(name)]
        return int(any(factor.log or factor.power < 1 for factor in factors))

    def holding(self, name: str) -> list[Term]:
        """The terms that a predictor enters."""
        if name not in self.predictors:
            raise InputError(f"There is no predictor {quoted(name)}. The predictors are {listed(self.predictors)}.")
        return [term for term in self.parts if term.has(name)]

    def is_straight_in(self, name: str) -> bool:
        """Whether its only term is a coefficient times the predictor, so that every unit adds the same to η."""
        first, *others = self.holding(name)
        return not others and len(first.factors) == 1 and first.factors[0]._replace(centre=0).is_plain

    def at(self, values: Values | None = None) -> Chance:
        self._need_intercept()
        eta = math.fsum(term.coef * self.column(term, values or {}) for term in self.parts)
        log_odds = eta if self.link == "logit" else float(probit.log_odds(np.array(eta)))
        return Chance(eta, log_odds, _exp(log_odds), float(self.curve.height(np.array(eta))))

    def compare(self, name: str, change: float, values: Values) -> Ratio:
        change = _checked("The change", change)
        if self.is_straight_in(name):  # then no values are needed, and the change loses no digits
            moved = [(term, change / term.divisor) for term in self.holding(name)]
        else:
            after = {**values, name: _value(name, values) + change}
            moved = [(term, self.column(term, after) - self.column(term, values)) for term in self.holding(name)]
        if self.link == "probit":
            after = {**values, name: _value(name, values) + change}
            return Ratio(moved, self.at(after).log_odds - self.at(values).log_odds, math.nan)
        spreads = [abs(move) * term.std_err for term, move in moved if move]
        std_err = spreads[0] if len(spreads) == 1 else math.nan
        return Ratio(moved, math.fsum(term.coef * move for term, move in moved), std_err)

    def odds_ratio(self, name: str, change: float = 1.0, values: Values | None = None) -> float:
        """For adding `change` to a predictor. The values are needed only where the ratio depends on them."""
        return _exp(self.compare(name, change, values or {}).log_ratio)

    def slope(self, name: str, values: Values) -> float:
        """The derivative of η in a predictor."""
        with np.errstate(all="ignore"):
            slopes = [
                term.coef * float(factor.slope(np.float64(_value(name, values)))) * self.column(rest, values)
                for term in self.holding(name)
                for factor, rest in term.derivative(name)
            ]
        if not all(map(math.isfinite, slopes)):
            raise InputError(f"The equation has no slope where {quoted(name)} is {values[name]:g}.")
        return math.fsum(slopes)

    def marginal_effect(self, name: str, values: Values) -> float:
        """The derivative of the probability in a predictor, through every term that holds it."""
        return float(self.curve.slope(np.array(self.at(values).eta))) * self.slope(name, values)

    def crossings(self, name: str, probability: float, values: Values) -> Roots:
        self._need_intercept()
        self.holding(name)
        if not 0 < _checked("The probability", probability) < 1:
            raise InputError("The probability must lie between 0 and 1. The curve never reaches either.")
        own = [
            Term(term.coef * self.column(term.without(name), values), tuple(f for f, _ in term.derivative(name)))
            for term in self.parts
        ]
        return roots(own, name, float(self.curve.link(probability)))

    def reaches(self, name: str, probability: float = 0.5, values: Values | None = None) -> list[float]:
        """Every value of a predictor at which the probability is this, with the other predictors at `values`."""
        return self.crossings(name, probability, values or {}).values

    def wald(self, level: float = 0.95) -> Wald:
        if not 0 < _checked("The level", level) < 1:
            raise InputError("The level must lie between 0 and 1, as 0.95 does.")
        return wald(self.coef, self.std_err, level)

    def column(self, term: Term, values: Values) -> float:
        """What a term's coefficient multiplies."""
        known = {factor.name: np.float64(_value(factor.name, values)) for factor in term.factors}
        with np.errstate(all="ignore"):
            for factor in term.factors:
                if not np.isfinite(factor.inner(known[factor.name]) + factor.at(known[factor.name])):
                    where = f"where {quoted(factor.name)} is {known[factor.name]:g}"
                    raise InputError(f"{quoted(factor.label)} has no value {where}. Give another.")
            column = float(term.column(known))
        if not abs(column * max(abs(term.coef), 1)) < LARGEST:
            raise InputError(f"At these values the term {quoted(term.label)} is beyond 1e100.")
        return column

    @property
    def table(self) -> Listing:
        width = 3 if self.with_errors else 2
        rows = [
            [term.label, datum(term.coef), "—" if math.isnan(term.std_err) else datum(term.std_err)][:width]
            for term in self.parts
        ]
        return Listing("The coefficients as they were read", ["Term", "Estimate", "Std. error"][:width], rows)

    def __repr__(self) -> str:
        return "\n\n".join([f"A {self.link} model.", self.table.plain(), *self.notes])

    def _need_intercept(self) -> None:
        if not self.is_whole:
            raise InputError("That needs the intercept, which is not given. Add a line for it if you have it.")


def _value(name: str, values: Values) -> float:
    if name not in values:
        raise InputError(f"Give a value for {quoted(name)}.")
    return _checked(f"The value of {quoted(name)}", values[name])


def _checked(what: str, value: object) -> float:
    if not (isinstance(value, Real) and abs(value) < LARGEST):  # type: ignore[operator]
        raise InputError(f"{what} must be a number, and smaller than 1e100.")
    return float(value)


def _exp(log_value: float) -> float:
    with np.errstate(over="ignore"):
        return float(np.exp(log_value))

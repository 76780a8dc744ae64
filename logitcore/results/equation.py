"""The fitted equation, in the data's own names."""

from typing import NamedTuple

from logitcore.data.coding import Column, Factor
from logitcore.data.design import Design
from logitcore.data.table import listed
from logitcore.model.fit import Fit
from logitcore.notation import subscript, text
from logitcore.templating import render

# A number is shown with the digits that a reader needs to get the fit back from it.
TERM_ERROR = 0.005  # the most by which rounding a coefficient moves any row's log-odds
CENTRE_ERROR = 1e-5  # as a share of the predictor's range


class Piece(NamedTuple):
    words: str
    is_name: bool = False  # whether it is the user's text


class Equation(NamedTuple):
    event: str
    terms: list[list[Piece]]  # each has its sign, and a line may break only between them
    notes: list[str]

    def html(self) -> str:
        return render("equation.html", equation=self)


def equation(design: Design, result: Fit) -> Equation:
    """Without a maximum the coefficients stay as symbols."""
    terms: list[list[Piece]] = []
    for j, column in enumerate(design.columns):
        if j in result.aliased:
            continue
        if result.has_maximum:
            reach = max(design.matrix[:, j].max(), -design.matrix[:, j].min())
            is_negative, size = result.coef[j] < 0, _within(abs(result.coef[j]), TERM_ERROR / reach)
        else:
            is_negative, size = False, f"β{subscript(j if design.has_intercept else j + 1)}"
        signs = ("+ ", "− ") if terms else ("", "−")
        terms.append([Piece((signs[1] if is_negative else signs[0]) + size), *_column(design, column)])
    return Equation(design.meaning, terms or [[Piece("0")]], _notes(design, result))


def _within(value: float, error: float) -> str:
    """With four figures, or as many more as keep it within `error` of the truth."""
    digits = next((digits for digits in range(4, 17) if abs(float(f"{value:.{digits}g}") - value) <= error), 17)
    return text(value, digits)


def _column(design: Design, column: Column) -> list[Piece]:
    factors = [_factor(design, factor) for factor in column.factors]
    if len(factors) == 2 and factors[0] == factors[1]:
        is_bare_log = factors[0][0].words == "log("
        factors = [[Piece("("), *factors[0], Piece(")²")] if is_bare_log else [*factors[0], Piece("²")]]
    return [piece for factor in factors for piece in (Piece(" × "), *factor)]


def _factor(design: Design, factor: Factor) -> list[Piece]:
    variable, level = factor
    pieces = [Piece(variable.name, is_name=True)]
    if level is not None:
        return [Piece("["), *pieces, Piece(" is "), Piece(variable.levels[level], is_name=True), Piece("]")]
    if variable.log:
        pieces = [Piece("log("), *pieces, Piece(")")]
    if variable.centre is not None:
        numbers = variable.numbers(design.values(variable))
        centre = _within(abs(variable.centre), CENTRE_ERROR * (numbers.max() - numbers.min()))
        pieces = [Piece("("), *pieces, Piece(f" {'+' if variable.centre < 0 else '−'} {centre})")]
    return pieces


def _notes(design: Design, result: Fit) -> list[str]:
    notes = []
    if result.status == "undetermined":
        notes.append("No estimate could be found, so the coefficients are left as symbols.")
    elif not result.has_maximum:
        notes.append("No set of coefficients fits best, so they are left as symbols.")
    if any(len(variable.levels) > 1 for variable in design.variables):
        notes.append("A square bracket counts as 1 where it is true, and as 0 where it is not.")
    if any(variable.log for variable in design.variables):
        notes.append("The logarithm is the natural one.")
    if percentages := [variable.name for variable in design.variables if variable.writing.unit == "%"]:
        notes.append(f"In {listed(percentages, 4)}, 50% is entered as 0.5.")
    if result.aliased:
        notes.append(f"Left out as redundant: {listed([design.terms[j] for j in result.aliased], 4)}.")
    return notes

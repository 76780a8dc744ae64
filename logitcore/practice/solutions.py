"""Worked solutions, a line of LaTeX for each step."""

from logitcore.lessons.point import Point
from logitcore.notation import chain, equals, matrix, term, typeset
from logitcore.practice.question import stated
from logitcore.practice.steps import STEPS, shown_answer

_NEEDS = {"score": ["residual"], "hessian": ["weight"], "update": ["residual", "score", "weight", "hessian"]}
MOST_TERMS = 4


def worked(point: Point, name: str) -> str:
    """The formula, then the numbers."""
    step, value = STEPS[name], shown_answer(point, name)
    formula = step.formula_for_counts if point.has_counts and step.formula_for_counts else step.formula
    start = f"{step.symbol} = {formula}"
    if name == "loglik" and point.has_counts:
        return rf"{start} \approx {typeset(float(value))}"
    if name == "loglik":
        factors = point.factors()
        product = chain(factors, r"\cdot")
        return rf"\ell {equals(factors)} \log\left({product}\right) \approx {typeset(float(value))}"
    if name == "score" and len(point.data.y) <= MOST_TERMS:
        residual = point.shown.residual
        terms = " + ".join(term(r) + matrix(x) for r, x in zip(residual, point.shown_data.X, strict=True))
        return f"U {equals(residual)} {terms} {equals(value)} {matrix(value)}"
    if name == "update":
        return stated(start, value)
    return f"{start} {equals(value)} {typeset(value)}"


def solution(point: Point, last: str) -> tuple[str, ...]:
    """The lines that lead to one step."""
    return tuple(worked(point, name) for name in dict.fromkeys(["eta", "pi", *_NEEDS.get(last, []), last]))

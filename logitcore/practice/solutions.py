"""Worked solutions, a line of LaTeX for each step."""

from logitcore.lessons.point import Point
from logitcore.notation import chain, equals, matrix, term, typeset
from logitcore.practice.question import stated
from logitcore.practice.steps import STEPS, shown_answer

_NEEDS = {"score": ["residual"], "hessian": ["weight"], "update": ["residual", "score", "weight", "hessian"]}
_REASONS = {
    "eta": "Start with each row's log-odds.",
    "pi": "Turn the log-odds into probabilities.",
    "loglik": "Multiply the probabilities of what happened, and take the natural logarithm.",
    "residual": "Each residual $r$ is the outcome minus its probability.",
    "score": "Multiply each residual by its row's 1 and $x$, and add up.",
    "weight": "Each row's weight $w$ depends only on its probability.",
    "hessian": "Add up $w$, $wx$ and $wx^2$, and give each sum a minus sign.",
    "update": "Invert $H$ as a whole, multiply by the score, and subtract.",
}
MOST_TERMS = 4


def worked(point: Point, name: str) -> str:
    """The formula, then the numbers."""
    step, value = STEPS[name], shown_answer(point, name)
    formula = step.formula_for_counts if point.has_counts and step.formula_for_counts else step.formula
    if name == "eta" and point.data.X.shape[1] == 2 and (point.data.X[:, 0] == 1).all():
        formula = r"\beta_0 + \beta_1 x"  # the course has no matrix X until the score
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
    """The paragraphs that lead to one step: for each step on the way, a sentence and then its working."""
    names = dict.fromkeys(["eta", "pi", *_NEEDS.get(last, []), last])
    return tuple(paragraph for name in names for paragraph in (_REASONS[name], f"$${worked(point, name)}$$"))

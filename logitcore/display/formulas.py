"""Formulas in symbols, and then with the current numbers. Columns appear as subscripts, never by name."""

from fractions import Fraction
from typing import Any

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.curvature import Curvature
from logitcore.model.exact import LogSum, exact_step, invert
from logitcore.model.likelihood import hessian
from logitcore.model.newton import Iterate
from logitcore.notation import chain, equals, matrix, power_of_e, row, term, tex
from logitcore.study import Point, Study

TYPESET_COLUMNS = 5  # a larger matrix is drawn as a heat map


def lines(*parts: str) -> str:
    """Each part is "left & relation right". They stack, so that they fit a phone."""
    return r"\begin{aligned} " + r" \\[4pt] ".join(parts) + r" \end{aligned}"


def vector(values: Any, digits: int = 4) -> str:
    return (
        row(values, digits) if len(values) <= 8 else row(values[:4], digits).replace(r"\right)", r",\; \ldots\right)")
    )


def beta(point: Point) -> str:
    name = r"\hat\beta" if point.is_mle else r"\beta"
    written = f"{name} {equals(point.shown_beta)} {vector(point.shown_beta, 5)}"
    return written + (rf" \approx {vector(point.beta)}" if r"\log" in written else "")


def likelihood(point: Point) -> str:
    if point.is_exact:
        factors, product = 1 - abs(point.shown.residual), point.shown.loglik.exp()  # type: ignore[attr-defined]
    else:
        factors, product = np.exp(point.at.row_loglik), None
    total = (
        f"{equals(product)} {tex(product)}"
        if product and equals(product) == "="
        else rf"\approx {power_of_e(point.at.loglik)}"
    )
    multiplied = chain(factors, r"\cdot", most=5)
    return lines(r"L &= \prod_i \pi_i^{y_i}(1-\pi_i)^{1-y_i}", f"&{equals(factors[:60])} {multiplied} {total}")


def loglik(point: Point) -> str:
    return lines(
        r"\ell &= \sum_i \left[y_i\eta_i - \log(1+e^{\eta_i})\right]",
        rf"&\approx {chain(point.at.row_loglik, most=4)}",
        rf"&\approx {tex(point.at.loglik, 6)}",
    )


def odds(pi: Fraction) -> str:
    ratio = pi / (1 - pi)
    return lines(
        rf"\text{{odds}} &= \frac{{\pi}}{{1-\pi}} = \frac{{{float(pi):g}}}{{{float(1 - pi):g}}} = {tex(ratio)}",
        rf"\eta &= \log(\text{{odds}}) = \log {tex(ratio)} \approx {tex(float(LogSum.log(ratio)))}",
        rf"\pi &= \frac{{e^\eta}}{{1+e^\eta}} = {tex(pi)}",
    )


def score(study: Study, point: Point) -> str:
    parts = [r"U_j &= \sum_i x_{ij}(y_i-\pi_i)"]
    for j, total in enumerate(point.balance.total[:4]):
        if point.is_exact and len(study.design.y) <= 6:
            middle = chain(point.shown_X[:, j] * point.shown.residual)
        else:
            middle = f"{tex(point.balance.positive[j])} - {tex(-point.balance.negative[j])}"
        relation = equals(total, point.balance.positive[j], point.balance.negative[j])
        parts.append(f"U_{{{study.index(j)}}} &{relation} {middle} {relation} {tex(total)}")
    return lines(*parts, *[r"&\;\;\vdots"] * (len(point.beta) > 4))


def negated(H: Array) -> str:
    return "-" + (term(-H[0, 0]) if len(H) == 1 else matrix(-H))


def hessian_value(point: Point, columns: list[int] | None = None) -> str:
    """With `columns`, that of a design made of those columns."""
    H = point.shown.hessian if columns is None else point.shown.hessian[np.ix_(columns, columns)]
    numbers = [f"&{equals(H)} {negated(H)}"] if len(H) <= TYPESET_COLUMNS else []
    return lines(r"H &= -\sum_i \pi_i(1-\pi_i)\,x_i x_i^\top", *numbers)


def eigenvalues(found: Curvature) -> str:
    """Markdown, so that a long list can wrap."""
    values = [f"${tex(value)}$" if value == value else "one too near 0 to find" for value in found.eigenvalues]
    return "Eigenvalues: " + ", ".join(values if len(values) <= 8 else [*values[:4], "…", *values[-3:]]) + "."


def inverse(point: Point, floats: Array) -> str:
    exact, determinant = invert(-point.shown.hessian) if point.is_exact else (None, None)
    shown = floats if exact is None else exact
    first = [rf"\det(-H) &{equals(determinant)} {tex(determinant)}"] if determinant else []
    return lines(*first, f"(-H)^{{-1}} &{equals(shown)} {matrix(shown)}")


def hessian_so_far(point: Point, i: int, columns: list[int]) -> str:
    """Row i's piece, and the sum up to it, for some of the columns."""
    X, weight = point.shown_X[: i + 1, columns], point.shown.weight[: i + 1]
    piece, total, k = -hessian(X[i:], weight[i:]), -hessian(X, weight), i + 1
    return lines(
        rf"w_{{{k}}}\,x_{{{k}}} x_{{{k}}}^\top &{equals(weight[i])} {tex(weight[i])} {matrix(np.outer(X[i], X[i]))}",
        f"&{equals(piece)} {matrix(piece)}",
        rf"\sum_{{i=1}}^{{{k}}} w_i\,x_i x_i^\top &{equals(total)} {matrix(total)}",
    )


def quadratic_form(weight: Array, move: Array) -> str:
    shown = len(move) if len(move) <= 3 else 2
    terms = " + ".join(rf"{tex(weight[i])}\left({tex(move[i])}\right)^2" for i in range(shown))
    total, more = -(weight @ move**2), r" + \cdots" * (len(move) > shown)
    return lines(
        r"a^\top H a &= -\sum_i w_i\,(x_i^\top a)^2",
        rf"&{equals(weight[:shown], move[:shown])} -\left[{terms}{more}\right]",
        rf"&{equals(total)} {tex(total)} \le 0",
    )


def newton_update(point: Point, before: Iterate, after: Iterate, k: int) -> str:
    """`point` is at `before`."""
    step = exact_step(point.shown) if point.is_exact else None
    taken = Fraction(1, 2**after.halvings)
    new: Any = after.beta
    if step is not None and point.exact_beta and equals(step) == "=":
        new = [b + LogSum(d * taken) for b, d in zip(point.exact_beta, step, strict=True)]
    else:
        step = before.step
    U, H = point.balance.total, point.shown.hessian
    part = rf"2^{{-{after.halvings}}}\,d" if after.halvings else "d"
    return lines(
        rf"\beta^{{({k})}} &{equals(point.shown_beta)} {vector(point.shown_beta)}",
        f"U &{equals(U)} {vector(U)}",
        *[f"H &{equals(H)} {negated(H)}"] * (len(H) <= TYPESET_COLUMNS),
        f"d = -H^{{-1}}U &{equals(step)} {vector(step)}",
        rf"\beta^{{({k + 1})}} = \beta^{{({k})}} + {part} &{equals(new)} {vector(new)}",
        *[rf"&\approx {vector(after.beta)}"] * (equals(new) == "="),
    )


def two_valued_error(P: Any) -> str:
    relation = equals(P, P * (1 - P))
    return lines(
        rf"P &{equals(P)} {tex(P)}",
        r"E(\varepsilon) &= P(1-P) + (1-P)(-P) = 0",
        r"\operatorname{Var}(\varepsilon) &= P(1-P)^2 + (1-P)P^2",
        rf"&= P(1-P) {relation} {term(P)} \cdot {term(1 - P)} {relation} {tex(P * (1 - P))}",
    )


def distribution(mu: float, s: float) -> str:
    return lines(
        rf"F(t) &= \frac{{1}}{{1+e^{{-(t-\mu)/s}}}} = \frac{{1}}{{1+e^{{-(t-{term(mu)})/{s:g}}}}}",
        rf"f(t) &= \frac{{e^{{-(t-\mu)/s}}}}{{s\left(1+e^{{-(t-\mu)/s}}\right)^2}} = \frac{{F(1-F)}}{{{s:g}}}",
    )


def cancelling(point: Point, i: int) -> str:
    """The chain rule in row i."""
    residual, weight, x = point.shown.residual[i], point.shown.weight[i], point.shown_X[i]
    struck, relation = rf"\cancel{{{tex(weight)}}}", equals(residual, weight, x)
    return lines(
        rf"\frac{{\partial\ell_{{{i + 1}}}}}{{\partial\beta}} &{relation} \dfrac{{{tex(residual)}}}{{{struck}}} "
        rf"\cdot {struck} \cdot {vector(x)}",
        f"&{relation} {vector(x * residual)}",
    )

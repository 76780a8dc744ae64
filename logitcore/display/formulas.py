"""Formulas in symbols, and then with the current numbers. Columns appear as subscripts, never by name."""

from fractions import Fraction
from typing import Any

import numpy as np

from logitcore.lessons.curvature import Curvature, Direction
from logitcore.lessons.exact import as_fractions, invert
from logitcore.lessons.logsum import LogSum
from logitcore.lessons.point import Point
from logitcore.lessons.rivals import correct_digits
from logitcore.model.arrays import Array
from logitcore.model.likelihood import hessian
from logitcore.model.newton import Iterate
from logitcore.notation import chain, equals, is_exact, matrix, power_of_e, row, term, tex
from logitcore.results.wording import boundary
from logitcore.study import Iterates, Study

TYPESET_COLUMNS = 5  # a larger matrix is drawn as a heat map
MOST_ENTRIES = 8


def lines(*parts: str) -> str:
    """Each part is "left & relation right", or goes on from the one before if it has no left. Empty ones are left out.

    They are plain lines and not an `aligned` block, which could not wrap.
    """
    written, above = [], ""
    for part in filter(None, parts):
        left, _, right = part.partition("&")
        above = left or above
        written.append(left + right if left else rf"\hphantom{{{above}}}{right}")
    return r" \\ ".join(written)


def side_by_side(latex: str) -> str:
    """Several short statements on one line, set so that a narrow screen breaks between them and not within one."""
    statements = latex.split(r", \quad ")
    return r",\quad\allowbreak ".join(f"{{{one}}}" for one in statements) if len(statements) > 1 else latex


def vector(values: Any, digits: int = 4) -> str:
    return row(values, digits) if len(values) <= MOST_ENTRIES else row(values[:4], digits, unfinished=True)


def _trials(point: Point) -> str:
    """The n that stands before π in a formula for counts."""
    return "n_i" if point.has_counts else ""


def _beta_value(point: Point) -> str:
    written = f"{equals(point.shown_beta)} {vector(point.shown_beta, 5)}"
    has_logs = is_exact(point.shown_beta) and any(value.logs for value in point.exact_beta or ())
    return rf"{written} \approx {vector(point.beta)}" if has_logs else written


def beta(point: Point) -> str:
    name = r"\hat\beta" if point.is_mle else r"\beta"
    return f"{name} {_beta_value(point)}"


def residual_sum(best: Point) -> str:
    total = best.plain_sum.total[0]
    return lines(
        rf"\hat\beta &{_beta_value(best)}", rf"\sum_i (y_i-{_trials(best)}\pi_i) &{equals(total)} {tex(total)}"
    )


def residual_kinds(point: Point) -> str:
    if not point.has_counts:
        residual, deviance = r"y-\pi", r"-2\ell_i"
    else:
        residual, deviance = r"y-n\pi", r"2\left[\ell_i(\pi = y/n) - \ell_i\right]"
    return lines(
        rf"\text{{response}} &= {residual}",
        rf"\text{{deviance}} &= \pm\sqrt{{{deviance}}}",
        rf"\text{{Pearson}} &= ({residual})/\sqrt{{w}}",
        rf"\text{{working}} &= ({residual})/w",
    )


def likelihood(point: Point) -> str:
    symbols = rf"L &= \prod_i \pi_i^{{y_i}}(1-\pi_i)^{{{_trials(point) or 1}-y_i}}"
    factors = point.factors()
    if is_exact(factors[:MOST_ENTRIES]) and is_exact(factors):
        product = factors.prod()
        total = f"= {tex(product)}" if is_exact(product) else rf"\approx {power_of_e(point.at.loglik)}"
        return lines(symbols, "&= " + chain(factors, r"\cdot", most=5) + f" {total}")
    product = chain(point.at.row_loglik, r"\times", most=4, written=lambda log: rf"\left({power_of_e(log)}\right)")
    return lines(symbols, rf"&\approx {product}", rf"&\approx {power_of_e(point.at.loglik)}")


def loglik(point: Point) -> str:
    return lines(
        rf"\ell &= \sum_i \left[y_i\eta_i - {_trials(point)}\log(1+e^{{\eta_i}})\right]",
        rf"&\approx {chain(point.at.row_loglik, most=4)}",
        rf"&\approx {tex(point.at.loglik, 6)}",
    )


def odds(probability: float) -> str:
    pi = Fraction(round(100 * probability), 100)
    ratio = pi / (1 - pi)
    return lines(
        rf"\text{{odds}} &= \frac{{\pi}}{{1-\pi}} = \frac{{{float(pi):g}}}{{{float(1 - pi):g}}} = {tex(ratio)}",
        rf"\eta &= \log(\text{{odds}}) = \log {tex(ratio)} \approx {tex(float(LogSum.log(ratio)))}",
        rf"\pi &= \frac{{e^\eta}}{{1+e^\eta}} = {tex(pi)}",
    )


def latent(point: Point, i: int) -> str:
    pi = point.shown.pi[i]
    return lines(
        r"P(\eta_i + \varepsilon > 0) &= F(\eta_i)",
        rf"&{equals(pi)} F({tex(point.shown.eta[i])}) {equals(pi)} {tex(pi)}",
    )


def score(study: Study, point: Point) -> str:
    parts, sums = [rf"U_j &= \sum_i x_{{ij}}(y_i-{_trials(point)}\pi_i)"], point.balance
    for j, total in enumerate(sums.total[:4]):
        if point.is_exact and study.design.row_count <= 6:
            middle = chain(point.shown_data.X[:, j] * point.shown.residual)
        else:
            middle = f"{tex(sums.positive[j])} - {tex(-sums.negative[j])}"
        relation = equals(total, sums.positive[j], sums.negative[j])
        parts.append(f"U_{{{study.index(j)}}} &{relation} {middle} {relation} {tex(total)}")
    if study.width > 4:
        parts.append(r"&\;\;\vdots")
    return lines(*parts)


def _negated(H: Array) -> str:
    """The relation and the value, or nothing for a matrix that is too large to set."""
    if len(H) > TYPESET_COLUMNS:
        return ""
    return f"&{equals(H)} -" + (term(-H[0, 0]) if len(H) == 1 else matrix(-H))


def hessian_value(point: Point, columns: list[int] | None = None) -> str:
    """With `columns`, that of a design made of those columns."""
    H = point.shown.hessian if columns is None else point.shown.hessian[np.ix_(columns, columns)]
    return lines(rf"H &= -\sum_i {_trials(point)}\pi_i(1-\pi_i)\,x_i x_i^\top", _negated(H))


def eigenvalues(found: Curvature) -> str:
    """Markdown, so that a long list can wrap."""
    values = ["one too near 0 to find" if np.isnan(value) else f"${tex(value)}$" for value in found.eigenvalues]
    if len(values) > MOST_ENTRIES:
        values = [*values[:4], "…", *values[-3:]]
    return f"Eigenvalues: {', '.join(values)}."


def inverse(point: Point, floats: Array) -> str:
    exact, determinant = invert(-point.shown.hessian) if point.is_exact else (None, None)
    shown = floats if exact is None else exact
    first = rf"\det(-H) &{equals(determinant)} {tex(determinant)}" if determinant else ""
    return lines(first, f"(-H)^{{-1}} &{equals(shown)} {matrix(shown)}")


def last_standard_error(study: Study) -> str:
    error, index = study.fit.std_err[-1], study.index(study.width - 1)
    return lines(
        r"\mathrm{SE}_j &= \sqrt{[(-H)^{-1}]_{jj}}",
        rf"\mathrm{{SE}}_{{{index}}} &\approx \sqrt{{{tex(error**2)}}} \approx {tex(error)}",
    )


def hessian_so_far(point: Point, i: int, columns: list[int]) -> str:
    """Row i's piece, and the sum up to it, for some of the columns."""
    X, weight = point.shown_data.X[: i + 1, columns], point.shown.weight[: i + 1]
    piece, total, k = -hessian(X[i:], weight[i:]), -hessian(X, weight), i + 1
    outer = matrix(np.outer(X[i], X[i]))
    return lines(
        rf"w_{{{k}}}\,x_{{{k}}} x_{{{k}}}^\top &{equals(weight[i])} {tex(weight[i])} \cdot {outer}",
        f"&{equals(piece)} {matrix(piece)}",
        rf"\sum_{{i=1}}^{{{k}}} w_i\,x_i x_i^\top &{equals(total)} {matrix(total)}",
    )


def flat_direction(width: int, j: int) -> str:
    """Where column j has a copy after the last column."""
    direction = [1 if k == j else 0 for k in range(width)] + [-1]
    return lines(f"a &= {vector(direction)}", r"Xa &= 0, \quad a^\top H a = 0")


def quadratic_form(point: Point, direction: Direction) -> str:
    weight, move = point.at.weight, direction.move
    if point.is_exact and (fractions := as_fractions(direction.a)) is not None:
        weight, move = point.shown.weight, point.shown_data.X @ fractions
    shown = len(move) if len(move) <= 3 else 2
    terms = [rf"{tex(weight[i])}\left({tex(move[i])}\right)^2" for i in range(shown)]
    if len(move) > shown:
        terms.append(r"\cdots")
    total = -(weight @ move**2)
    return lines(
        r"a^\top H a &= -\sum_i w_i\,(x_i^\top a)^2",
        rf"&{equals(weight[:shown], move[:shown])} -\left[{' + '.join(terms)}\right]",
        rf"&{equals(total)} {tex(total)} \le 0",
    )


def newton_update(point: Point, before: Iterate, after: Iterate, k: int) -> str:
    """`point` is at `before`."""
    step, new = before.step, after.beta
    if point.exact_step is not None and is_exact(point.exact_step):
        step = point.exact_step
        new = point.shown_beta + step * Fraction(1, 2**after.halvings)
    U, H = point.balance.total, _negated(point.shown.hessian)
    part = rf"2^{{-{after.halvings}}}\,d" if after.halvings else "d"
    return lines(
        rf"\beta^{{({k})}} &{equals(point.shown_beta)} {vector(point.shown_beta)}",
        f"U &{equals(U)} {vector(U)}",
        f"H {H}" if H else "",
        f"d &= -H^{{-1}}U {equals(step)} {vector(step)}" if point.full_rank else f"d &{equals(step)} {vector(step)}",
        rf"\beta^{{({k + 1})}} &= \beta^{{({k})}} + {part} {equals(new)} {vector(new)}",
        rf"&\approx {vector(after.beta)}" if is_exact(new) else "",
    )


def ascent(rate: float) -> str:
    return side_by_side(rf"\beta_{{\text{{new}}}} = \beta + \alpha\,U, \quad \alpha \approx {tex(rate)}")


def digits(study: Study, path: Iterates) -> str:
    counts = correct_digits(path, study.fit)
    written = [f"{count:.1f}" for count in counts]
    if len(written) > MOST_ENTRIES:
        written = [r"\ldots", *written[-MOST_ENTRIES:]]
    return lines(r"\text{digits} &= -\log_{10}(\text{relative error})", rf"&\approx {row(written)}")


def separating_direction(study: Study) -> str:
    b, split = study.fit.direction, boundary(study.design, study.fit)
    assert b is not None
    if split is not None:
        b = np.sign(b[1]) * np.array([-split, 1])
    return rf"b \approx {vector(b)}"


def impossible_fit(P: Any) -> str:
    """Markdown."""
    variance = P * (1 - P)
    return f"$P {equals(P)} {tex(P)}$, with “variance” $P(1-P) {equals(variance)} {tex(variance)}$"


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
    """The chain rule in row i. What cancels is π(1 − π), however many trials the row has."""
    X, _, trials = point.shown_data
    residual, variance = point.shown.residual[i], point.shown.weight[i] / trials[i]
    struck, relation = rf"\cancel{{{tex(variance)}}}", equals(residual, variance, X[i])
    return lines(
        rf"\frac{{\partial\ell_{{{i + 1}}}}}{{\partial\beta}} &{relation} \dfrac{{{tex(residual)}}}{{{struck}}} "
        rf"\cdot {struck} \cdot {vector(X[i])}",
        f"&{relation} {vector(X[i] * residual)}",
    )

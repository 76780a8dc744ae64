"""Pictures of a hand-sized example, each made to show one idea. Their axes stay still while a slider moves."""

from collections.abc import Mapping

import numpy as np

from logitcore.display.charts.curves import PROBABILITY, outcomes
from logitcore.display.charts.landscape import LOGLIK
from logitcore.display.charts.plot import (
    EVENT,
    GUIDE,
    MODEL,
    NON_EVENT,
    PLAIN,
    RIVAL,
    Axis,
    Figure,
    Layer,
    across,
    layer,
    plot,
    span,
)
from logitcore.lessons.distribution import pdf
from logitcore.lessons.linear import is_impossible
from logitcore.lessons.point import Point
from logitcore.model.arrays import Array
from logitcore.model.newton import newton_step
from logitcore.model.rows import logistic
from logitcore.notation import text
from logitcore.study import Study

WRONG = NON_EVENT._replace(dash=(2, 3))


def _predictor(study: Study) -> tuple[Array, Axis]:
    x = study.design.matrix[:, -1]
    return x, Axis(study.design.terms[-1], span(x, margin=0.08), "whole" if (x == np.rint(x)).all() else "linear")


def _dots(study: Study, x: Array) -> list[Layer]:
    return outcomes(x, study.design.data)[0]


def data(study: Study) -> Figure:
    x, axis = _predictor(study)
    height = Axis("Outcome y", (-0.2, 1.2), "whole")
    return plot("The outcomes", "Each row's outcome, against its predictor.", axis, height, *_dots(study, x))


def misses(study: Study, coefficients: Array, total: float) -> Figure:
    x, axis = _predictor(study)
    ends = np.array(axis.domain)
    return plot(
        f"Sum of the squared misses: {total:.3f}",
        "A straight line, with a stick from it to each outcome.",
        axis,
        Axis("Outcome y, and the line's P", (-0.6, 1.6)),
        layer(
            "rule", PLAIN, "Miss", x=x, y=study.design.successes, y2=study.design.matrix @ coefficients, strokeWidth=2
        ),
        layer("line", RIVAL, "Your line", x=ends, y=coefficients[0] + coefficients[1] * ends),
        *_dots(study, x),
    )


def straight_line(study: Study, mark: float | None, domain: tuple[float, float] | None) -> Figure:
    x, axis = _predictor(study)
    axis = axis._replace(domain=domain or axis.domain)
    places = np.array([*(axis.domain or ()), mark or 0.0])
    heights = study.line.estimate.eta(np.column_stack([np.ones(3), places]))
    title, marks = "The least-squares line", []
    if mark is not None:
        title = f"At {mark:g} the line gives {text(heights[2], 3)}"
        style = RIVAL._replace(shape="cross" if is_impossible(heights)[2] else "circle")
        marks = [layer("point", style, x=mark, y=heights[2], size=220)]
    return plot(
        title,
        "The least-squares line through the outcomes, with guides at 0 and 1.",
        axis,
        Axis("Outcome y, and the line's P", span(heights[:2], 0, 1, margin=0.08)),
        layer("rule", GUIDE, y=[0, 1]),
        layer("line", RIVAL, "Least squares", x=places[:2], y=heights[:2]),
        *_dots(study, x),
        *marks,
    )


def curves(study: Study, points: Mapping[str, Point], title: str) -> Figure:
    x, axis = _predictor(study)
    grid = across(x, margin=0.08)
    lines = [
        layer("line", style, name, x=grid, y=logistic(point.beta[0] + point.beta[1] * grid))
        for style, (name, point) in zip((MODEL, RIVAL), points.items(), strict=False)
    ]
    description = "The model's probability against the predictor, with the outcomes."
    return plot(title, description, axis, PROBABILITY, layer("rule", GUIDE, y=0.5), *lines, *_dots(study, x))


def residuals(point: Point, *, values: bool) -> Figure:
    """For rows that share one π."""
    y, at = point.data.y, point.at
    rows = np.arange(1, len(y) + 1)
    layers = [layer("rule", MODEL, y=at.pi[0], strokeWidth=2.5)]
    for style, own in ((EVENT, y == 1), (NON_EVENT, y == 0)):
        layers.append(layer("rule", style, x=rows[own], y=y[own], y2=at.pi[own], strokeWidth=3))
        layers.append(layer("point", style, x=rows[own], y=y[own], size=170))
        if values:
            written = [text(value, 2) for value in point.shown.residual[own]]
            layers.append(
                layer(
                    "text",
                    style,
                    x=rows[own],
                    y=(y + at.pi)[own] / 2,
                    text=written,
                    align="left",
                    dx=12,
                    dy=-8 if style is EVENT else 8,
                )
            )
    title = f"π = {text(point.shown.pi[0], 3)}"
    return plot(
        f"At {title}, the residuals sum to {text(point.balance.total[0], 2)}" if values else f"The line is at {title}",
        "A level line at π, and a stick from it to each outcome.",
        Axis("Student", (0.5, len(y) + 0.6), "whole"),
        Axis("Outcome y", (-0.1, 1.1), "whole"),
        *layers,
    )


def logistic_slope(here: float) -> Figure:
    eta, ends = np.linspace(-5, 5, 101), here + np.array([-2, 2])
    pi, slope = float(logistic(here)), float(pdf(np.array(here)))
    return plot(
        f"Here π = {text(pi, 2)}, and the slope is {text(slope, 2)}",
        "The logistic curve, with its tangent at the chosen η.",
        Axis("Linear predictor η", (-5, 5)),
        Axis("Probability π", PROBABILITY.domain),
        layer("line", MODEL, x=eta, y=logistic(eta)),
        layer("line", RIVAL, x=ends, y=pi + slope * (ends - here)),
        layer("point", MODEL, x=here, y=pi, size=160),
    )


def _heights(point: Point, beta: Array) -> Array:
    return point.along(point.data.X[:, 0], beta - point.beta[0])


def likelihood_curve(point: Point, domain: tuple[float, float]) -> Figure:
    beta, here = np.linspace(*domain, 81), np.exp(point.at.loglik)
    heights = np.exp(_heights(point, beta))
    return plot(
        f"Here π = {text(point.at.pi[0], 3)} and L = {text(here, 3)}",
        "The likelihood against the one coefficient.",
        Axis("β", domain),
        Axis("Likelihood L", span(heights, 0)),
        layer("line", PLAIN, x=beta, y=heights),
        layer("point", MODEL, x=point.beta[0], y=here, size=160),
    )


def loglik_curve(
    point: Point,
    domain: tuple[float, float],
    *,
    tangent: bool = False,
    extra_factor: bool = False,
    parabola: bool = False,
    landing: bool = False,
) -> Figure:
    """For a model with one coefficient. `extra_factor` adds the line of a score that has the weights left in."""
    beta, at, here = np.linspace(*domain, 121), point.at, point.beta[0]
    heights, d = _heights(point, beta), beta - here
    title, layers = f"Here ℓ = {text(at.loglik, 3)}", [layer("line", PLAIN, x=beta, y=heights)]
    ceiling = heights.max() + 0.2 * np.ptp(heights)
    if tangent:
        title = f"The tangent's slope is {text(point.balance.total[0], 2)}"
        layers.append(layer("line", MODEL, "True slope" if extra_factor else "", x=beta, y=at.loglik + at.score[0] * d))
    if extra_factor:
        layers.append(layer("line", WRONG, "With the extra factor", x=beta, y=at.loglik + at.residual @ at.weight * d))
    if parabola:
        top = here + newton_step(at.score, at.hessian)[0]
        title = "The matching parabola"
        layers.append(
            layer("line", RIVAL, "Parabola", x=beta, y=at.loglik + at.score[0] * d + at.hessian[0, 0] * d**2 / 2)
        )
        layers.append(layer("rule", GUIDE, "Its top", x=top))
        if landing:
            landed = _heights(point, np.array([top]))[0]
            title = f"The step takes ℓ from {text(at.loglik, 3)} to {text(landed, 3)}"
            layers.append(layer("point", RIVAL, "Landing", x=top, y=landed, size=140))
    return plot(
        title,
        "The log-likelihood against the one coefficient, with a dot at the present value.",
        Axis("β", domain),
        Axis(LOGLIK, (float(heights.min()), float(ceiling))),
        *layers,
        layer("point", MODEL, x=here, y=at.loglik, size=160),
    )


def path_heights(bends: Mapping[str, int]) -> Figure:
    """Each path is a parabola that is level at 0, and is given by its second derivative."""
    beta = np.linspace(-1.5, 1.5, 61)
    lines = [
        layer("line", style, f"Path {name}", x=beta, y=bend * beta**2 / 2)
        for style, (name, bend) in zip((RIVAL, MODEL, EVENT._replace(dash=(12, 3))), bends.items(), strict=False)
    ]
    description = "The height of each path against β. All are level at 0."
    return plot("The paths, without the fog", description, Axis("β", (-1.5, 1.5)), Axis("Height"), *lines)


def peaks(tops: Mapping[str, Point]) -> Figure:
    beta = next(iter(tops.values())).beta[0] + np.linspace(-3, 3, 81)
    lines = [
        layer("line", style, name, x=beta, y=_heights(top, beta) - top.at.loglik)
        for style, (name, top) in zip((MODEL, RIVAL), tops.items(), strict=False)
    ]
    axes = Axis("β", (beta[0], beta[-1])), Axis("ℓ less its maximum", (-4, 0.3))
    return plot(
        "More data make a sharper peak", "Two log-likelihoods, with their tops at the same place.", *axes, *lines
    )

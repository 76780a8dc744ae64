"""Charts of an iteration: Newton's path, its rivals, and the climb that never ends."""

import numpy as np

from logitcore.display.charts.curves import outcomes
from logitcore.display.charts.landscape import LOGLIK, landscape
from logitcore.display.charts.plot import GUIDE, MODEL, RIVAL, Axis, Figure, Layer, layer, path, plot, span
from logitcore.model.arrays import Array
from logitcore.model.curvature import along, movement
from logitcore.model.newton import Iterate
from logitcore.study import Point, Study

ITERATION = Axis("Iteration", kind="whole")


def by_iteration(title: str, axis: Axis, values: Array | list[float], note: str = "") -> Figure:
    line = layer("line", MODEL, x=np.arange(len(values)), y=values, clip=False)
    dots = layer("point", MODEL, x=np.arange(len(values)), y=values, size=50, clip=False)
    return plot(title, f"{title}: {axis.title} at each iteration.", ITERATION, axis, line, dots, note=note, height=260)


def heights(iterates: tuple[Iterate, ...]) -> Figure:
    return by_iteration("The log-likelihood", Axis("ℓ"), [iterate.loglik for iterate in iterates])


def score_sizes(iterates: tuple[Iterate, ...]) -> Figure:
    sizes = np.array([np.hypot.reduce(iterate.score, initial=0.0) for iterate in iterates])
    note = "An exact 0 is off this scale." * (not sizes.all())
    return by_iteration(
        "The size of the score", Axis("‖U‖, log scale", kind="log"), np.where(sizes > 0, sizes, np.nan), note
    )


def coefficient(study: Study, iterates: tuple[Iterate, ...], j: int) -> Figure:
    return by_iteration(study.label(j), Axis(study.symbol(j)), [iterate.beta[j] for iterate in iterates])


def _anchor(study: Study, iterates: tuple[Iterate, ...]) -> Point:
    """Where the coefficients that are not drawn are held."""
    return study.mle() or study.point(iterates[0].beta)


def route(study: Study, iterates: tuple[Iterate, ...], upto: int, pair: list[int]) -> Figure:
    """The path so far. Iterates that have run far away are left outside the frame."""
    betas, logliks = np.array([it.beta for it in iterates]), np.array([it.loglik for it in iterates])
    near = betas[logliks >= 8 * logliks[0]][: None if study.fit.has_maximum else max(upto + 1, 5)]
    x, y = betas[: upto + 1, pair[0]], betas[: upto + 1, pair[1]] if len(pair) > 1 else logliks[: upto + 1]
    marks = path(MODEL, "Newton's path", x, y), layer("point", MODEL, x=x, y=y, size=70)
    return landscape(study, _anchor(study, iterates), pair, "The path so far", near, *marks)


def race(iterates: tuple[Iterate, ...], ascent: Array, label: str) -> Figure:
    newton = [iterate.loglik for iterate in iterates]
    return plot(
        "Newton against gradient ascent",
        "The log-likelihood at each iteration of the two methods.",
        ITERATION,
        Axis(LOGLIK),
        layer("line", MODEL, "Newton", x=np.arange(len(newton)), y=newton),
        layer("point", MODEL, x=np.arange(len(newton)), y=newton, size=50, clip=False),
        layer("line", RIVAL, label, x=np.arange(len(ascent)), y=ascent),
        height=420,
    )


def both_routes(study: Study, iterates: tuple[Iterate, ...], ascent: Array, pair: list[int]) -> Figure:
    newton = np.array([iterate.beta for iterate in iterates if iterate.loglik >= 8 * iterates[0].loglik])
    newton = newton if study.fit.has_maximum else newton[:6]
    marks = [
        path(MODEL, "Newton", *newton[:, pair].T),
        path(RIVAL, "Gradient ascent", *ascent[:, pair].T, strokeWidth=2),
        layer("point", RIVAL, x=ascent[-1, pair[0]], y=ascent[-1, pair[1]]),
    ]
    return landscape(study, _anchor(study, iterates), pair, "The two paths", newton, *marks)


def separating(study: Study) -> Figure:
    """The line itself where there are two predictors, and otherwise each row's side of it."""
    design, b = study.design, study.fit.direction
    assert b is not None
    if design.X.shape[1] - design.has_intercept == 2 and b[-2:].any():
        first, second = design.X[:, -2:].T
        marks, note = outcomes(first, design.y, second)
        x, y, offset = np.array(span(first)), np.array(span(second)), b[0] * design.has_intercept
        ends = (x, -(offset + b[-2] * x) / b[-1]) if b[-1] else (np.full(2, -offset / b[-2]), y)
        axes = Axis(design.terms[-2], tuple(x)), Axis(design.terms[-1], tuple(y))
        line: Layer = path(GUIDE, "Separating line", *ends)
        return plot(
            "A line splits the outcomes",
            "The rows, with no outcome on the wrong side of a line.",
            *axes,
            line,
            *marks,
            note=note,
        )
    move = movement(design.X, b)
    marks, note = outcomes(move, design.y)
    return plot(
        "No row is on the wrong side",
        "Along the separating direction b, every event is at or right of zero, and every other row at or left of it.",
        Axis("Position x′b along the direction", span(move, 0)),
        Axis("Outcome y", (-0.2, 1.2), "whole"),
        layer("rule", GUIDE, "Boundary", x=0, strokeWidth=2),
        *marks,
        note=note,
    )


def rising(study: Study, point: Point) -> Figure:
    """From `point`, along the separating direction."""
    assert study.fit.direction is not None and study.fit.separated is not None
    move, y, perfect = movement(study.design.X, study.fit.direction), study.design.y, study.fit.separated
    move[~perfect] = 0
    t = np.linspace(0, 1, 41) * (6 + np.abs(point.at.eta[perfect]).mean()) / np.quantile(np.abs(move[perfect]), 0.1)
    height = study.remember("slice", (point.key, "rising"), lambda: along(point.at.eta, y, move, t))
    return plot(
        "ℓ rises for ever",
        "The log-likelihood along the separating direction climbs towards a ceiling that it never reaches.",
        Axis("Distance t along b"),
        Axis("ℓ(β + t b)"),
        layer("rule", GUIDE, "Never reached", y=point.at.row_loglik[~perfect].sum()),
        layer("line", MODEL, "ℓ", x=t, y=height),
        height=300,
    )

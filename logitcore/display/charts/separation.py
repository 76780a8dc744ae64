"""Charts of separated data: the line that splits them, and the climb that never ends."""

import numpy as np

from logitcore.display.charts.curves import outcomes
from logitcore.display.charts.plot import GUIDE, MODEL, Axis, Figure, Layer, layer, path, plot, span
from logitcore.lessons.curvature import movement
from logitcore.lessons.point import Point
from logitcore.study import Study


def separating(study: Study) -> Figure:
    """The line itself where there are two predictors, and otherwise each row's side of it."""
    design, b = study.design, study.fit.direction
    assert b is not None
    if sum(bool(column.factors) for column in design.columns) == 2 and b[-2:].any():
        first, second = design.matrix[:, -2:].T
        marks, note = outcomes(first, design.data, second)
        x, y = np.array(span(first)), np.array(span(second))
        offset = b[0] if design.has_intercept else 0.0
        ends = (x, -(offset + b[-2] * x) / b[-1]) if b[-1] else (np.full(2, -offset / b[-2]), y)
        axes = Axis(design.terms[-2], tuple(x)), Axis(design.terms[-1], tuple(y))
        line: Layer = path(GUIDE, "Separating line", *ends)
        return plot(
            "No row is on the wrong side of this line",
            "The rows, with no outcome on the wrong side of a line.",
            *axes,
            line,
            *marks,
            note=note,
        )
    move = movement(design.matrix, b)
    marks, note = outcomes(move, design.data)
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
    move, perfect = movement(study.design.matrix, study.fit.direction), study.fit.separated
    move[~perfect] = 0
    t = np.linspace(0, 1, 41) * (6 + np.abs(point.at.eta[perfect]).mean()) / np.quantile(np.abs(move[perfect]), 0.1)
    height = study.remember("rising", point.key, lambda: point.along(move, t))
    return plot(
        "ℓ rises for ever",
        "The log-likelihood along the separating direction climbs towards a ceiling that it never reaches.",
        Axis("Distance t along b"),
        Axis("ℓ(β + t b)"),
        layer("rule", GUIDE, "Never reached", y=point.at.row_loglik[~perfect].sum()),
        layer("line", MODEL, "ℓ", x=t, y=height),
        height=300,
    )

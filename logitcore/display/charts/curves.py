"""The data with a curve through them, for the Start, Fit and Linear model pages."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from logitcore.data.coding import Variable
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
from logitcore.display.verdict import boundary
from logitcore.model.arrays import Array
from logitcore.model.fit import Estimate
from logitcore.model.inference import predict
from logitcore.model.likelihood import logistic
from logitcore.model.linear import LinearFit, is_impossible
from logitcore.model.surface import merge_rows, sample
from logitcore.study import Point, Study

PROBABILITY = Axis("Probability that y = 1", (-0.06, 1.06))
MOST_MARKS = 600


def outcomes(x: Array, y: Array, height: Array | None = None) -> tuple[list[Layer], str]:
    """A triangle for each row, larger where rows coincide, and a note if only a sample is drawn."""
    table = np.column_stack([x, y if height is None else height, y])
    merged = merge_rows(table, MOST_MARKS)
    rows, counts = merged or (table[sample(len(y), MOST_MARKS)], np.ones(MOST_MARKS))
    layers = []
    for value, style in ((1, EVENT), (0, NON_EVENT)):
        own = rows[:, 2] == value
        look: dict[str, Any] = {"count": counts[own]} if len(rows) < 80 else {"size": 70, "opacity": 0.45}
        layers.append(layer("point", style, f"y = {value}", x=rows[own, 0], y=rows[own, 1], **look))
    return layers, "" if merged else f"A sample of {MOST_MARKS} of {len(y):,} rows is drawn."


def observed(x: Array, y: Array) -> tuple[list[Layer], str]:
    """Single outcomes where they can be told apart, and otherwise the share of events in groups."""
    values, group, counts = np.unique(x, return_inverse=True, return_counts=True)
    if len(y) <= MOST_MARKS and len(y) < 8 * len(values):
        return outcomes(x, y)
    note = ""
    if len(values) > 40:
        group = np.unique(np.searchsorted(np.quantile(x, np.arange(1, 30) / 30), x), return_inverse=True)[1]
        counts = np.bincount(group)
        values, note = np.bincount(group, x) / counts, f"{len(y):,} rows are drawn in {len(counts)} bins."
    return [layer("point", PLAIN, "Observed share", x=values, y=np.bincount(group, y) / counts)], note


@dataclass(frozen=True)
class Sweep:
    """One variable moving through its range, with the others held, beside the data."""

    axis: Axis
    x: Array
    rows: Array
    data: list[Layer]
    note: str

    @property
    def mark(self) -> str:
        return "point" if self.axis.kind == "names" else "line"


def sweep(study: Study, variable: Variable | None, held: dict[str, float], reach: float = 0.04) -> Sweep:
    """The data drawn are the rows in the held categories, or all rows if there are none such."""
    design = study.design
    levels = {own: held[own.name] for own in design.variables if own.levels and own.name in held}
    compute = partial(_data_along, study, variable, levels)
    data, note, (low, high) = study.remember("observed", (variable, tuple(levels.items())), compute)
    if variable is None or variable.levels:
        names = np.array(variable.levels if variable else ["All rows"])
        rows = design.new_rows({**held, variable.name: np.arange(len(names))} if variable else {})
        return Sweep(Axis(variable.name if variable else "No predictor", kind="names"), names, rows, data, note)
    start, end = span(low, high, margin=reach)
    x = np.linspace(max(start, low / 2) if variable.log else start, end, 121)
    return Sweep(Axis(variable.name, (start, end)), x, design.new_rows({**held, variable.name: x}), data, note)


def _data_along(
    study: Study, variable: Variable | None, levels: dict[Variable, float]
) -> tuple[list[Layer], str, tuple[float, float]]:
    design = study.design
    values = design.values(variable) if variable else np.zeros(len(design.y))
    own = np.ones(len(values), dtype=bool)
    for category, level in levels.items():
        own &= design.values(category) == level
    x, y = (values[own], design.y[own]) if own.any() else (values, design.y)
    if variable is None or variable.levels:
        present, group, counts = np.unique(x.astype(int), return_inverse=True, return_counts=True)
        names = np.array(variable.levels if variable else ["All rows"])[present]
        data, note = (
            [layer("point", PLAIN, "Observed share", x=names, y=np.bincount(group, y) / counts, xOffset=-14)],
            "",
        )
    else:
        data, note = observed(x, y)
    subset = f"Data: the {len(y):,} rows in the held categories." * (len(y) < len(values))
    return data, note or subset, (float(values.min()), float(values.max()))


def fitted(study: Study, over: Sweep) -> Figure:
    layers, title = [], "No curve fits best"
    if study.fit.estimate is not None:
        pi, low, high = predict(study.fit.estimate, over.rows)
        if (known := np.isfinite(pi)).sum() > (over.mark == "line"):
            title, x = "The fitted probability", over.x[known]
            layers.append(
                layer("area" if over.mark == "line" else "rule", MODEL, "95% band", x=x, y=low[known], y2=high[known])
            )
            layers.append(layer(over.mark, MODEL, "Fitted π", x=x, y=pi[known]))
    if (split := boundary(study)) is not None:
        for k in (1, 2, 4, 8):
            pi = logistic(over.rows @ study.fit.path[min(k, len(study.fit.path) - 1)].beta)
            layers.append(layer("line", MODEL, "Newton's steps 1, 2, 4, 8", x=over.x, y=pi, strokeWidth=1, opacity=0.7))
        layers.append(layer("rule", GUIDE, "Splits the outcomes", x=split, strokeWidth=2))
    description = f"{title}, against {over.axis.title}, with the observed outcomes."
    return plot(title, description, over.axis, PROBABILITY, *layers, *over.data, note=over.note)


def comparison(over: Sweep, estimate: Estimate, label: str, title: str) -> Figure:
    curve = layer(over.mark, RIVAL, label, x=over.x, y=logistic(estimate.eta(over.rows)))
    return plot(title, f"{title}, over the data.", over.axis, PROBABILITY, curve, *over.data, note=over.note)


def line_and_curve(over: Sweep, line: LinearFit, point: Point, at_rows: Array | None) -> Figure:
    """`at_rows` is each row's x, if the line passes through the rows' own fits."""
    straight = line.estimate.eta(over.rows)
    x, fits = (over.x, straight) if at_rows is None else (at_rows, line.fitted)
    bad = np.flatnonzero(is_impossible(fits))
    bad = bad[np.argsort(fits[bad])][:: 1 + len(bad) // 12]
    return plot(
        "A straight line, and the logit curve",
        "The least-squares line beside the logit curve. Crosses mark fits below 0 or above 1.",
        over.axis,
        Axis(PROBABILITY.title, span(straight, 0, 1)),
        layer("rule", GUIDE, y=[0, 1]),
        layer(
            over.mark,
            MODEL,
            "Logit at the MLE" if point.is_mle else "Logit at this β",
            x=over.x,
            y=logistic(over.rows @ point.beta),
        ),
        layer(over.mark, RIVAL, "Least squares", x=over.x, y=straight),
        *over.data,
        layer("point", RIVAL._replace(shape="cross"), "Outside [0, 1]", x=x[bad], y=fits[bad], size=170),
        note=over.note,
    )


def error_variance(line: LinearFit) -> Figure:
    P = across(line.fitted, 0, 1)
    own = line.fitted[sample(len(line.fitted), 200)]
    return plot(
        "The error's variance changes with P",
        "P(1 − P) is an arch over 0 to 1, and negative outside.",
        Axis("Fitted P", (P[0], P[-1])),
        Axis("P(1 − P)"),
        layer("rule", GUIDE, y=0),
        layer("line", PLAIN, x=P, y=P * (1 - P)),
        layer("point", RIVAL, "Your rows", x=own, y=own * (1 - own), size=60),
        note="A sample of 200 rows is drawn." * (len(own) < len(line.fitted)),
    )

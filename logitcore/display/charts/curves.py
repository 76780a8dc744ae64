"""The data with a curve through them, along one predictor or along the fitted log-odds."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from logitcore.data.coding import Variable
from logitcore.data.table import counted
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
from logitcore.lessons.calibration import groups
from logitcore.lessons.linear import LinearFit, is_impossible
from logitcore.lessons.point import Point
from logitcore.lessons.thinning import by_outcome, sample, thin
from logitcore.model.arrays import Array
from logitcore.model.inference import predict
from logitcore.model.likelihood import Likelihood
from logitcore.model.rows import logistic
from logitcore.results.wording import boundary
from logitcore.study import Study

PROBABILITY = Axis("Probability of the event", (-0.06, 1.06))
MOST_MARKS = 600
MOST_SHARES, BINS = 40, 30
FLAT_BEYOND = 12  # log-odds


def outcomes(x: Array, data: Likelihood, height: Array | None = None) -> tuple[list[Layer], str]:
    """A triangle for each outcome, larger where individuals coincide, and a note if only a sample is drawn.

    `height` has a value for each row, or a pair of them for its non-events and its events. The default is the outcome.
    """
    row, outcome, counts = by_outcome(data.y, data.trials)
    level = outcome if height is None else height[row] if height.ndim == 1 else height[row, outcome]
    marks, counts, sampled = thin(np.column_stack([x[row], level, outcome]), counts, MOST_MARKS)
    layers = []
    names = ("y = 0", "y = 1") if data.trials.max() == 1 else ("Non-events", "Events")
    for value, style in ((1, EVENT), (0, NON_EVENT)):
        own = marks[:, 2] == value
        look: dict[str, Any] = {"count": counts[own]} if len(marks) < 80 else {"size": 70, "opacity": 0.45}
        layers.append(layer("point", style, names[value], x=marks[own, 0], y=marks[own, 1], **look))
    return layers, f"A sample of {MOST_MARKS} of {len(row):,} points is drawn." if sampled else ""


def _observed(x: Array, data: Likelihood) -> tuple[list[Layer], str]:
    """Single outcomes where they can be told apart, and otherwise the share of events in groups."""
    values, group = np.unique(x, return_inverse=True)
    individuals = data.trials.sum()
    if individuals <= MOST_MARKS and individuals < 8 * len(values):
        return outcomes(x, data)
    note = ""
    if len(values) > MOST_SHARES:
        group = np.unique(np.searchsorted(np.quantile(x, np.arange(1, BINS) / BINS), x), return_inverse=True)[1]
        values = np.bincount(group, x * data.trials) / np.bincount(group, data.trials)
        note = f"{len(x):,} rows are drawn in {len(values)} bins."
    return [layer("point", PLAIN, "Observed share", x=values, y=_shares(group, data))], note


def _shares(group: Array, data: Likelihood) -> Array:
    return np.bincount(group, data.y) / np.bincount(group, data.trials)


@dataclass(frozen=True)
class Sweep:
    """One variable moving through its range, with the others held, beside the data."""

    axis: Axis
    x: Array
    rows: Array
    data: list[Layer]
    note: str
    holds_a_number: bool = False

    @property
    def fair(self) -> Sweep:
        """Without the data if a number is held. Each row has its own value of that, so it strays from the curve."""
        return replace(self, data=[], note="") if self.holds_a_number else self

    @property
    def mark(self) -> str:
        return "point" if self.axis.kind == "names" else "line"


def sweep(study: Study, variable: Variable | None, held: dict[str, float], reach: float = 0.04) -> Sweep:
    """The data drawn are the rows in the held categories, or all rows if there are none such."""
    design = study.design
    levels = {own: held[own.name] for own in design.variables if own.levels and own.name in held}
    compute = partial(_data_along, study, variable, levels)
    data, note, (low, high) = study.remember("observed", (variable, tuple(levels.items())), compute)
    holds_a_number = len(levels) < len(held)
    if variable is None or variable.levels:
        names = np.array(variable.levels if variable else ["All rows"])
        rows = design.new_rows({**held, variable.name: np.arange(len(names))} if variable else {})
        axis = Axis(variable.name if variable else "No predictor", kind="names")
        return Sweep(axis, names, rows, data, note, holds_a_number)
    start, end = span(low, high, margin=reach)
    x = np.linspace(max(start, low / 2) if variable.log else start, end, 121)
    rows = design.new_rows({**held, variable.name: x})
    return Sweep(Axis(variable.name, (start, end)), x, rows, data, note, holds_a_number)


def _data_along(
    study: Study, variable: Variable | None, levels: dict[Variable, float]
) -> tuple[list[Layer], str, tuple[float, float]]:
    design = study.design
    values = design.values(variable) if variable else np.zeros(design.row_count)
    own = np.ones(len(values), dtype=bool)
    for category, level in levels.items():
        own &= design.values(category) == level
    if not own.any():
        own[:] = True
    x = values[own]
    data = Likelihood(x[:, None], design.successes[own], design.trials[own])
    if variable is None or variable.levels:
        present, group = np.unique(x.astype(int), return_inverse=True)
        names = np.array(variable.levels if variable else ["All rows"])[present]
        marks, note = [layer("point", PLAIN, "Observed share", x=names, y=_shares(group, data), xOffset=-14)], ""
    else:
        marks, note = _observed(x, data)
    if not note and not own.all():
        note = f"Data: the {counted(len(x), 'row')} in the held categories."
    return marks, note, (float(values.min()), float(values.max()))


def _newtons_curves(study: Study, over: Sweep) -> list[Layer]:
    """Each is numbered at a height of its own, since the later ones may lie on top of each other."""
    layers = []
    for step, height in {1: 0.6, 2: 0.7, 4: 0.8, 8: 0.9}.items():
        if step < len(study.fit.path):
            pi = logistic(over.rows @ study.fit.path[step].beta)
            at = np.argmin(np.abs(pi - height))
            dx = 6 if pi[-1] > pi[0] else -6  # on the curve's lower side
            layers.append(layer("line", MODEL, "Newton's steps", x=over.x, y=pi, strokeWidth=1.5))
            layers.append(layer("text", MODEL, x=over.x[at], y=pi[at], text=str(step), dx=dx, dy=8))
    return layers


def fitted(study: Study, over: Sweep) -> Figure:
    layers, title = [], "No curve fits best"
    if study.fit.has_maximum:
        title = "The data do not determine this curve"
    elif study.fit.status == "undetermined":
        title = "No best curve could be found"
    if study.fit.estimate is not None:
        pi, low, high = predict(study.fit.estimate, over.rows)
        if (known := np.isfinite(pi)).sum() > (over.mark == "line"):
            title = "The fitted probability" if study.fit.has_maximum else "Where the fitted probability settles"
            x = over.x[known]
            layers.append(
                layer("area" if over.mark == "line" else "rule", MODEL, "95% band", x=x, y=low[known], y2=high[known])
            )
            layers.append(layer(over.mark, MODEL, "Fitted π", x=x, y=pi[known]))
    if (split := boundary(study.design, study.fit)) is not None:
        layers += _newtons_curves(study, over)
        layers.append(layer("rule", GUIDE, "Splits the outcomes", x=split, strokeWidth=2))
    description = f"{title}, against {over.axis.title}, with the observed outcomes."
    return plot(title, description, over.axis, PROBABILITY, *layers, *over.data, note=over.note)


def on_one_curve(study: Study) -> Figure:
    """For a fit that has a maximum. Whatever the predictors are, π is the logistic function of the log-odds."""
    assert study.fit.estimate is not None
    data = study.design.data
    eta = study.fit.estimate.eta(data.X)
    found = groups(eta, data.y, data.trials)
    shown = np.clip(eta, -FLAT_BEYOND, FLAT_BEYOND)
    grid, place = across(shown, -2, 2), np.clip(found.eta, -FLAT_BEYOND, FLAT_BEYOND)
    marks, sampled = outcomes(shown, data) if found.are_bins else ([], "")
    alike = "much the same" if found.are_bins else "the same"
    notes = [f"Each diamond pools rows with {alike} log-odds.", sampled]
    if (shown != eta).any():
        notes.append(f"Log-odds beyond ±{FLAT_BEYOND} are drawn at the edge.")
    return plot(
        "The data against their fitted log-odds",
        "The logistic curve, with the observed share of events in groups of rows, and an interval for each share.",
        Axis("Fitted log-odds, from all the predictors", (grid[0], grid[-1])),
        PROBABILITY,
        layer("line", MODEL, "Fitted π", x=grid, y=logistic(grid)),
        *marks,
        layer("rule", PLAIN, x=place, y=found.low, y2=found.high),
        layer("point", PLAIN, "Observed share", x=place, y=found.share),
        note="\n".join(filter(None, notes)),
    )


def firth(study: Study, over: Sweep) -> Figure:
    pi = logistic(study.summary.firth.eta(over.rows))
    curve = layer(over.mark, RIVAL, "Firth (not the MLE)", x=over.x, y=pi)
    description = "Firth's curve, over the data."
    return plot("Firth's curve", description, over.axis, PROBABILITY, curve, *over.data, note=over.note)


def line_and_curve(study: Study, point: Point, over: Sweep) -> Figure:
    line, variables = study.line, study.design.variables
    straight = line.estimate.eta(over.rows)
    x, fits = over.x, straight
    if len(variables) == 1 and over.mark == "line":  # the line then passes through the rows' own fits
        x, fits = study.design.values(variables[0]), line.fitted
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
            "Logit at the MLE" if point.is_mle and point.full_rank else "Logit at this β",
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
        Axis("P(1 − P)", span(P * (1 - P))),
        layer("rule", GUIDE, y=0),
        layer("line", PLAIN, x=P, y=P * (1 - P)),
        layer("point", RIVAL, "Each row", x=own, y=own * (1 - own), size=60),
        note="A sample of 200 rows is drawn." if len(own) < len(line.fitted) else "",
    )

"""Charts of probability, odds, the latent variable and each row's factor."""

import numpy as np

from logitcore.display.charts.curves import PROBABILITY, outcomes
from logitcore.display.charts.plot import EVENT, GUIDE, MODEL, NON_EVENT, RIVAL, Axis, Figure, across, layer, plot, span
from logitcore.lessons.distribution import cdf, pdf
from logitcore.lessons.point import Point
from logitcore.lessons.thinning import sample
from logitcore.model.likelihood import Likelihood
from logitcore.model.rows import logistic
from logitcore.notation import text

ETA = "Linear predictor η"


def factors(point: Point) -> Figure:
    eta = across(point.at.eta, -3, 3)
    marks, note = outcomes(point.at.eta, point.data, logistic(np.outer(point.at.eta, [-1, 1])))
    return plot(
        "Each individual's factor in the likelihood" if point.has_counts else "Each row's factor in the likelihood",
        "Events sit on the rising curve π and the others on the falling curve 1 − π. Higher is better.",
        Axis(ETA, (eta[0], eta[-1])),
        PROBABILITY._replace(title="Probability of what happened"),
        layer("line", EVENT, x=eta, y=logistic(eta), strokeWidth=1.5),
        layer("line", NON_EVENT._replace(dash=RIVAL.dash), x=eta, y=logistic(-eta), strokeWidth=1.5),
        layer("text", EVENT, x=eta[-1], y=logistic(eta[-1]), text="π", dy=14, align="right"),
        layer("text", NON_EVENT, x=eta[0], y=logistic(-eta[0]), text="1 − π", dy=14, align="left"),
        *marks,
        note=note,
    )


def odds(pi: float) -> Figure:
    eta, here = np.linspace(-5, 5, 101), np.log(pi / (1 - pi))
    return plot(
        "From log-odds to probability",
        "The logistic curve, with the chosen probability marked.",
        Axis("Log-odds η", (-5, 5)),
        PROBABILITY,
        layer("line", MODEL, x=eta, y=logistic(eta)),
        layer("rule", GUIDE, x=[-5, here], x2=here, y=[pi, -1], y2=pi),
        layer("point", MODEL, x=here, y=pi, size=180),
    )


def distribution(mu: float, s: float) -> Figure:
    t = np.linspace(-10, 10, 201)
    return plot(
        "The logistic distribution",
        "Its S-shaped cdf and its bell-shaped density.",
        Axis("t", (-10, 10)),
        Axis("F(t) and f(t)", (0, 1.05)),
        layer("line", MODEL, "cdf F", x=t, y=cdf(t, mu, s)),
        layer("line", RIVAL, "density f", x=t, y=pdf(t, mu, s)),
    )


def latent(eta: float) -> Figure:
    t = np.union1d(eta + np.linspace(-8, 8, 121), [0.0])
    return plot(
        "y = 1 when the hidden value is above 0",
        "The density of η plus a logistic error. The area to the right of zero is π.",
        Axis("Hidden value η + ε", (t[0], t[-1])),
        Axis("Density", (0, 0.28)),
        layer("area", NON_EVENT, "Left of 0: 1 − π", x=t[t <= 0], y=pdf(t[t <= 0], eta), y2=0, opacity=0.4),
        layer("area", EVENT, "Right of 0: π", x=t[t >= 0], y=pdf(t[t >= 0], eta), y2=0, opacity=0.4),
        layer("rule", GUIDE, x=0),
    )


def weights(point: Point, row: int | None = None) -> Figure:
    """Rows of counts leave the one curve, since each has its own n, so they stand on sticks."""
    own_eta, weight = point.at.eta, point.at.weight
    eta, rows = across(own_eta, -4, 4), sample(len(own_eta), 300)
    if point.has_counts:
        title, axis = "Large and uncertain rows weigh the most", Axis("Weight nπ(1 − π)", span(weight, 0))
        guide = layer("rule", GUIDE, x=own_eta[rows], y=weight[rows], y2=0)
    else:
        title, axis = "Uncertain rows weigh the most", Axis("Weight π(1 − π)", (-0.01, 0.27))
        guide = layer("line", GUIDE, x=eta, y=pdf(eta), strokeWidth=1.5)
    layers = [guide, layer("point", MODEL, x=own_eta[rows], y=weight[rows], opacity=0.7)]
    if row is not None:
        layers.append(layer("point", RIVAL, f"Row {row + 1}", x=own_eta[row], y=weight[row], size=220))
    return plot(
        title,
        "Each row's weight. One trial's weight peaks at 1/4, where η is 0.",
        Axis(ETA, (eta[0], eta[-1])),
        axis,
        *layers,
        note=f"A sample of {len(rows)} of {len(own_eta):,} rows is drawn." if len(rows) < len(own_eta) else "",
        height=280,
    )


def one_row(y: int, here: float, derivatives: bool) -> Figure:
    eta = np.append(np.linspace(-4, 4, 81), here)
    at = Likelihood(eta[:, None], np.full(len(eta), y), np.ones(len(eta))).at_eta(eta)
    curves = [("ℓᵢ", MODEL, at.row_loglik)]
    if derivatives:
        curves = [("y − π", MODEL, at.residual), ("−π(1 − π)", RIVAL, -at.weight)]
    layers = []
    for label, style, values in curves:
        layers.append(layer("line", style, label, x=eta[:-1], y=values[:-1]))
        layers.append(layer("point", style, x=here, y=values[-1]))
        layers.append(layer("text", style, x=here, y=values[-1], text=text(values[-1]), dx=-10, dy=14, align="right"))
    title = "First and second derivatives" if derivatives else "What a row with y = 0 adds"
    return plot(title, f"{title}, as η moves.", Axis(ETA, (-4, 4)), Axis("Value"), *layers, height=300)

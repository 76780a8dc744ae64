"""Charts of probability, odds, the latent variable and each row's factor."""

import numpy as np

from logitcore.display.charts.curves import PROBABILITY, outcomes
from logitcore.display.charts.plot import EVENT, GUIDE, MODEL, NON_EVENT, RIVAL, Axis, Figure, across, layer, plot
from logitcore.model.arrays import Array
from logitcore.model.distribution import cdf, pdf
from logitcore.model.likelihood import logistic, row_terms
from logitcore.model.surface import sample
from logitcore.notation import text
from logitcore.study import Point

ETA = "Linear predictor η"


def factors(point: Point, y: Array) -> Figure:
    eta = across(point.at.eta, -3, 3)
    marks, note = outcomes(point.at.eta, y, np.exp(point.at.row_loglik))
    return plot(
        "Each row's factor in the likelihood",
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
    marked = (
        []
        if row is None
        else [layer("point", RIVAL, f"Row {row + 1}", x=point.at.eta[row], y=point.at.weight[row], size=220)]
    )
    eta, rows = across(point.at.eta, -4, 4), sample(len(point.at.eta), 300)
    return plot(
        "Uncertain rows weigh the most",
        "Each row's weight π(1 − π), which peaks at 1/4 where η is 0.",
        Axis(ETA, (eta[0], eta[-1])),
        Axis("Weight π(1 − π)", (-0.01, 0.27)),
        layer("line", GUIDE, x=eta, y=pdf(eta), strokeWidth=1.5),
        layer("point", MODEL, x=point.at.eta[rows], y=point.at.weight[rows], opacity=0.7),
        *marked,
        note=f"A sample of 300 of {len(point.at.eta):,} rows is drawn." * (len(rows) < len(point.at.eta)),
        height=280,
    )


def one_row(y: int, here: float, derivatives: bool) -> Figure:
    eta = np.append(np.linspace(-4, 4, 81), here)
    loglik, residual, weight = row_terms(eta, np.full(len(eta), 2 * y - 1))
    curves = [("y − π", MODEL, residual), ("−π(1 − π)", RIVAL, -weight)] if derivatives else [("ℓᵢ", MODEL, loglik)]
    layers = []
    for label, style, values in curves:
        layers.append(layer("line", style, label, x=eta[:-1], y=values[:-1]))
        layers.append(layer("point", style, x=here, y=values[-1]))
        layers.append(layer("text", style, x=here, y=values[-1], text=text(values[-1]), dx=-10, dy=14, align="right"))
    title = "First and second derivatives" if derivatives else "What a row with y = 0 adds"
    return plot(title, f"{title}, as η moves.", Axis(ETA, (-4, 4)), Axis("Value"), *layers, height=300)

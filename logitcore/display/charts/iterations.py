"""Charts of an iteration: Newton's path, and its rivals."""

import numpy as np

from logitcore.display.charts.landscape import LOGLIK, landscape
from logitcore.display.charts.plot import MODEL, RIVAL, Axis, Figure, layer, path, plot
from logitcore.lessons.point import Point
from logitcore.lessons.rivals import correct_digits
from logitcore.model.arrays import Array
from logitcore.study import Iterates, Study

ITERATION = Axis("Iteration", kind="whole")


def _by_iteration(title: str, axis: Axis, values: Array | list[float], note: str = "") -> Figure:
    line = layer("line", MODEL, x=np.arange(len(values)), y=values, clip=False)
    dots = layer("point", MODEL, x=np.arange(len(values)), y=values, size=50, clip=False)
    return plot(title, f"{title}: {axis.title} at each iteration.", ITERATION, axis, line, dots, note=note, height=260)


def heights(iterates: Iterates) -> Figure:
    return _by_iteration("The log-likelihood", Axis("ℓ"), [iterate.loglik for iterate in iterates])


def score_sizes(iterates: Iterates) -> Figure:
    sizes = np.array([np.hypot.reduce(iterate.score, initial=0.0) for iterate in iterates])
    note = "" if sizes.all() else "An exact 0 is off this scale."
    return _by_iteration(
        "The size of the score", Axis("‖U‖, log scale", kind="log"), np.where(sizes > 0, sizes, np.nan), note
    )


def coefficient(study: Study, iterates: Iterates, j: int) -> Figure:
    return _by_iteration(study.label(j), Axis(study.symbol(j)), [iterate.beta[j] for iterate in iterates])


def digits(study: Study, iterates: Iterates) -> Figure:
    return _by_iteration("Correct digits in β", Axis("Digits", (0, 16)), correct_digits(iterates, study.fit))


def _anchor(study: Study, iterates: Iterates) -> Point:
    """Where the coefficients that are not drawn are held."""
    return study.mle or study.point(iterates[0].beta)


def route(study: Study, iterates: Iterates, upto: int, pair: list[int]) -> Figure:
    """The path so far. Iterates that have run far away are left outside the frame."""
    betas, logliks = np.array([it.beta for it in iterates]), np.array([it.loglik for it in iterates])
    near = betas[logliks >= 8 * logliks[0]][: None if study.fit.has_maximum else max(upto + 1, 5)]
    x, y = betas[: upto + 1, pair[0]], betas[: upto + 1, pair[1]] if len(pair) > 1 else logliks[: upto + 1]
    marks = path(MODEL, "Newton's path", x, y), layer("point", MODEL, x=x, y=y, size=70)
    return landscape(study, _anchor(study, iterates), pair, "The path so far", near, *marks)


def race(iterates: Iterates, ascent: Array, label: str) -> Figure:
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


def both_routes(study: Study, iterates: Iterates, ascent: Array, pair: list[int]) -> Figure:
    newton = np.array([iterate.beta for iterate in iterates if iterate.loglik >= 8 * iterates[0].loglik])
    newton = newton if study.fit.has_maximum else newton[:6]
    marks = [
        path(MODEL, "Newton", *newton[:, pair].T),
        path(RIVAL, "Gradient ascent", *ascent[:, pair].T, strokeWidth=2),
        layer("point", RIVAL, x=ascent[-1, pair[0]], y=ascent[-1, pair[1]]),
    ]
    return landscape(study, _anchor(study, iterates), pair, "The two paths", newton, *marks)

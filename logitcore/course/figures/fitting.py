"""The figures of the chapters on fitting, from the linear model to existence."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from logitcore.course import tables as small
from logitcore.course.piece import Piece, displayed
from logitcore.course.scene import Scene
from logitcore.display import formulas, sentences, tables
from logitcore.display.charts import balance, curves, iterations, landscape, likelihood, separation, sketches
from logitcore.display.charts.plot import MODEL, RIVAL, Figure, layer, path
from logitcore.display.escaping import markdown
from logitcore.lessons.curvature import Direction
from logitcore.listing import Listing
from logitcore.notation import text
from logitcore.results import aloud
from logitcore.study import Study

FIGURES: dict[str, Callable[..., Piece]] = {
    "log_odds": likelihood.odds,
    "distribution": likelihood.distribution,
    "latent": likelihood.latent,
    "logistic_slope": sketches.logistic_slope,
    "path_heights": sketches.path_heights,
    **{own.__name__: own for own in (small.rows, small.chances_compared, small.factors_compared, small.pulls_along)},
    **{own.__name__: own for own in (small.scales, small.ladder, small.error_table, small.path_slopes)},
}
ROWS_SHOWN, SENTENCES_SHOWN = 30, 5


def _figure(function: Callable[..., Piece]) -> Callable[..., Piece]:
    FIGURES[function.__name__.removeprefix("_")] = function
    return function


def _sweep(study: Study, reach: float = 0.04) -> curves.Sweep:
    """Along the first number among the predictors, with the others at typical values."""
    variables = study.design.variables
    across = next((own for own in variables if not own.levels), variables[0] if variables else None)
    held = {own.name: study.typical[own.name] for own in variables if own is not across}
    over = curves.sweep(study, across, held, reach)
    return (
        replace(over, note=f"{over.note}\nThe other predictors are held at typical values.".strip()) if held else over
    )


def _first_rows(scene: Scene) -> slice:
    return slice(0, min(scene.study.design.row_count, ROWS_SHOWN))


def _of_first_rows(scene: Scene, listing: Listing) -> Listing:
    """With a last line that says how many rows the totals have besides."""
    if not (more := scene.study.design.row_count - len(listing.rows)):
        return listing
    return replace(listing, rows=[*listing.rows, [f"{more:,} more", *["…"] * (len(listing.header) - 1)]])


# The data, lines and curves.


@_figure
def _data(scene: Scene) -> Piece:
    return sketches.data(scene.study)


@_figure
def _misses(scene: Scene, *coefficients: float) -> Piece:
    return sketches.misses(scene.study, np.array(coefficients), scene.squared_misses(*coefficients))


@_figure
def _line(scene: Scene, mark: float | None = None, low: float = 0, high: float = 0) -> Piece:
    return sketches.straight_line(scene.study, mark, (low, high) if low < high else None)


@_figure
def _line_table(scene: Scene) -> Piece:
    return tables.line_coefficients(scene.study)


@_figure
def _error_variance(scene: Scene) -> Piece:
    return curves.error_variance(scene.study.line)


@_figure
def _line_and_curve(scene: Scene) -> Piece:
    return curves.line_and_curve(scene.study, scene.point, _sweep(scene.study, reach=0.25))


@_figure
def _curve(scene: Scene, loglik: bool = False) -> Piece:
    # With no power of ten, which would hide that ℓ is creeping up to 0.
    height = np.format_float_positional(float(scene.loglik), precision=4, unique=False, fractional=False)
    title = f"Here ℓ = {height.replace('-', '−')}" if loglik else "The model's probability"
    return sketches.curves(scene.study, {"π": scene.point}, title)


@_figure
def _curves(scenes: Mapping[str, Scene]) -> Piece:
    points = {name: scene.point for name, scene in scenes.items()}
    return sketches.curves(next(iter(scenes.values())).study, points, "Two curves for the same outcomes")


@_figure
def _fitted(scene: Scene) -> Piece:
    return curves.fitted(scene.study, _sweep(scene.study))


@_figure
def _odds_ratios(scene: Scene) -> Piece:
    study = scene.study
    meanings = study.read_aloud(SENTENCES_SHOWN, with_interval=True) or [aloud.intercept(study.design, study.fit)]
    return "\n".join(f"- {markdown(sentence)}" for sentence in meanings if sentence)


@_figure
def _firth(scene: Scene) -> Piece:
    return curves.firth(scene.study, _sweep(scene.study))


# The likelihood and its score.


@_figure
def _likelihood_curve(scene: Scene, low: float = -2, high: float = 3) -> Piece:
    return sketches.likelihood_curve(scene.point, (low, high))


@_figure
def _loglik_curve(scene: Scene, low: float = -2, high: float = 3, **extras: bool) -> Piece:
    return sketches.loglik_curve(scene.point, (low, high), **extras)


@_figure
def _loglik_sum(scene: Scene) -> Piece:
    return displayed(formulas.loglik(scene.point))


@_figure
def _factor_table(scene: Scene) -> Piece:
    return _of_first_rows(scene, tables.factors(scene.study, scene.point, _first_rows(scene)))


def _map(scene: Scene, pair: list[int], title: str, box: Any, *marks: Any) -> Figure:
    top = Scene.fitted(scene.study).point
    return landscape.landscape(scene.study, top, pair, title, np.array(box, dtype=float), *marks)


def _dot(scene: Scene, pair: list[int], label: str) -> Any:
    x, y = scene.point.beta[pair]
    return layer("point", MODEL if scene.point.is_mle else RIVAL, label, x=x, y=y, size=150)


def _you_are_here(scene: Scene, pair: list[int], box: Any) -> Figure:
    return _map(scene, pair, f"Here ℓ = {text(scene.loglik)}", box, _dot(scene, pair, "You are here"))


@_figure
def _surface(scene: Scene, first: Sequence[float], second: Sequence[float]) -> Piece:
    return _you_are_here(scene, [0, 1], [first, second])


@_figure
def _residuals(scene: Scene, values: bool = False) -> Piece:
    return sketches.residuals(scene.point, values=values)


@_figure
def _score(scene: Scene) -> Piece:
    return displayed(formulas.score(scene.study, scene.point))


@_figure
def _score_bars(scene: Scene, with_plain_sum: bool = False) -> Piece:
    return balance.score_bars(scene.study, scene.point, with_plain_sum=with_plain_sum)


@_figure
def _balance_table(scene: Scene) -> Piece:
    return _of_first_rows(scene, tables.balance(scene.study, scene.point, _first_rows(scene)))


# Curvature.


@_figure
def _weights(scene: Scene) -> Piece:
    return likelihood.weights(scene.point)


@_figure
def _hessian(scene: Scene) -> Piece:
    if scene.study.width > formulas.TYPESET_COLUMNS:
        return tables.matrix(scene.study, "The Hessian", scene.point.at.hessian)
    return displayed(formulas.hessian_value(scene.point))


@_figure
def _definiteness(scene: Scene) -> Piece:
    return sentences.definiteness(scene.study.fit.rank, scene.study.width)


@_figure
def _slice(scene: Scene, direction: Sequence[float]) -> Piece:
    return landscape.slice_and_tangent(scene.study, scene.point, Direction.of(scene.study.design.matrix, direction))


@_figure
def _ridge(scene: Scene, first: Sequence[float], second: Sequence[float]) -> Piece:
    return _you_are_here(scene, [1, 2], [first, second])


@_figure
def _peaks(scenes: Mapping[str, Scene]) -> Piece:
    return sketches.peaks({name: scene.point for name, scene in scenes.items()})


# Iterating, and never arriving.


def _climb(scene: Scene, betas: Any, loglik: float, name: str) -> Figure:
    top = Scene.fitted(scene.study)
    box = landscape.frame(scene.study, [0, 1], scene.point.beta, top.point.beta)
    box = (box + np.sort(np.column_stack([scene.point.beta, top.point.beta]))) / 2  # half the usual margin
    x, y = np.transpose(betas)
    trail = path(RIVAL._replace(dash=()), name, x, y), layer("point", RIVAL, x=x, y=y, size=30 if len(x) > 9 else 70)
    return _map(scene, [0, 1], f"Here ℓ = {text(loglik, 5)}", box, _dot(top, [0, 1], "MLE"), *trail)


@_figure
def _ascent(scene: Scene, steps: int) -> Piece:
    climb = scene.study.ascent(scene.point, 1.0, False)
    return _climb(scene, climb.betas[: steps + 1], climb.logliks[steps], "Gradient ascent")


@_figure
def _newton(scene: Scene, steps: int) -> Piece:
    climb = scene.study.path(scene.point, True)[: steps + 1]
    return _climb(scene, [iterate.beta for iterate in climb], climb[-1].loglik, "Newton")


@_figure
def _iterations(scene: Scene, halve: bool = True, most: int | None = None) -> Piece:
    return replace(tables.iterations(scene.study, scene.study.path(scene.point, halve)[:most]), digits=4)


@_figure
def _ending(scene: Scene) -> Piece:
    return sentences.ending(scene.study, scene.study.fit.path)


@_figure
def _digits(scene: Scene) -> Piece:
    return iterations.digits(scene.study, scene.study.path(scene.point, True))


@_figure
def _same_update(scene: Scene) -> Piece:
    found = scene.study.irls(scene.point)
    assert found is not None
    return replace(tables.same_update(scene.study, found[1], scene.point, scene.step.astype(float)), digits=4)


@_figure
def _rising(scene: Scene) -> Piece:
    return separation.rising(scene.study, scene.point)


@_figure
def _verdict(scene: Scene) -> Piece:
    """Any other verdict already stands above the reader's data."""
    return f"**{scene.study.summary.verdict}**" if scene.study.fit.status == "finite" else ""

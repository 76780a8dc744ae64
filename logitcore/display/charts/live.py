"""A chart that follows its sliders. The browser does the sums while they are dragged, if it can hold every row."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from logitcore.display.charts.curves import PROBABILITY
from logitcore.display.charts.plot import (
    CONFIG,
    EVENT,
    MODEL,
    NON_EVENT,
    PLAIN,
    Axis,
    Figure,
    across,
    heading,
    position,
)
from logitcore.display.charts.sliders import ARRIVED, Search, Track, gap
from logitcore.display.sentences import the_maximum
from logitcore.lessons.thinning import thin
from logitcore.notation import subscript
from logitcore.study import Study

MOST_DRAWN = 400


def _loglik(eta: str) -> str:
    return f"(datum.y * {eta} - max({eta}, 0) - log(1 + exp(-abs({eta}))))"


# The only copy of the model outside rows.py. Tests hold it to the core, in Python and in a browser.
ETA = "datum.held + first * datum.a + second * datum.b"
PI = "1 / (1 + exp(-datum.eta))"
SUMS = {
    "first_score": "datum.count * datum.a * (datum.y - datum.pi)",
    "second_score": "datum.count * datum.b * (datum.y - datum.pi)",
    "gap": "datum.count * pow(datum.eta - datum.best, 2) / 4",
    "shortfall": f"datum.count * ({_loglik('datum.best')} - {_loglik('datum.eta')})",
}


class Slider(NamedTuple):
    number: int  # its subscript
    track: Track
    size: float  # the most that its score could be


def live(study: Study, search: Search, released: Sequence[float] | None = None) -> Figure:
    """With `released`, the chart has no sliders of its own, and the sums at those values are done here."""
    pair, design = search.pair, study.design
    rows, counts, sampled = thin(search.rows.rows, search.rows.counts, MOST_DRAWN)
    note = f"A sample of {MOST_DRAWN} rows is drawn.\nThe sums cover all {design.row_count:,}." if sampled else ""

    # With one predictor the curve moves over the data. Otherwise the data move along the curve.
    if sum(bool(column.factors) for column in design.columns) == 1:
        field, title = "b" if len(pair) > 1 else "a", design.terms[-1]
        grid = across(rows[:, len(pair) - 1], points=81)
        curve = {"a": np.ones(len(grid)), "b": np.zeros(len(grid)), "held": np.zeros(len(grid)), field: grid}
    else:
        field, title = "eta", "Linear predictor η"
        grid = across([-6.5, 6.5], points=81)
        curve = {"a": np.zeros(len(grid)), "b": np.zeros(len(grid)), "held": grid}
    axis = Axis(title, (float(grid[0]), float(grid[-1])))

    tracks = search.tracks
    if released is None:
        terms = _columns(search.rows.rows, search.rows.counts)
    else:
        tracks = tuple(track._replace(start=value) for track, value in zip(tracks, released, strict=True))
        terms = {name: [value] for name, value in zip(SUMS, _sums(study, search, released), strict=True)}
    sliders = tuple(
        Slider(study.index(j), track, float(design.trials @ np.abs(design.matrix[:, j])) or 1.0)
        for j, track in zip(pair, tracks, strict=True)
    )
    goal = the_maximum(study) if study.mle else ""
    spec = json.loads(_spec(sliders, released is None, goal, field, axis, note))
    description = "The curve, each residual and the score sums, all following the sliders."
    return Figure(spec, description, {"rows": _columns(rows, counts), "curve": curve, "terms": terms})


def _columns(rows: Any, counts: Any) -> dict[str, Any]:
    return dict(zip(("a", "b", "held", "y", "best"), rows.T, strict=True)) | {"count": counts}


def _sums(study: Study, search: Search, values: Sequence[float]) -> list[float]:
    """In the order of SUMS."""
    at = study.point(search.beta(values)).at
    best = study.mle.at if study.mle else at
    scores = at.score[search.pair]
    return [scores[0], scores[-1], gap(study, at.eta, best.eta), best.loglik - at.loglik]


@lru_cache(maxsize=128)
def _spec(sliders: tuple[Slider, ...], is_live: bool, goal: str, field: str, axis: Axis, note: str) -> str:
    parameters: list[dict[str, Any]] = [{"name": "second", "value": 0}] if len(sliders) == 1 else []
    for name, (number, track, _) in zip(("first", "second"), sliders, strict=False):
        bind = {
            "input": "range",
            "min": track.low,
            "max": track.high,
            "step": track.step,
            "name": f"β{subscript(number)}",
        }
        parameters.append({"name": name, "value": track.start} | ({"bind": bind} if is_live else {}))
    panels = [_picture(field, axis, note), _bars(sliders, is_live, goal)]
    autosize = {"type": "fit-x", "contains": "padding"}
    return json.dumps({"vconcat": panels, "autosize": autosize, "params": parameters, "config": CONFIG})


_MODEL = [{"calculate": ETA, "as": "eta"}, {"calculate": PI, "as": "pi"}]


def _chart(data: str, steps: list[Any], mark: dict[str, Any], **encoding: Any) -> Any:
    """As a plain dict. This chart differs for each data set, and Altair takes many times as long to build it."""
    return {"data": {"name": data}, "mark": {"aria": False, **mark}, "transform": steps, "encoding": encoding}


def _picture(field: str, axis: Axis, note: str) -> Any:
    def by_outcome(event: str, other: str) -> dict[str, Any]:
        return {"condition": {"test": "datum.y > datum.pi || datum.y == 1", "value": event}, "value": other}

    x, pi, y = position(field, axis), position("pi", PROBABILITY), position("y", PROBABILITY)
    x["scale"]["clamp"] = True  # a row whose eta is off the axis waits at its edge
    colour, shape = by_outcome(EVENT.colour, NON_EVENT.colour), by_outcome(EVENT.shape, NON_EVENT.shape)
    size = {"field": "count", "type": "quantitative", "legend": None, "scale": {"domainMin": 0, "range": [20, 200]}}
    stick = {"type": "rule", "opacity": 0.55, "strokeWidth": 2, "clip": True}
    dot = {"type": "point", "filled": True, "clip": True}
    layers = [
        _chart("rows", _MODEL, stick, x=x, y=y, y2={"field": "pi"}, color=colour),
        _chart("curve", _MODEL, {"type": "line", "color": MODEL.colour, "strokeWidth": 3, "clip": True}, x=x, y=pi),
        _chart("rows", _MODEL, dot, x=x, y=y, color=colour, shape=shape, size=size),
    ]
    return {"layer": layers, "title": heading("Drag the sliders: the sticks are residuals", note), "height": 220}


def _bars(sliders: tuple[Slider, ...], is_live: bool, goal: str) -> Any:
    """A bar for each score sum, and beneath them whether this is the `goal`, if there is one."""

    def either(first: str | float, second: str | float) -> str:
        return f"(datum.column == 'first_score' ? {first!r} : {second!r})"

    adding = [
        *_MODEL,
        *({"calculate": term, "as": name} for name, term in SUMS.items()),
        {"aggregate": [{"op": "sum", "field": name, "as": name} for name in SUMS]},
    ]
    shortfall = "(datum.shortfall > 1e-9 ? format(datum.shortfall, '.3~g') : 'just')"
    standing = f"datum.gap < {ARRIVED} ? '✓ This is {goal}' : 'ℓ is ' + {shortfall} + ' below its maximum'"
    first, second = sliders[0], sliders[-1]
    steps = [
        *(adding if is_live else []),
        *([{"calculate": standing, "as": "standing"}] if goal else []),
        {"fold": list(SUMS)[: len(sliders)], "as": ["column", "sum"]},
        {"calculate": either(f"U{subscript(first.number)}", f"U{subscript(second.number)}"), "as": "name"},
        {"calculate": f"datum.sum / {either(first.size, second.size)}", "as": "share"},
        {"calculate": "(datum.share < 0 ? -1 : 1) * sqrt(abs(datum.share))", "as": "bar"},
        {"calculate": "abs(datum.share) < 1e-15 ? '0' : format(datum.sum, '.4~g')", "as": "text"},
    ]
    bar = position("bar", Axis("Score: get each bar to zero" if goal else "Score", (-1, 1), "hidden"))
    name = position("name", Axis("", kind="names"))
    signed = {"condition": {"test": "datum.sum > 0", "value": EVENT.colour}, "value": NON_EVENT.colour}
    label = {"type": "text", "color": PLAIN.colour, "fontSize": 15, "fontWeight": 600}
    label |= {"align": {"expr": "datum.sum > 0 ? 'right' : 'left'"}, "dx": {"expr": "datum.sum > 0 ? -8 : 8"}}
    told = {"stroke": _STANDING} if goal else {}
    layers = [
        _chart("terms", steps, {"type": "bar"}, x=bar, x2={"datum": 0}, y=name, color=signed, **told),
        _chart("terms", steps, label, x={"datum": 0, "type": "quantitative"}, y=name, text={"field": "text"}),
    ]
    return {"layer": layers, "height": 32 * len(sliders)}


# A legend is the one caption whose words can follow the data. This one belongs to an invisible outline.
_STANDING = {
    "field": "standing",
    "type": "nominal",
    "scale": {"range": ["transparent"]},
    "legend": {
        "title": None,
        "orient": "bottom",
        "offset": 8,
        "symbolSize": 0,
        "labelLimit": 0,
        "labelFontSize": 15,
        "labelFontWeight": 600,
        "labelColor": {"expr": f"indexof(datum.label, '✓') == 0 ? '{MODEL.colour}' : '{PLAIN.colour}'"},
    },
}

"""The one place where charts are built with Altair, and the colours that mean the same on every page.

A chart's layers are built once for each look and cached. Its titles and ranges differ with each visitor's data, so they
are added afterwards. Its data travel beside it, under fixed field names, so that a user's column name is never a field.
"""

import json
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import altair as alt
import numpy as np

from logitcore.display import escaping
from logitcore.model.arrays import Array


class Style(NamedTuple):
    """Each colour comes with a shape or a dash, so that it is never the only signal."""

    colour: str
    shape: str = "circle"
    dash: tuple[int, ...] = ()


# After Okabe and Ito's colour-blind-safe set, adjusted to show on both light and dark.
EVENT = Style("#2b8cce", "triangle-up")  # y = 1, and what pulls upwards
NON_EVENT = Style("#e0701a", "triangle-down")  # y = 0, and what pulls downwards
MODEL = Style("#00a07a")  # the logit model and Newton's method
RIVAL = Style("#c964a3", "square", (7, 4))  # whatever it is being compared with
GUIDE = Style("#8a919c", "diamond", (2, 3))
PLAIN = Style("#8a919c", "diamond")

CONFIG = {"axis": {"labelFontSize": 13, "titleFontSize": 14, "titlePadding": 8, "labelLimit": 130}}


class Axis(NamedTuple):
    title: str
    domain: tuple[float, float] | None = None
    kind: Literal["linear", "log", "whole", "names", "hidden"] = "linear"


class Look(NamedTuple):
    mark: str
    style: Style
    label: str  # in the legend, if there is one
    fields: tuple[str, ...]
    options: tuple[tuple[str, Any], ...]


class Layer(NamedTuple):
    look: Look
    data: dict[str, Any]


@dataclass(frozen=True)
class Figure:
    spec: dict[str, Any]
    description: str
    datasets: dict[str, dict[str, Any]] = field(default_factory=dict)


_FIELDS = ("x", "y", "x2", "y2", "count", "text", "group", "order", "shade")
_DEFAULTS: dict[str, dict[str, Any]] = {
    "line": {"strokeWidth": 2.5},
    "point": {"filled": True, "size": 110, "opacity": 0.9},
    "area": {"opacity": 0.18},
    "rule": {"strokeWidth": 1.5},
    "text": {"fontSize": 13, "fontWeight": 600},
}


def layer(mark: str, style: Style, label: str = "", **given: Any) -> Layer:
    """Keywords that name a field are data, and the rest are options of the mark."""
    fields = [name for name in _FIELDS if name in given]
    data = dict(zip(fields, np.broadcast_arrays(*(np.atleast_1d(given.pop(name)) for name in fields)), strict=True))
    if label:
        data["series"] = np.full(len(data[fields[0]]), label)
    return Layer(Look(mark, style, label, tuple(fields), tuple(given.items())), data)


def path(style: Style, label: str, x: Any, y: Any, **options: Any) -> Layer:
    """A line that joins its points in order, not from left to right."""
    return layer("line", style, label, x=x, y=y, order=np.arange(len(x)), **options)


def span(*values: Any, margin: float = 0.05) -> tuple[float, float]:
    joined = np.concatenate([np.ravel(value) for value in values]).astype(float)
    low, high = (
        float(end(joined[np.isfinite(joined)], initial=start)) for end, start in ((np.min, np.inf), (np.max, -np.inf))
    )
    if low > high:
        return -1.0, 1.0
    pad = margin * (high - low) if high > low else max(abs(low) / 2, 0.5)
    return low - pad, high + pad


def across(*values: Any, points: int = 121, margin: float = 0.05) -> Array:
    """Evenly spaced points over the span of the values."""
    low, high = span(*values, margin=margin)
    return np.linspace(low, high, points)


def plot(title: str, description: str, x: Axis, y: Axis, *layers: Layer, note: str = "", height: int = 400) -> Figure:
    layers = tuple(one for one in layers if len(next(iter(one.data.values()))))
    datasets = {f"d{at}": {name: _plain(values) for name, values in one.data.items()} for at, one in enumerate(layers)}
    spec = json.loads(_layers(tuple(one.look for one in layers))) | {"title": heading(title, note), "height": height}
    for one, drawn in zip(layers, spec["layer"], strict=True):
        drawn["encoding"] |= _on_axes(one.look, x, y)
    return Figure(spec, " ".join([description, *note.splitlines()]), datasets)


def _plain(values: Any) -> Any:
    if values.dtype.kind == "U":
        safe = {value: escaping.chart(value) for value in set(values.tolist())}
        return [safe[value] for value in values.tolist()]
    values = values.astype(float)
    return np.where(np.isfinite(values), values, np.nan)


@lru_cache(maxsize=512)
def _layers(looks: tuple[Look, ...]) -> str:
    legend = {look.label: look for look in looks if look.label}
    charts = []
    for at, look in enumerate(looks):
        options = {"clip": look.mark != "text", **_DEFAULTS.get(look.mark, {}), **dict(look.options)}
        if look.mark == "point":
            options.setdefault("shape", look.style.shape)
        elif look.mark in ("line", "rule") and look.style.dash:
            options["strokeDash"] = list(look.style.dash)
        encoding = _encoding(look, legend)
        mark = {"type": look.mark, "color": look.style.colour, "aria": False, **options}
        charts.append(alt.Chart(alt.NamedData(f"d{at}"), mark=mark, encoding=alt.FacetedEncoding(**encoding)))  # type: ignore[arg-type]
    # The tests validate every chart against the schema, which is too slow to do on each view.
    spec = alt.LayerChart(layer=charts).to_dict(validate=False, context={"top_level": False})
    return json.dumps(spec | {"config": CONFIG})


def heading(title: str, note: str = "") -> Any:
    lines = [escaping.chart(line) for line in note.splitlines()]
    subtitle = {"subtitle": lines, "subtitleColor": PLAIN.colour} if lines else {}
    return {
        "text": escaping.chart(title),
        "anchor": "start",
        "frame": "bounds",
        "fontSize": 15,
        "offset": 10,
    } | subtitle


def position(name: str, axis: Axis) -> dict[str, Any]:
    title = escaping.chart(axis.title) if axis.title else None
    if axis.kind == "names":
        return {
            "field": name,
            "type": "nominal",
            "sort": None,
            "title": title,
            "axis": {"labelAngle": 0, "labelOverlap": True},
        }
    scale: dict[str, Any] = {"type": "log"} if axis.kind == "log" else {"zero": False}
    scale |= {"domain": list(axis.domain), "nice": False} if axis.domain else {}
    ticks: dict[str, Any] = {
        "format": ".0e" if axis.kind == "log" else ".12~g",
        "tickCount": 6,
        "labelOverlap": "greedy",
    }
    if axis.kind == "whole":
        ticks["tickMinStep"] = 1
    elif axis.kind == "hidden":
        ticks |= {"labels": False, "ticks": False, "grid": False}
    return {"field": name, "type": "quantitative", "title": title, "scale": scale, "axis": ticks, "stack": None}


def _encoding(look: Look, legend: dict[str, Look]) -> dict[str, Any]:
    number = {"type": "quantitative"}
    channels: dict[str, tuple[str, dict[str, Any]]] = {
        "x": ("x", number),
        "y": ("y", number),
        "x2": ("x2", {}),
        "y2": ("y2", {}),
        "count": ("size", {**number, "legend": None, "scale": {"domain": [1, 8], "range": [190, 620], "clamp": True}}),
        "text": ("text", {"type": "nominal"}),
        "group": ("detail", {"type": "nominal"}),
        "order": ("order", number),
        "shade": ("color", {**number, "title": None, "scale": _SHADES}),
    }
    encoding: dict[str, Any] = {channels[name][0]: {"field": name, **channels[name][1]} for name in look.fields}
    if look.label:
        scale = {"domain": list(map(escaping.chart, legend)), "range": [own.style.colour for own in legend.values()]}
        encoding["color"] = {"field": "series", "type": "nominal", "scale": scale, "legend": _legend(legend)}
    return encoding


def _on_axes(look: Look, x: Axis, y: Axis) -> dict[str, Any]:
    encoding: dict[str, Any] = {
        name: position(name, axis) for name, axis in (("x", x), ("y", y)) if name in look.fields
    }
    if look.mark in ("point", "rect"):
        titles = {"x": x.title, "y": y.title, "count": "rows", "shade": "value"}
        shown = [name for name in look.fields if name in titles]
        encoding["tooltip"] = [{"field": name, "title": escaping.chart(titles[name] or name)} for name in shown]
    return encoding


_SHADES = {"domain": [-1, 0, 1], "range": [NON_EVENT.colour, "#f3f1ec", EVENT.colour], "interpolate": "rgb"}


def _legend(looks: dict[str, Look]) -> dict[str, Any]:
    def each(values: list[Any]) -> dict[str, str]:
        return {"expr": f"{json.dumps(values)}[datum.index]"}

    marks = {"line": "stroke", "rule": "stroke", "area": "square", "bar": "square"}
    return {
        "title": None,
        "orient": "bottom",
        "columns": {"expr": "width < 480 ? 2 : 4"},
        "labelFontSize": 13,
        "offset": 6,
        "symbolSize": 170,
        "symbolType": each([marks.get(look.mark, look.style.shape) for look in looks.values()]),
        "symbolDash": each(
            [[3, 2] if look.style.dash and look.mark in ("line", "rule") else [] for look in looks.values()]
        ),
        "symbolOpacity": each([0.3 if look.mark == "area" else 1 for look in looks.values()]),
        "symbolStrokeWidth": 2,
    }

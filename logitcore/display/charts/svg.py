"""A figure as a still SVG, for paper. It reads the same spec and data as the browser, but knows only five marks."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup

from logitcore.display.charts.plot import Figure, span
from logitcore.display.escaping import JOINER
from logitcore.model.arrays import Array
from logitcore.notation import digits_apart, text
from logitcore.templating import render

WIDTH, HEIGHT, LEFT, RIGHT = 660, 180, 58, 14  # of the whole, of the frame, and beside the frame
LINE, LETTER = 16, 6.6  # the height of a line of text, and about the width of a letter
TICKS, LONGEST_NAME, LONGEST_TITLE = 6, 18, 90
SHRINK = 0.8  # of a point's width, since the frame is smaller than on screen

# Each is about 2 wide, with its centre at the origin.
SHAPES = {
    "circle": "M1,0A1,1 0 1 1 -1,0A1,1 0 1 1 1,0Z",
    "square": "M-1,-1H1V1H-1Z",
    "diamond": "M-1,0L0,-1L1,0L0,1Z",
    "triangle-up": "M0,-.87L1,.87H-1Z",
    "triangle-down": "M0,.87L1,-.87H-1Z",
    "cross": "M-1,-.4H-.4V-1H.4V-.4H1V.4H.4V1H-.4V.4H-1Z",
}


class Scale(NamedTuple):
    title: str
    place: Callable[[Any], Array]  # from values to pixels within the frame
    ticks: list[tuple[float, str]]
    band: float = 0  # the room that each name has, or 0 for numbers


class Drawn(NamedTuple):
    """One layer. A line, an area or a set of rules is one path."""

    mark: dict[str, Any]
    label: str
    path: str
    points: list[tuple[float, float, float]]  # the place and the radius of each
    words: Sequence[tuple[float, float, str]] = ()  # each with the place of its centre


def svg(figure: Figure) -> Markup:
    layers = list(zip(figure.spec["layer"], figure.datasets.values(), strict=True))
    x, y = _scale(layers, "x", 0, WIDTH - LEFT - RIGHT), _scale(layers, "y", HEIGHT, 0)
    drawn = [_drawn(spec, data, x, y) for spec, data in layers]
    title = figure.spec["title"]
    notes = [_shown(line) for line in title.get("subtitle", [])]
    legend = _legend(drawn)
    top = LINE * (2 + len(notes)) - 4
    return Markup(
        render(
            "chart.html",
            description=figure.description,
            title=_shown(title["text"]),
            notes=notes,
            size=(WIDTH, top + HEIGHT + 44 + LINE * (legend[-1][2] + 1 if legend else 0)),
            frame=(LEFT, top, WIDTH - LEFT - RIGHT, HEIGHT),
            line=LINE,
            x=x,
            y=y,
            layers=drawn,
            legend=legend,
            shapes=SHAPES,
        )
    )


def _shown(words: str, most: int = LONGEST_TITLE) -> str:
    words = words.replace(JOINER, "")
    return words if len(words) <= most else words[: most - 1] + "…"


def _scale(layers: list[tuple[Any, Any]], name: str, start: float, end: float) -> Scale:
    encoding: dict[str, Any] = next((spec["encoding"][name] for spec, _ in layers if name in spec["encoding"]), {})
    values = [data[field] for _, data in layers for field in (name, f"{name}2") if field in data]
    title = _shown(encoding.get("title") or "")
    if encoding.get("type") == "nominal":
        return _names(title, list(dict.fromkeys(value for own in values for value in own)), end - start)
    if encoding.get("scale", {}).get("type") == "log":
        raise NotImplementedError("A logarithmic axis cannot be printed.")
    low, high = encoding.get("scale", {}).get("domain") or span(*values, [])

    def place(numbers: Any) -> Array:
        shares = (np.asarray(numbers, float) - low) / (high - low)
        return np.asarray(start + (end - start) * np.clip(shares, -100, 100)).round(1)

    return Scale(title, place, [(float(place(value)), label) for value, label in _ticks(low, high)])


def _names(title: str, names: list[str], length: float) -> Scale:
    """Where they would overlap, only some of the names are written."""
    step = length / len(names)
    places = {name: round((at + 0.5) * step, 1) for at, name in enumerate(names)}
    labels = [_shown(name, max(LONGEST_NAME, int(step / LETTER) - 1)) for name in names]
    every = math.ceil(LETTER * (1 + max(map(len, labels))) / step)
    ticks = list(zip(places.values(), labels, strict=True))[::every]
    return Scale(title, lambda own: np.array([places[name] for name in own]), ticks, step)


def _ticks(low: float, high: float) -> list[tuple[float, str]]:
    """At the multiples of 1, 2 or 5 times a power of ten."""
    rough = (high - low) / TICKS
    step = min(
        (k * 10.0 ** math.floor(math.log10(rough)) for k in (1, 2, 5, 10)), key=lambda k: abs(math.log(k / rough))
    )
    values = [float(f"{k * step:.15g}") for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    ticks = [(value, text(value, digits_apart(high - step, high, 6))) for value in values]
    return ticks[::2] if max(len(label) for _, label in ticks) > 10 else ticks


def _drawn(spec: dict[str, Any], data: dict[str, Any], x: Scale, y: Scale) -> Drawn:
    mark, kind = spec["mark"], spec["mark"]["type"]
    if kind not in ("point", "line", "area", "rule", "text") or "group" in data:
        raise NotImplementedError(f"This {kind} cannot be printed.")
    at = {name: (x if name[0] == "x" else y).place(data[name]) for name in ("x", "y", "x2", "y2") if name in data}
    if "x" in at:
        at["x"] = at["x"] + np.clip(mark.get("xOffset", 0), -x.band / 3, x.band / 3).round(1)
    label = _shown(data["series"][0]) if "series" in data else ""
    if kind == "rule":  # with no place on an axis, it runs the whole length of that axis
        ends = [at.get("x", 0), at.get("y", 0), at.get("x2", at.get("x", WIDTH)), at.get("y2", at.get("y", HEIGHT))]
        rows = _finite(*ends)
        return Drawn(mark, label, "".join(f"M{a:g},{b:g}L{c:g},{d:g}" for a, b, c, d in rows), [])
    if kind == "text":
        across, down = at["x"] + mark.get("dx", 0), at["y"] + mark.get("dy", 0)
        return Drawn(mark, label, "", [], list(zip(across, down, map(_shown, data["text"]), strict=True)))
    if kind == "point":
        size = mark["size"]
        if "count" in data:
            scale = spec["encoding"]["size"]["scale"]
            size = np.interp(data["count"], scale["domain"], scale["range"])
        return Drawn(mark, label, "", _finite(at["x"], at["y"], (SHRINK * np.sqrt(size) / 2).round(1)))
    order = np.argsort(data.get("order", at["x"]), kind="stable")
    return Drawn(mark, label, _path(*(at[name][order] for name in ("x", "y", "y2") if name in at)), [])


def _finite(*columns: Any) -> list[Any]:
    rows = np.column_stack(np.broadcast_arrays(*columns))
    return list(map(tuple, rows[np.isfinite(rows).all(axis=1)].tolist()))


def _path(*columns: Array) -> str:
    """A line or, with a third column, the band between two. It is broken where a value is missing."""
    rows, path = np.column_stack(columns), ""
    for run in np.split(rows, np.flatnonzero(~np.isfinite(rows).all(axis=1))):
        points = _finite(*run.T)
        outline = [(own[0], own[1]) for own in points] + [(own[0], own[2]) for own in points[::-1] if len(own) > 2]
        path += "".join(f"{'L' if k else 'M'}{x:g},{y:g}" for k, (x, y) in enumerate(outline))
    return path


def _legend(layers: list[Drawn]) -> list[tuple[Drawn, float, int]]:
    """Each entry with its distance from the left, and its line."""
    entries: list[tuple[Drawn, float, int]] = []
    left, line = 0.0, 0
    for label, layer in {own.label: own for own in layers if own.label}.items():
        width = 40 + LETTER * len(label)
        if left and left + width > WIDTH - LEFT:
            left, line = 0.0, line + 1
        entries.append((layer, round(left), line))
        left += width
    return entries

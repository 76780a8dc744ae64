"""A chart that follows its sliders while they are dragged. The browser does the sums, so the server is not asked."""

import json
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import altair as alt
import numpy as np

from logitcore.display.charts.curves import PROBABILITY
from logitcore.display.charts.landscape import reach
from logitcore.display.charts.plot import (
    EVENT,
    MODEL,
    NON_EVENT,
    PLAIN,
    Axis,
    Figure,
    across,
    finished,
    heading,
    position,
)
from logitcore.lessons.point import Point
from logitcore.lessons.thinning import thin
from logitcore.model.arrays import Array
from logitcore.notation import subscript
from logitcore.study import Study

MOST_ROWS = 400

# The only copy of the model outside rows.py. Tests hold it to the core, in Python and in a browser.
ETA = "datum.held + first * datum.a + second * datum.b"
PI = "1 / (1 + exp(-datum.eta))"
TERM = "datum.count * datum.value * (datum.y - datum.pi)"


class Range(NamedTuple):
    limit: float  # the slider runs from -limit to limit
    step: float

    def nearest(self, value: float) -> float:
        """0 where there is no value."""
        if not math.isfinite(value):
            return 0.0
        return float(f"{round(min(max(value, -self.limit), self.limit) / self.step) * self.step:.6g}")

    @property
    def unit(self) -> float:
        """Streamlit's slider cannot step through very small or very large numbers, so it counts those in a unit."""
        return 1.0 if 1e-3 < self.limit < 1e6 else 10.0 ** math.floor(math.log10(self.limit))

    def in_units(self, value: float) -> float:
        return float(f"{value / self.unit:.6g}")


def slider_ranges(study: Study) -> list[Range]:
    """Round limits that take in the estimate with room to spare."""
    estimate = np.where(np.isfinite(study.fit.coef), np.abs(study.fit.coef), 0)
    wanted = np.maximum(1.5 * estimate, np.where(np.isfinite(study.fit.std_err), 2, 5) * reach(study))
    ranges = []
    for size in wanted.tolist():
        unit = 10.0 ** math.floor(math.log10(size))
        multiple = next(multiple for multiple in (1, 2, 3, 5, 10) if multiple * unit >= size * (1 - 1e-9))
        ranges.append(Range(float(f"{multiple * unit:.1g}"), float(f"{unit / 100:.1g}")))
    return ranges


def live_from(study: Study, point: Point, pair: list[int]) -> Figure:
    """The sliders start at the point, or at zero where that would give the answer away."""
    start = point.beta.copy()
    if point.is_mle:
        start[pair] = 0
    return live(study, start, pair)


def live(study: Study, start: Sequence[float] | Array, pair: list[int]) -> Figure:
    """Sliders for one or two coefficients. The others stay where they start."""
    X, y, n = study.design.data
    others = np.array(start, dtype=float)
    others[pair] = 0
    has_second = len(pair) > 1
    second = X[:, pair[1]] if has_second else np.zeros(len(X))
    rows, counts, sampled = thin(np.column_stack([X[:, pair[0]], second, X @ others, y / n]), n, MOST_ROWS)
    note = f"Picture and sums use a sample of {MOST_ROWS} rows." if sampled else ""

    # With one predictor the curve moves over the data. Otherwise the data move along the curve.
    if sum(bool(column.factors) for column in study.design.columns) == 1:
        field, title = "b" if has_second else "a", study.design.terms[-1]
        grid = across(rows[:, len(pair) - 1], points=81)
        curve = {"a": np.ones(len(grid)), "b": np.zeros(len(grid)), "held": np.zeros(len(grid)), field: grid}
    else:
        field, title = "eta", "Linear predictor η"
        grid = across([-6.5, 6.5], points=81)
        curve = {"a": np.zeros(len(grid)), "b": np.zeros(len(grid)), "held": grid}
    axis = Axis(title, (float(grid[0]), float(grid[-1])))

    ranges = slider_ranges(study)
    sliders = tuple((study.index(j), ranges[j], ranges[j].nearest(start[j])) for j in pair)
    sizes = tuple(max(float(counts @ np.abs(rows[:, k])), 1e-300) for k in range(len(pair)))
    data = {"a": rows[:, 0], "b": rows[:, 1], "held": rows[:, 2], "y": rows[:, 3], "count": counts}
    description = "The curve, each residual and the score sums, all following the sliders."
    spec = json.loads(_spec(sliders, sizes, field, axis, note))
    return Figure(spec, description, {"rows": data, "curve": curve})


@lru_cache(maxsize=128)
def _spec(
    sliders: tuple[tuple[int, Range, float], ...], sizes: tuple[float, ...], field: str, axis: Axis, note: str
) -> str:
    def chart(data: str, mark: dict[str, Any], steps: list[Any] | None = None, **encoding: Any) -> Any:
        transform = [{"calculate": ETA, "as": "eta"}, {"calculate": PI, "as": "pi"}, *(steps or [])]
        look: Any = {"aria": False, **mark}
        return alt.Chart(alt.NamedData(data), mark=look, transform=transform, encoding=alt.FacetedEncoding(**encoding))

    def by_outcome(event: str, other: str) -> dict[str, Any]:
        return {"condition": {"test": "datum.y > datum.pi || datum.y == 1", "value": event}, "value": other}

    x, pi, y = position(field, axis), position("pi", PROBABILITY), position("y", PROBABILITY)
    x["scale"]["clamp"] = True  # a row whose eta is off the axis waits at its edge
    colour, shape = by_outcome(EVENT.colour, NON_EVENT.colour), by_outcome(EVENT.shape, NON_EVENT.shape)
    size = {"field": "count", "type": "quantitative", "legend": None, "scale": {"domainMin": 0, "range": [20, 200]}}
    layers = [
        chart(
            "rows",
            {"type": "rule", "opacity": 0.55, "strokeWidth": 2, "clip": True},
            x=x,
            y=y,
            y2={"field": "pi"},
            color=colour,
        ),
        chart("curve", {"type": "line", "color": MODEL.colour, "strokeWidth": 3, "clip": True}, x=x, y=pi),
        chart("rows", {"type": "point", "filled": True, "clip": True}, x=x, y=y, color=colour, shape=shape, size=size),
    ]
    panels = [
        alt.LayerChart(layer=layers, title=heading("Drag the sliders: the sticks are residuals", note), height=220)
    ]

    names = [f"U{subscript(index)}" for index, _, _ in sliders]
    totals = [
        {"fold": ["a", "b"][: len(sizes)], "as": ["column", "value"]},
        {"calculate": TERM, "as": "term"},
        {"aggregate": [{"op": "sum", "field": "term", "as": "sum"}], "groupby": ["column"]},
        {"calculate": f"datum.column == 'a' ? '{names[0]}' : '{names[-1]}'", "as": "name"},
        {"calculate": f"datum.sum / (datum.column == 'a' ? {sizes[0]!r} : {sizes[-1]!r})", "as": "share"},
        {"calculate": "(datum.share < 0 ? -1 : 1) * sqrt(abs(datum.share))", "as": "bar"},
        {"calculate": "format(datum.sum, '.3~g') + (abs(datum.share) < 0.002 ? '  ✓ balanced' : '')", "as": "text"},
    ]
    bar, name = (
        position("bar", Axis("Score: get each bar to zero", (-1, 1), "hidden")),
        position("name", Axis("", kind="names")),
    )
    signed = {"condition": {"test": "datum.sum > 0", "value": EVENT.colour}, "value": NON_EVENT.colour}
    label = {"type": "text", "color": PLAIN.colour, "fontSize": 15, "fontWeight": 600}
    label |= {"align": {"expr": "datum.sum > 0 ? 'right' : 'left'"}, "dx": {"expr": "datum.sum > 0 ? -8 : 8"}}
    bars = [
        chart("rows", {"type": "bar"}, totals, x=bar, x2={"datum": 0}, y=name, color=signed),
        chart("rows", label, totals, x={"datum": 0, "type": "quantitative"}, y=name, text={"field": "text"}),
    ]
    panels.append(alt.LayerChart(layer=bars, height=32 * len(sizes)))

    parameters = [
        alt.param(
            name=name,
            value=start,
            bind=alt.binding_range(min=-own.limit, max=own.limit, step=own.step, name=f"β{subscript(index)}"),
        )
        for name, (index, own, start) in zip(("first", "second"), sliders, strict=False)
    ]
    if len(sliders) == 1:
        parameters.append(alt.param(name="second", value=0))
    return json.dumps(
        finished(
            alt.VConcatChart(vconcat=panels, autosize={"type": "fit-x", "contains": "padding"}).add_params(*parameters)
        )
    )

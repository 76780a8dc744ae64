"""Positive against negative contributions to each score equation."""

import numpy as np

from logitcore.display.charts.plot import EVENT, GUIDE, NON_EVENT, PLAIN, Axis, Figure, layer, plot
from logitcore.display.tables import residual_name
from logitcore.lessons.balance import Balance, plain_sums, residual_kinds
from logitcore.lessons.point import Point
from logitcore.model.arrays import Array
from logitcore.notation import text
from logitcore.study import Study

MOST_BARS = 12
MOST_PIECES = 40


def score_bars(study: Study, point: Point, *, with_plain_sum: bool = False) -> Figure:
    design, residual = study.design, residual_name(study)
    if with_plain_sum:
        both = Balance(*map(np.append, point.plain_sum, point.balance, strict=True))
        return _bars("The plain sum, and each column's", [f"Plain sum of {residual}", *design.terms], both)
    pieces = design.matrix * point.at.residual[:, None] if design.row_count <= MOST_PIECES else None
    return _bars(f"Each column's terms x({residual})", design.terms, point.balance, pieces)


def residual_bars(best: Point) -> Figure:
    kinds = residual_kinds(best.data, best.at)
    return _bars("Four kinds of residual, at the maximum", list(kinds), plain_sums(list(kinds.values())))


def _bars(title: str, names: list[str], sums: Balance, pieces: Array | None = None) -> Figure:
    """A bar for each name, on its own scale. `pieces` has each row's contribution, to be drawn as segments."""
    labels = np.array(names[:MOST_BARS])
    up, down, net = (np.array(values[:MOST_BARS], dtype=float) for values in (sums.positive, sums.negative, sums.total))
    scale = np.maximum(np.maximum(up, -down), 1e-300)
    layers = []
    for sign, style, label, totals in ((-1, NON_EVENT, "◀ Negative terms", down), (1, EVENT, "Positive terms ▶", up)):
        parts = totals[None] if pieces is None else np.where(sign * pieces > 0, pieces, 0)[:, :MOST_BARS]
        with np.errstate(invalid="ignore"):
            ends = np.cumsum(parts, axis=0) / scale
            starts, real = ends - parts / scale, parts != 0
        y = np.broadcast_to(labels, ends.shape)
        layers.append(
            layer(
                "bar",
                style,
                label,
                x=starts[real],
                x2=ends[real],
                y=y[real],
                height=20,
                stroke="#ffffff",
                strokeWidth=0.7,
            )
        )
        written = [text(value) for value in (sums.positive if sign > 0 else sums.negative)[:MOST_BARS]]
        layers.append(
            layer("text", style, x=sign, y=labels, text=written, dy=-19, align="right" if sign > 0 else "left")
        )
    totals_text = ["◆ sum " + text(value) for value in sums.total[:MOST_BARS]]
    return plot(
        title,
        "For each column, the positive terms push right and the negative terms left. They balance when the sum is 0.",
        Axis("Each bar has its own scale", (-1, 1), "hidden"),
        Axis("", kind="names"),
        layer("text", PLAIN, x=0, y=labels, text=totals_text, dy=-19),
        *layers,
        layer(
            "point",
            GUIDE._replace(colour="#1d232b"),
            x=net / scale,
            y=labels,
            stroke="#ffffff",
            opacity=1,
            size=150,
            clip=False,
        ),
        note=f"The first {MOST_BARS} of {len(names)} columns." if len(names) > MOST_BARS else "",
        height=135 + 58 * len(labels),
    )

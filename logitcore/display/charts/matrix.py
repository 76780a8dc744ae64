"""A large matrix as a heat map."""

import numpy as np

from logitcore.display.charts.plot import PLAIN, Axis, Figure, layer, plot
from logitcore.model.arrays import Array


def heat_map(title: str, matrix: Array, symbols: list[str]) -> Figure:
    """Each entry is divided by the roots of its two diagonal entries, or one column's units would drown the rest."""
    scale = np.sqrt(np.maximum(np.abs(matrix.diagonal()), 1e-150))
    shade, names = (matrix / scale / scale[:, None]).ravel(), np.array(symbols)
    x, y = np.tile(names, len(names)), np.repeat(names, len(names))
    signs = layer(
        "text",
        PLAIN._replace(colour="#1d232b"),
        x=x,
        y=y,
        text=np.where(shade > 0.005, "+", np.where(shade < -0.005, "−", "")),
    )
    return plot(
        title,
        f"{title} as a heat map. The table below it has the values.",
        Axis("Column", kind="names"),
        Axis("Row", kind="names"),
        layer("rect", PLAIN, x=x, y=y, shade=shade),
        *([signs] if len(names) <= 25 else []),
        note="Scaled so that the diagonal has size 1.",
        height=440,
    )

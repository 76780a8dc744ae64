"""Charts of repeated samples: how the estimates spread, and which intervals cover the truth."""

import numpy as np

from logitcore.data.table import counted
from logitcore.display.charts.plot import GUIDE, MODEL, NON_EVENT, PLAIN, RIVAL, Axis, Figure, layer, plot, span
from logitcore.model.arrays import Array
from logitcore.model.sampling import Samples
from logitcore.notation import percent
from logitcore.study import Study

NEAREST, FURTHEST = 4, 10  # how many standard errors from the truth a chart reaches
MISS = NON_EVENT._replace(dash=(5, 2))
NO_MLE = PLAIN._replace(shape="cross")


def _frame(samples: Samples, j: int, values: Array) -> tuple[float, float]:
    """In standard errors from the truth."""
    low, high = span((values - samples.truth[j]) / samples.true_std_err[j], margin=0.02)
    return float(np.clip(low, -FURTHEST, -NEAREST)), float(np.clip(high, NEAREST, FURTHEST))


def _bins(samples: Samples, j: int) -> tuple[Array, float]:
    """Their edges, and their width in standard errors."""
    found = samples.estimates[samples.has_mle, j]
    low, high = _frame(samples, j, np.quantile(found, [0.005, 0.995]) if len(found) else found)
    width = 1 / 3 if len(found) > 300 else 2 / 3
    places = np.arange(np.floor(low / width), np.ceil(high / width) + 2) - 0.5
    return samples.truth[j] + samples.true_std_err[j] * width * places, width


def estimates(study: Study, j: int, samples: Samples, *, normal: bool = True, widest: Samples | None = None) -> Figure:
    """A histogram, with the normal curve whose variance is in (−H)⁻¹ at the truth.

    The axis has room for `widest`, so that samples of several sizes can be compared on it.
    """
    truth, std_err, found = samples.truth[j], samples.true_std_err[j], samples.estimates[samples.has_mle, j]
    edges, width = _bins(samples, j)
    reach, _ = _bins(widest or samples, j)
    counts = np.histogram(found, edges)[0]
    z = (np.linspace(edges[0], edges[-1], 161) - truth) / std_err
    bell = len(found) * width * np.exp(-z * z / 2) / np.sqrt(2 * np.pi)

    notes = []
    if samples.no_mle:
        notes.append(f"Not drawn: {counted(samples.no_mle, 'sample')} with no MLE.")
    if beyond := len(found) - int(counts.sum()):
        notes.append(f"Beyond the axis: {counted(beyond, 'estimate')}.")
    curve = [layer("line", RIVAL, "Normal curve", x=truth + std_err * z, y=bell)] if normal else []
    return plot(
        f"Estimates from {counted(samples.count, 'sample')}",
        "A histogram of the estimates, around the true value."
        + (" The normal curve is drawn over it." if normal else ""),
        Axis(f"Estimate of {study.label(j)}", span(edges, reach, margin=0)),
        Axis("Samples", (0, 1.06 * max(counts.max(), bell.max(), 1)), "whole"),
        layer("bar", MODEL, x=edges[:-1], x2=edges[1:], y=counts, y2=0, opacity=0.55),
        layer("rule", GUIDE, "True value", x=truth, strokeWidth=2),
        *curve,
        note="\n".join(notes),
        height=340,
    )


def coverage(study: Study, j: int, samples: Samples, ends: Array, name: str) -> Figure:
    """`ends` has a row of (low, high) for each of the first samples, with NaN where there is no interval."""
    truth, (low, high) = samples.truth[j], ends.T
    frame = truth + samples.true_std_err[j] * np.array(_frame(samples, j, ends))
    number, exists = np.arange(1, len(ends) + 1), ~np.isnan(ends).any(axis=1)
    covers = (low <= truth) & (truth <= high)
    estimate, has_mle = samples.estimates[: len(ends), j], samples.has_mle[: len(ends)]
    layers = [layer("rule", GUIDE, "True value", y=truth, strokeWidth=2)]
    for style, label, own in ((MODEL, "Covers", covers), (MISS, "Misses", exists & ~covers)):
        bottom, top = np.clip(low[own], *frame), np.clip(high[own], *frame)
        layers.append(layer("rule", style, label, x=number[own], y=bottom, y2=top, strokeWidth=2.5))
        layers.append(layer("point", style._replace(shape="circle"), x=number[own], y=estimate[own], size=30))
    layers.append(layer("point", NO_MLE, "No MLE", x=number[~has_mle], y=truth, size=70, angle=45))
    is_cut = ((low < frame[0]) | (high > frame[1])).any()
    return plot(
        f"{int(covers.sum())} of the first {len(ends)} cover the truth",
        f"The {name} interval of each sample, as a vertical line that crosses or misses the true value.",
        Axis("Sample", (0, len(ends) + 1), "whole"),
        Axis(study.label(j), (frame[0], frame[1])),
        *layers,
        note=f"{percent(samples.level)} {name} intervals." + (" Some run off the chart." if is_cut else ""),
        height=340,
    )

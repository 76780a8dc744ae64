"""The values that a coefficient's slider can take."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from logitcore.display.charts.landscape import reach
from logitcore.lessons.point import Point
from logitcore.lessons.surface import towards
from logitcore.lessons.thinning import Thinned, thin
from logitcore.model.arrays import Array
from logitcore.study import Study

MOST_LIVE_ROWS = 3000  # that a browser can add up while a slider moves
SETTINGS = 200  # at most about this many on a slider, so that a mouse or a finger can pick each one
DIGITS = 15  # that a browser's slider holds
ARRIVED = 1e-6  # a `gap` this small is within a thousandth of a standard error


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


class Track(NamedTuple):
    """A slider of the search. It stays at `start` until it is moved, even if that lies between two settings."""

    low: float
    high: float
    step: float
    start: float

    @property
    def settings(self) -> list[float]:
        low, step = Decimal(repr(self.low)), Decimal(repr(self.step))
        count = round((self.high - self.low) / self.step)
        return sorted({self.start, *(_rounded(float(low + k * step), DIGITS) for k in range(count + 1))})


@dataclass(frozen=True, eq=False)
class Search:
    """Looking for the maximum by hand, with sliders for one or two coefficients and the others held."""

    start: Array
    pair: list[int]
    tracks: tuple[Track, ...]
    rows: Thinned  # the two columns, the held part of η, the share of events, and η at the maximum
    can_arrive: bool

    @classmethod
    def of(cls, study: Study, start: Sequence[float] | Array, pair: list[int]) -> Search:
        beta = np.array(start, dtype=float)
        return study.remember("search", (beta.tobytes(), tuple(pair)), lambda: _search(study, beta, pair))

    @property
    def is_live(self) -> bool:
        """Whether the browser can be sent every row."""
        return not self.rows.sampled

    def beta(self, values: Sequence[float]) -> Array:
        beta = self.start.copy()
        beta[self.pair] = values
        return beta


@np.errstate(over="ignore")
def gap(study: Study, eta: Array, other: Array) -> float:
    """A bound on the squared distance between two fits, in standard errors. No weight is above n/4."""
    return float(study.design.trials @ (eta - other) ** 2 / 4)


def _search(study: Study, start: Array, pair: list[int]) -> Search:
    X, y, n = study.design.data
    best, ranges = study.mle, slider_ranges(study)
    is_typed = all(_rounded(value, 10) == value for value in start[pair])
    start = start.copy() if is_typed else _shortened(study, start, pair)
    goal = _shortened(study, towards(Point(study.design.data, start), best, pair), pair) if best else start.copy()
    tracks = tuple(_track(float(start[j]), float(goal[j]), ranges[j].limit) for j in pair)
    for j, track in zip(pair, tracks, strict=True):
        goal[j] = min(track.settings, key=lambda setting: abs(setting - goal[j]))
    can_arrive = best is not None and gap(study, X @ goal, best.at.eta) < ARRIVED

    others = start.copy()
    others[pair] = 0
    second = X[:, pair[1]] if len(pair) > 1 else np.zeros(len(X))
    table = np.column_stack([X[:, pair[0]], second, X @ others, y / n, best.at.eta if best else np.zeros(len(X))])
    return Search(start, pair, tracks, thin(table, n, MOST_LIVE_ROWS), can_arrive)


def _rounded(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def _shortened(study: Study, beta: Array, pair: list[int]) -> Array:
    """With as few digits in `pair` as leave the fit the same, but at least the five that the page states."""
    columns, short = study.design.matrix[:, pair], beta.copy()
    for digits in range(5, DIGITS + 1):
        short[pair] = [_rounded(value, digits) for value in beta[pair]]
        if gap(study, columns @ short[pair], columns @ beta[pair]) < ARRIVED / 100:
            break
    return short


def _track(start: float, goal: float, limit: float) -> Track:
    """The goal is a setting, and so is the start unless it is very near. Decimals, as a browser's slider uses."""
    first, last = Decimal(repr(start)), Decimal(repr(goal))
    low, high = min(first, last, Decimal(repr(-limit))), max(first, last, Decimal(repr(limit)))
    finest, distance = (high - low) / SETTINGS, abs(last - first)
    steps = [distance / count for count in (1, 2, 5, 10, 20, 50, 100) if distance / count >= finest]
    step = steps[-1] if steps else Decimal(f"{finest:.1g}")
    below, above = math.ceil((last - low) / step), math.ceil((high - last) / step)
    return Track(float(last - below * step), float(last + above * step), float(step), start)

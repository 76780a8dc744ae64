"""One coefficient's profile log-likelihood as a curve, with the three tests or the two intervals read from it."""

from typing import NamedTuple

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.fit import Fit
from logitcore.model.hypothesis import ThreeTests
from logitcore.model.inference import critical_z
from logitcore.model.likelihood import Likelihood
from logitcore.model.profile import Profile, Profiles

POINTS = 160
KNOTS, KNOTS_IF_LARGE, LARGE = 33, 9, 50_000  # each takes a fit; the last is in cells of X
NO_DROP = 1e-9  # which is all that a climb towards a ceiling can tell from none
FAR, STRAIGHT = 50, 1e-6  # this far down, a curvature below this share of the top's is mostly rounding error
STEEP, NEARLY_LEVEL = 0.95, 0.2  # the levels whose ends frame a profile that has no top


class Curve(NamedTuple):
    values: Array
    heights: Array
    best: float  # the highest ℓ, which under separation is never reached
    estimate: float  # infinite if there is none
    std_err: float

    @property
    def has_top(self) -> bool:
        return bool(np.isfinite(self.estimate))

    @property
    def parabola(self) -> Array:
        """What Wald's test and interval take the curve to be."""
        return self.best - np.square((self.values - self.estimate) / self.std_err) / 2


class Tested(NamedTuple):
    curve: Curve
    null: float  # the value that is tested
    height: float  # this and the next two are the profile's there
    slope: float
    curvature: float
    tests: ThreeTests

    @property
    def is_reached(self) -> bool:
        """Whether ℓ could be computed so far from the top."""
        return bool(np.isfinite(self.height))


class Bounded(NamedTuple):
    curve: Curve
    level: float
    wald: tuple[float, float]  # NaN if there is no estimate
    profile: tuple[float, float]

    @property
    def z(self) -> float:
        return critical_z(self.level)

    @property
    def cut_off(self) -> float:
        """The height at which the profile interval ends."""
        return self.curve.best - self.z**2 / 2


def tested(data: Likelihood, result: Fit, j: int, null: float) -> Tested | None:
    """None if the profile is level or unknown. The profile's slope is U, and −1 over its curvature is in (−H)⁻¹."""
    if (profile := Profiles(data, result).of(j)) is None:
        return None
    estimate, std_err = result.coef[j], result.std_err[j]
    height, slope, curvature = next(profile.heights([null]))
    with np.errstate(all="ignore"):
        wald, score = np.square((estimate - null) / std_err), np.square(slope / np.sqrt(-curvature))
    ratio = 2 * (profile.best - height)
    if ratio < NO_DROP and profile.runs_to:
        ratio = score = np.float64(0)
    elif ratio > FAR and not -curvature * profile.axes.unit * profile.axes.unit > STRAIGHT:
        score = np.float64(np.nan)
    tests = ThreeTests.of(wald, score, ratio, 1)
    shown = [null] if np.isfinite(height) else []
    curve = _curve(profile, estimate, std_err, [*shown, estimate - 1.2 * std_err, estimate + 1.2 * std_err])
    return Tested(curve, null, height, slope, curvature, tests)


def bounded(data: Likelihood, result: Fit, j: int, level: float) -> Bounded | None:
    """None if the profile is level or unknown."""
    if (profile := Profiles(data, result).of(j)) is None:
        return None
    estimate, std_err = result.coef[j], result.std_err[j]
    reach, ends = critical_z(level) * std_err, profile.interval(level)
    wald = estimate - reach, estimate + reach
    return Bounded(_curve(profile, estimate, std_err, [*wald, *ends]), level, wald, ends)


def _curve(profile: Profile, estimate: float, std_err: float, shown: list[float]) -> Curve:
    if profile.runs_to:
        shown = [*shown, *profile.interval(STEEP), *profile.interval(NEARLY_LEVEL)]
    finite = [value for value in shown if np.isfinite(value)] or [0.0]
    margin = (max(finite) - min(finite)) / 5 or 1.0
    knots = np.linspace(min(finite) - margin, max(finite) + margin, KNOTS_IF_LARGE if profile.X.size > LARGE else KNOTS)
    start = 0.0 if profile.runs_to else estimate
    downwards, upwards = list(profile.heights(knots[knots < start][::-1])), list(profile.heights(knots[knots >= start]))
    heights, slopes, _ = np.array([*reversed(downwards), *upwards]).T
    values = np.linspace(knots[0], knots[-1], POINTS)
    return Curve(
        values, np.minimum(_through(knots, heights, slopes, values), profile.best), profile.best, estimate, std_err
    )


def _through(knots: Array, heights: Array, slopes: Array, values: Array) -> Array:
    """Between each two knots, the cubic with their heights and slopes."""
    k = np.clip(np.searchsorted(knots, values) - 1, 0, len(knots) - 2)
    width, rise = knots[k + 1] - knots[k], heights[k + 1] - heights[k]
    t = (values - knots[k]) / width
    bend = (1 - t) * (slopes[k] * width - rise) - t * (slopes[k + 1] * width - rise)
    return np.asarray(heights[k] + t * rise + t * (1 - t) * bend)

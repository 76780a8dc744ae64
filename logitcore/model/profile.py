"""The profile log-likelihood: the highest ℓ that can be reached while one coefficient is held at a value.

Its interval holds each value that a likelihood-ratio test would not reject, so it ends where ℓ has dropped by z²/2.
Nothing here needs the logit: `objective` makes ℓ, U and H from some rows.
"""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import boxcox

from logitcore.interruption import checkpoint
from logitcore.model.arrays import Array
from logitcore.model.estimate import Estimate
from logitcore.model.fit import Fit, fit_own
from logitcore.model.hypothesis import MakeObjective
from logitcore.model.inference import critical_z
from logitcore.model.likelihood import Evaluation, Likelihood
from logitcore.model.newton import Path, has_levelled, maximise, newton_step
from logitcore.model.numerics.blocks import in_blocks, subset
from logitcore.model.numerics.preparing import prepare
from logitcore.model.numerics.threads import climbing
from logitcore.model.objective import Derivatives, Objective, Restricted

LAST_GAIN = 1e-11  # a climb's last gain is added without taking the step
LAST_MOVE = 1e-6  # and so is a move this small towards an end, beside the distance over which ℓ drops by 1
ROUNDING = 4e-16  # of ℓ
MOST_STEPS, MOST_MOVES = 40, 200  # in one climb; in one search
WHOLE_LINE, UNKNOWN = (-math.inf, math.inf), (math.nan, math.nan)


class Height(NamedTuple):
    """The profile at one value. Everything is in the profile's own unit."""

    value: float
    loglik: float
    slope: float
    curvature: float
    others: Array  # δ, where the other directions are at their best
    drift: Array  # how δ moves with the value


class _Watched:
    """Keeps the last derivatives, from which `Restricted` leaves out the direction that is held."""

    last: Derivatives | Evaluation

    def __init__(self, whole: Objective) -> None:
        self.whole = whole

    def at(self, beta: Array) -> Derivatives | Evaluation:
        self.last = self.whole.at(beta)
        return self.last


class Axes(NamedTuple):
    """γ = t v + N δ, in which the coefficient is t units whatever δ is."""

    unit: float  # its standard error, if it has one
    held: Array  # v
    free: Array  # N
    value: float  # the estimate's t
    others: Array  # and its δ

    @classmethod
    def of(cls, estimate: Estimate, j: int) -> Axes:
        spread = estimate.basis.to_beta[j] @ estimate.root
        unit = float(np.hypot.reduce(spread, initial=0.0))
        turn = np.linalg.qr(spread[:, None] / unit, mode="complete")[0]
        turn[:, 0] = spread / unit
        axes, place = estimate.root @ turn, np.linalg.solve(estimate.root, estimate.gamma) @ turn
        return cls(unit, axes[:, 0], axes[:, 1:], float(place[0]), place[1:])


class Profile(NamedTuple):
    objective: Objective
    axes: Axes
    best: float  # the highest ℓ, which under separation is never reached
    runs_to: int  # 0 if the coefficient has an estimate, and otherwise the sign of the infinity that it runs to
    X: Array  # to tell how large the work is

    def interval(self, level: float) -> tuple[float, float]:
        z = critical_z(level)
        with climbing(self.X):
            low, high = (side * math.inf if side == self.runs_to else self._end(side, z) for side in (-1, 1))
        return low * self.axes.unit, high * self.axes.unit

    def heights(self, values: Iterable[float]) -> Iterator[tuple[float, float, float]]:
        """ℓ with its slope and its curvature at each value. Each climb starts from the last, so keep them in order."""
        unit, known = self.axes.unit, self._start
        for value in values:
            with climbing(self.X):
                here = self._walk(known, value / unit)
            if here is None:
                yield math.nan, math.nan, math.nan
            else:
                yield here.loglik, here.slope / unit, here.curvature / unit / unit
                known = here

    @property
    def _start(self) -> Height:
        """The top, if there is one. Otherwise it is only a place to climb from."""
        return Height(self.axes.value, self.best, 0.0, -1.0, self.axes.others, 0 * self.axes.others)

    def _climb(self, near: Height, value: float) -> Height | None:
        """None if it starts so far off that it does not arrive."""
        checkpoint()
        whole, held, free = _Watched(self.objective), self.axes.held, self.axes.free
        start = near.others + (value - near.value) * near.drift
        path = maximise(Restricted(whole, value * held, free), start, until=_is_over)
        if not _has_arrived(path):
            return None
        last, U, H = path[-1], whole.last.score, whole.last.hessian
        mixed = held @ H @ free
        drift = newton_step(mixed, last.hessian)
        slope, curvature = held @ U + mixed @ last.step, held @ H @ held + mixed @ drift
        return Height(value, last.loglik + last.gain, float(slope), float(curvature), last.beta + last.step, drift)

    def _towards(self, near: Height, value: float) -> Height | None:
        """At that value or, if it is too far for one climb, as far along the way as can be reached."""
        for _ in range(MOST_STEPS):
            if here := self._climb(near, value):
                return here
            value = (near.value + value) / 2
        return None

    def _walk(self, near: Height, value: float) -> Height | None:
        for _ in range(MOST_STEPS):
            here = self._towards(near, value)
            if here is None or here.value == value:
                return here
            near = here
        return None

    def _end(self, side: int, z: float) -> float:
        """Where ℓ is z²/2 below its best. The search starts at Wald's end, and keeps the root between two values."""
        here, wanted = self._start, z * z / 2
        value = here.value if self.runs_to else here.value + side * z
        inside, outside = -side * math.inf if self.runs_to else here.value, side * math.inf
        for _ in range(MOST_MOVES):
            if (found := self._towards(here, value)) is None:
                break
            here, drop = found, self.best - found.loglik
            if abs(drop - wanted) <= ROUNDING * abs(self.best):
                return here.value
            inside, outside = (here.value, outside) if drop < wanted else (inside, here.value)
            move = _move(here, drop, wanted)
            if abs(move * here.slope) <= LAST_MOVE * min(wanted, 1):
                return here.value + move
            value = here.value + move
            if not side * inside < side * value < side * outside:
                value = _between(inside, outside)
                if value in (inside, outside):
                    return value
        return math.nan


def _move(here: Height, drop: float, wanted: float) -> float:
    """Newton's step for the power of the drop that is straight here: the root of a parabola, the log of a tail."""
    if not (drop > 0 and here.slope * here.slope > 0):
        return math.nan
    power = min(max(1 + drop * here.curvature / (here.slope * here.slope), -0.5), 1)
    return -drop / here.slope * float(boxcox(wanted / drop, power))


def _between(one: float, other: float) -> float:
    """The middle or, if one is infinite, a long stride towards it."""
    near, far = sorted((one, other), key=abs)
    return near + math.copysign(1 + abs(near), far) if math.isinf(far) else (near + far) / 2


def _has_arrived(path: Path) -> bool:
    return path[-1].gain <= LAST_GAIN or has_levelled(path)


def _is_over(path: Path) -> bool:
    return _has_arrived(path) or len(path) > MOST_STEPS


class Profiles:
    """The profile of each column of one fit."""

    def __init__(self, data: Likelihood, result: Fit, objective: MakeObjective = in_blocks) -> None:
        self.data, self.result, self.objective = data, result, objective
        self._overlapping: Objective | None = None

    def interval(self, j: int, level: float) -> tuple[float, float]:
        """A coefficient that separation lets run either way fits equally well at every value."""
        if own := self.of(j):
            return own.interval(level)
        is_free = not self.result.has_maximum and self.result.status != "undetermined" and np.isnan(self.result.coef[j])
        return WHOLE_LINE if is_free and j not in self.result.aliased else UNKNOWN

    def of(self, j: int) -> Profile | None:
        """None if it is level or unknown."""
        result, estimate = self.result, self.result.estimate
        if np.isnan(result.coef[j]):
            return None
        if np.isinf(result.coef[j]):
            self._overlapping = None  # to make room
            return self._without_a_top(j)
        assert estimate is not None
        if self._overlapping is None:
            rows = self.data if result.separated is None else subset(self.data, ~result.separated)
            self._overlapping = self.objective(estimate.basis.likelihood(rows))
        return Profile(self._overlapping, Axes.of(estimate, j), result.loglik, 0, self.data.X)

    def _without_a_top(self, j: int) -> Profile | None:
        """The rows that the other columns separate add nothing to ℓ, whatever the value. The rest have a maximum."""
        others = [k for k in self.result.basis.kept if k != j]
        rows = self.data
        if others:
            rest = fit_own(rows._replace(X=rows.X[:, others]), with_limits=False)
            if rest.estimate is None:
                return None
            if rest.separated is not None:
                rows = subset(rows, ~rest.separated)
            del rest
        with climbing(rows.X):
            basis, likelihood, _, _, root = prepare(rows._replace(X=rows.X[:, [*others, j]]))
        if len(others) not in basis.kept:
            return None
        axes = Axes.of(Estimate(basis, np.zeros(len(root)), root), len(others))
        return Profile(self.objective(likelihood), axes, self.result.loglik, int(np.sign(self.result.coef[j])), rows.X)


def profile_intervals(data: Likelihood, result: Fit, level: float, objective: MakeObjective = in_blocks) -> Array:
    """A row of (low, high) for each column."""
    critical_z(level)  # so that a bad level is refused even where there is nothing to profile
    profiles = Profiles(data, result, objective)
    return np.array([profiles.interval(j, level) for j in range(len(result.coef))])

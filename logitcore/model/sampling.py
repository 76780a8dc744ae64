"""Repeated samples: keep X, draw new outcomes from a known β, and fit each sample as if β were unknown."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from numbers import Integral
from typing import NamedTuple

import numpy as np

from logitcore.errors import InputError
from logitcore.interruption import with_checkpoints
from logitcore.model.arrays import Array, Mask
from logitcore.model.estimate import Estimate
from logitcore.model.fit import Fit, fit_own
from logitcore.model.inference import critical_z, wald
from logitcore.model.likelihood import Likelihood
from logitcore.model.newton import Path, has_levelled, maximise
from logitcore.model.numerics.basis import Basis
from logitcore.model.numerics.blocks import in_blocks, subset
from logitcore.model.numerics.solving import inverse_root
from logitcore.model.numerics.threads import climbing
from logitcore.model.objective import Restricted
from logitcore.model.profile import Axes, Profiles
from logitcore.model.rows import logistic

type Report = Callable[[float], object]  # is told the share that is done

MOST_SAMPLES, MOST_COPIES = 100_000, 1_000
MOST_TRIALS = 2**53  # in one row: whole numbers are exact below this
SETTLED = 1e-9  # a gain in ℓ too small to change whether an interval covers
MOST_SPLITS = 16  # that are remembered
FEW_OUTCOMES = 16  # in bits; with no more possible samples than this, the same ones keep coming back


@dataclass(frozen=True, eq=False)
class Samples:
    """Every sample that was drawn. A column that earlier ones span has NaN for each figure."""

    truth: Array
    true_std_err: Array  # from (−H)⁻¹ at the truth
    level: float
    estimates: Array = field(repr=False)  # a row for each sample, which is NaN if it has no MLE
    std_errs: Array = field(repr=False)  # each sample's own, likewise
    has_mle: Mask = field(repr=False)
    profile_covers: Mask = field(repr=False)  # a profile interval exists with or without an MLE

    @property
    def count(self) -> int:
        return len(self.has_mle)

    @property
    def no_mle(self) -> int:
        return int((~self.has_mle).sum())

    @property
    def mean(self) -> Array:
        """Of the samples that have an MLE."""
        return self.estimates[self.has_mle].mean(axis=0) if self.has_mle.any() else self.truth * np.nan

    @property
    def spread(self) -> Array:
        """The standard deviation of the estimates, over the samples that have an MLE."""
        if (found := self.count - self.no_mle) < 2:
            return self.truth * np.nan
        return np.asarray(np.hypot.reduce(self.estimates[self.has_mle] - self.mean) / np.sqrt(found - 1))

    def wald_intervals(self, j: int) -> Array:
        """A row of (low, high) for each sample."""
        found = wald(self.estimates[:, j], self.std_errs[:, j], self.level)
        return np.column_stack([found.low, found.high])

    @property
    def wald_covers(self) -> Mask:
        """A sample with no MLE has no Wald interval, so it does not cover."""
        found = wald(self.estimates, self.std_errs, self.level)
        return (found.low <= self.truth) & (self.truth <= found.high)

    @property
    def wald_coverage(self) -> Array:
        """As a share of all the samples."""
        return np.where(np.isnan(self.truth), np.nan, self.wald_covers.mean(axis=0))

    @property
    def profile_coverage(self) -> Array:
        """As a share of all the samples."""
        return np.where(np.isnan(self.truth), np.nan, self.profile_covers.mean(axis=0))

    def __repr__(self) -> str:
        names = ["count", "no_mle", "level", "truth", "mean", "spread", "true_std_err"]
        names += ["wald_coverage", "profile_coverage"]
        return "Samples(" + ",\n        ".join(f"{name}={getattr(self, name)}" for name in names) + ")"


class _Sample(NamedTuple):
    estimate: Array
    std_err: Array
    has_mle: bool
    profile_covers: list[bool]


class Population(NamedTuple):
    """The rows, with a β that is taken as true."""

    rows: Likelihood  # whose outcomes are not used
    truth: Estimate  # with the covariance (−H)⁻¹ there

    @classmethod
    def of(cls, data: Likelihood, truth: Estimate, copies: int = 1) -> Population:
        _require_whole(copies, "number of copies", 1, MOST_COPIES)
        if data.trials.max() * copies > MOST_TRIALS:
            raise InputError("A row would have too many trials to draw its count exactly.")
        rows = data._replace(trials=data.trials * copies)
        with climbing(data.X):
            H = in_blocks(truth.basis.likelihood(rows)).at(truth.gamma).hessian
        return cls(rows, truth._replace(root=inverse_root(-H)))

    def outcomes(self, seed: int) -> Iterator[Array]:
        """The events in each row, for one sample after another without end."""
        _require_whole(seed, "seed", 0, 2**63 - 1)
        rng, trials = np.random.default_rng(seed), self.rows.trials.astype(np.int64)
        pi = logistic(self.truth.eta(self.rows.X))
        while True:
            yield rng.binomial(trials, pi).astype(float)

    def samples(self, count: int, seed: int, level: float, report: Report | None = None) -> Samples:
        _require_whole(count, "number of samples", 1, MOST_SAMPLES)
        fitter, found = _Fitter(self, level), []
        with climbing(self.rows.X):
            for y in with_checkpoints(islice(self.outcomes(seed), count)):
                found.append(fitter.sample(y))
                if report:
                    report(len(found) / count)
        return Samples(*self.truth.reported(), level, *map(np.array, zip(*found, strict=True)))

    def profile_intervals(self, j: int, count: int, seed: int, level: float, report: Report | None = None) -> Array:
        """Column j's interval in each of the first samples."""
        found = []
        for y in with_checkpoints(islice(self.outcomes(seed), count)):
            sample = self.rows._replace(y=y)
            found.append(Profiles(sample, fit_own(sample)).interval(j, level))
            if report:
                report(len(found) / count)
        return np.array(found)


class _Split(NamedTuple):
    """Rows that were separated in an earlier sample. So are they in any sample with the same outcomes there."""

    rows: Mask
    outcomes: Array
    rest: Basis  # of the other rows


class _Fitter:
    """Fits one sample after another in the truth's basis. Proving separation is slow, so it remembers each proof."""

    def __init__(self, population: Population, level: float) -> None:
        self.truth, self.allowed_drop = population.truth, critical_z(level) ** 2 / 2
        self.likelihood = self.truth.basis.likelihood(population.rows)
        self.axes = {j: Axes.of(self.truth, j) for j in self.truth.basis.kept.tolist()}
        self.may_repeat = np.log2(population.rows.trials + 1).sum() <= FEW_OUTCOMES
        self.seen: dict[bytes, _Sample] = {}
        self.splits: list[_Split] = []

    def sample(self, y: Array) -> _Sample:
        if not self.may_repeat:
            return self._fitted(y)
        if (key := y.tobytes()) not in self.seen:
            self.seen[key] = self._fitted(y)
        return self.seen[key]

    def _fitted(self, y: Array) -> _Sample:
        sample, missing = self.likelihood._replace(y=y), np.full(len(self.truth.basis.centre), np.nan)
        if split := next((own for own in self.splits if (y[own.rows] == own.outcomes).all()), None):
            rest = fit_own(split.rest.likelihood(subset(sample, ~split.rows)), with_limits=False)
            return _Sample(missing, missing, False, self._covers(sample, _best(rest)))

        result = fit_own(sample, with_limits=False)
        covers, estimate = self._covers(sample, _best(result)), result.estimate
        if estimate and result.separated is None:
            coef, std_err = Estimate(self.truth.basis, estimate.beta, estimate.spread).reported()
            return _Sample(coef, std_err, True, covers)
        if estimate and result.separated is not None and estimate.gamma.size and len(self.splits) < MOST_SPLITS:
            self.splits.append(_Split(result.separated, y[result.separated], estimate.basis))
        return _Sample(missing, missing, False, covers)

    def _covers(self, sample: Likelihood, best: float) -> list[bool]:
        """A profile interval covers if ℓ can come near enough to its best while that coefficient is at the truth."""
        objective, enough = in_blocks(sample), best - self.allowed_drop
        at_truth = objective.at(self.truth.gamma)

        def is_decided(path: Path) -> bool:
            return path[-1].loglik >= enough or path[-1].gain <= SETTLED or has_levelled(path)

        def is_covered(axes: Axes) -> bool:
            if at_truth.loglik >= enough:
                return True
            # The axes make H at the truth −I, whatever the outcomes. So the first Newton step is the score.
            start = axes.others + at_truth.score @ axes.free
            path = maximise(Restricted(objective, axes.value * axes.held, axes.free), start, until=is_decided)
            return path[-1].loglik >= enough

        return [j in self.axes and is_covered(self.axes[j]) for j in range(len(self.truth.basis.centre))]


def _best(result: Fit) -> float:
    """Where the arithmetic cannot tell whether there is a top, the climb has still come as high as it can."""
    return result.climb[-1].loglik if result.status == "undetermined" else result.loglik


def _require_whole(value: object, what: str, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"The {what} must be a whole number from {low} to {high:,}.")

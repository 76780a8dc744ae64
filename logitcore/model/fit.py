"""The whole fit: climb, decide whether there is a top, and report in the user's units."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from logitcore.errors import InputError
from logitcore.model.arrays import Array, Mask
from logitcore.model.checks import checked_data, require_finite
from logitcore.model.estimate import Estimate, in_user_units
from logitcore.model.existence import has_settled, is_maximum
from logitcore.model.likelihood import Likelihood
from logitcore.model.newton import MOST_STEPS, Iterate, Path, has_levelled, iterate, maximise
from logitcore.model.numerics.basis import WELL_CONDITIONED, Basis
from logitcore.model.numerics.blocks import in_blocks, subset
from logitcore.model.numerics.farkas import along, infinite_limits
from logitcore.model.numerics.head_start import head_start
from logitcore.model.numerics.preparing import Prepared, prepare
from logitcore.model.numerics.rounding import FINE
from logitcore.model.numerics.separation import separated_rows, signs
from logitcore.model.numerics.solving import condition
from logitcore.model.numerics.threads import climbing

type Status = Literal["finite", "complete_separation", "quasi_separation", "rank_deficient", "undetermined"]

ALL_PREDICTED = -0.1  # ℓ can be this high only if every row is well on its own side


@dataclass(frozen=True, eq=False)
class Fit:
    status: Status
    coef: Array  # +inf, -inf or NaN where there is no estimate
    std_err: Array  # NaN where there is no estimate
    loglik: float  # of the individual outcomes: the maximum, or under separation the supremum
    basis: Basis = field(repr=False)
    climb: Path = field(repr=False)  # the iterates that were needed, in the basis
    # The path needs the data later. A caller may change X meanwhile, so `fit` keeps its working copy.
    held: Likelihood = field(repr=False)
    held_in_basis: bool = field(repr=False)
    estimate: Estimate | None = field(default=None, repr=False)  # under quasi-separation, that of the overlapping rows
    separated: Mask | None = None  # the rows that are predicted perfectly
    direction: Array | None = None  # along which the log-likelihood rises for ever

    @property
    def has_maximum(self) -> bool:
        return self.status in ("finite", "rank_deficient")

    @property
    def rank(self) -> int:
        return len(self.basis.kept)

    @property
    def aliased(self) -> list[int]:
        """The columns that earlier ones span."""
        return self.basis.aliased

    @cached_property
    def path(self) -> tuple[Iterate, ...]:
        """The textbook's climb: every Newton iterate from zero."""
        return tuple(self.path_from(np.zeros(len(self.coef))))

    def path_from(self, start: Array, *, halve: bool = True, most_steps: int = MOST_STEPS) -> Path:
        def is_over(path: Path) -> bool:
            arrived = has_settled(likelihood, path) if self.has_maximum else has_levelled(path)
            return arrived or len(path) > most_steps

        with climbing(self.held.X):
            likelihood = self.held if self.held_in_basis else self.basis.likelihood(self.held)
            path = maximise(in_blocks(likelihood), self.basis.from_beta @ start, halve=halve, until=is_over)
            return in_user_units(path, self.basis)


def fit(X: ArrayLike, y: ArrayLike, trials: ArrayLike | None = None) -> Fit:
    """Maximise the log-likelihood, or say why that cannot be done.

    X is used as given: no column is added. With `trials`, y counts successes.
    """
    data = checked_data(X, y, trials)
    if trials is None or data.trials.all():
        return _fit(data, with_limits=True)

    require_finite(data.X, "X")
    occupied = data.trials > 0
    if not occupied.any():
        raise InputError("Every count is 0, so there is nobody to fit.")
    result = _fit(subset(data, occupied), with_limits=True)
    if result.separated is None:
        return result
    separated = occupied.copy()
    separated[occupied] = result.separated
    return replace(result, separated=separated)


def fit_own(data: Likelihood, *, with_limits: bool = True) -> Fit:
    """For data that are valid, have no empty row and will not change. The result holds them and not a copy.

    Without limits, separation leaves NaN where it would put an infinity, and costs much less on wide data.
    """
    return replace(_fit(data, with_limits, is_own=True), held=data, held_in_basis=False)


def _fit(data: Likelihood, with_limits: bool, is_own: bool = False) -> Fit:
    with climbing(data.X):
        prepared = prepare(data)
        basis, likelihood = prepared.basis, prepared.likelihood
        climb = maximise(in_blocks(likelihood), head_start(prepared), until=_can_be_judged)
        if result := _at_maximum(data, prepared, climb, overlap_known=False):
            return result

        found = separated_rows(likelihood, climb[-1].beta)
        if found is not None and not found[0].any():  # the outcomes overlap, so the climb stopped on a plateau
            climb = maximise(in_blocks(likelihood), np.zeros(len(basis.kept)), until=partial(has_settled, likelihood))
            if result := _at_maximum(data, prepared, climb, overlap_known=True):
                return result

        held = data if is_own else likelihood
        del prepared, likelihood  # what follows needs two copies of X of its own
        unknown = np.full(data.X.shape[1], np.nan)
        undetermined = Fit("undetermined", unknown, unknown.copy(), np.nan, basis, climb, held, not is_own)
        if found is None or not found[0].any():
            return undetermined
        return _separated(data, undetermined, *found, with_limits)


def _can_be_judged(path: Path) -> bool:
    """The next step would change nothing, or one more has been taken since ℓ levelled off, or no row is in doubt."""
    return has_levelled(path, FINE) or (len(path) > 1 and has_levelled(path[:-1])) or path[-1].loglik > ALL_PREDICTED


def _at_maximum(data: Likelihood, prepared: Prepared, climb: Path, *, overlap_known: bool) -> Fit | None:
    basis, likelihood, last = prepared.basis, prepared.likelihood, climb[-1]
    estimate = Estimate.after(last, basis)
    conditioning = condition(-last.hessian, estimate.root, rescale=not basis.mixed)
    if not is_maximum(likelihood, last, conditioning, overlap_known=overlap_known):
        return None
    if conditioning > WELL_CONDITIONED:  # a few rows have nearly all the weight, and the errors would lose digits
        turned, gamma = estimate.whitened()
        estimate = Estimate.after(iterate(in_blocks(turned.likelihood(data)), gamma), turned)
    status: Status = "rank_deficient" if basis.null.size else "finite"
    return Fit(status, *estimate.reported(), last.loglik, basis, climb, likelihood, True, estimate)


def _separated(data: Likelihood, undetermined: Fit, perfect: Mask, gamma: Array, with_limits: bool) -> Fit:
    """Check the linear program's answer on the data themselves, and find each coefficient's limit."""
    basis = undetermined.basis
    result = replace(undetermined, separated=perfect)
    if perfect.all():
        M = np.asfortranarray(basis.apply(data.X))
        directions, inside = basis.to_beta, gamma
        result = replace(result, status="complete_separation", loglik=0.0)
    else:
        rest = fit_own(subset(data, ~perfect), with_limits=False)
        if not rest.has_maximum:
            return undetermined
        # The directions that leave the overlapping rows alone, other than those that leave every row alone.
        freed = [j for j in rest.aliased if j in basis.kept]
        directions = rest.basis.null[:, np.isin(rest.aliased, freed)]
        M, inside = along(data.X[perfect], directions), (basis.to_beta @ gamma)[freed]
        result = replace(result, status="quasi_separation", loglik=rest.loglik, estimate=rest.estimate)
        result = replace(result, coef=rest.coef, std_err=rest.std_err)
    M *= signs(data)[perfect, None]
    if not (M @ inside > 0).all():
        return undetermined

    moved = directions.any(axis=1)
    coef, std_err = result.coef.copy(), result.std_err.copy()
    coef[moved] = infinite_limits(M, inside, directions[moved]) if with_limits else np.nan
    std_err[moved] = np.nan
    direction = directions @ inside
    return replace(result, coef=coef, std_err=std_err, direction=direction / np.abs(direction).max())

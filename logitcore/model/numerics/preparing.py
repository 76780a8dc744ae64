"""Choosing the basis for a fit. At zero every weight is n/4, so the Hessian there shows whether centring was enough."""

from typing import NamedTuple

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.checks import require_finite
from logitcore.model.likelihood import Likelihood, score
from logitcore.model.numerics.basis import WELL_CONDITIONED, Basis, centred_basis
from logitcore.model.numerics.blocks import hessian_work, sum_over_blocks
from logitcore.model.numerics.rank import careful_basis
from logitcore.model.numerics.solving import condition, inverse_root


class Prepared(NamedTuple):
    basis: Basis
    likelihood: Likelihood  # in that basis
    score: Array  # at zero
    information: Array  # -H at zero
    root: Array  # its inverse root

    @property
    def is_safe(self) -> bool:
        return condition(self.information, self.root) <= WELL_CONDITIONED


def prepare(data: Likelihood) -> Prepared:
    basis = centred_basis(data.X)
    if (prepared := _in_basis(data, basis)).is_safe:
        return prepared
    del prepared  # so that two copies of X are never held
    require_finite(data.X, "X")
    basis = careful_basis(data.X, basis)
    if (prepared := _in_basis(data, basis)).is_safe or data.trials.min() == data.trials.max():
        return prepared
    del prepared
    # The columns are sound, but some rows have far more trials than others.
    return _in_basis(data, basis.turned(np.linalg.inv(basis.factor(data.X, data.trials))))


def _in_basis(data: Likelihood, basis: Basis) -> Prepared:
    likelihood = basis.likelihood(data)
    U, information = sum_over_blocks(_at_zero, likelihood, hessian_work(data.X))
    return Prepared(basis, likelihood, U, information, inverse_root(information))


def _at_zero(block: Likelihood) -> tuple[Array, Array]:
    """With every pi at 1/2 there are no exponentials, and BLAS does half the work on a symmetric product."""
    Z, y, trials = block
    scaled = Z * np.sqrt(trials)[:, None] if trials.sum() > len(trials) else Z
    return score(Z, y - 0.5 * trials), 0.25 * (scaled.T @ scaled)

"""The likelihood at one beta, for a caller whose input has not been checked."""

import numpy as np
from numpy.typing import ArrayLike

from logitcore.errors import InputError
from logitcore.model.arrays import Array
from logitcore.model.checks import checked_beta, checked_data, require_finite
from logitcore.model.likelihood import Evaluation, Likelihood
from logitcore.model.numerics.blocks import evaluate_in_blocks


def evaluate(X: ArrayLike, y: ArrayLike, beta: ArrayLike, trials: ArrayLike | None = None) -> Evaluation:
    """Everything at `beta`. X is used as given: no column is added. With `trials`, y counts successes."""
    data = checked_data(X, y, trials)
    require_finite(data.X, "X")
    return evaluate_safely(data, checked_beta(beta, data.X.shape[1]))


@np.errstate(over="ignore", invalid="ignore")
def evaluate_safely(data: Likelihood, beta: Array) -> Evaluation:
    eta = data.X @ beta
    if not np.isfinite(eta).all():
        raise InputError("These coefficients are too large: X times beta overflows.")
    return evaluate_in_blocks(data, eta)

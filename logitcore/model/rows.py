"""The formulas for one row, which has y events in n trials. A single 0/1 outcome is a row with n = 1.

`rest` is 1 − π. It is never got by subtracting, which at η = 50 would give 0 in place of e⁻⁵⁰.
"""

import numpy as np

from logitcore.model.arrays import Array, Numbers


@np.errstate(over="ignore")  # if e^−η overflows, π rightly comes out as 0
def logistic(eta: Numbers) -> Numbers:
    """π = 1 / (1 + e^−η). By symmetry, 1 − π = logistic(−η)."""
    return 1 / (1 + np.exp(-eta))


def log_probabilities(eta: Array) -> tuple[Array, Array]:
    """log π = η − log(1 + e^η) and log(1 − π) = −log(1 + e^η), arranged so that no exponent is positive."""
    small_part = np.log1p(np.exp(-np.abs(eta)))  # log1p(t) is log(1 + t)
    return np.minimum(eta, 0) - small_part, np.minimum(-eta, 0) - small_part


def row_loglik(y: Array, n: Array, log_pi: Array, log_rest: Array) -> Array:
    """ℓᵢ = y log π + (n − y) log(1 − π)"""
    return y * log_pi + (n - y) * log_rest


def row_residual(y: Array, n: Array, pi: Array, rest: Array) -> Array:
    """dℓᵢ/dη = y (1 − π) − (n − y) π, which is y − nπ: observed minus expected."""
    return y * rest - (n - y) * pi


def row_weight(n: Array, pi: Array, rest: Array) -> Array:
    """−d²ℓᵢ/dη² = n π (1 − π), which is the variance of y."""
    return n * pi * rest

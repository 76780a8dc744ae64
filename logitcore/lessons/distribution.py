"""The logistic distribution with location mu and scale s."""

from logitcore.model.arrays import Array
from logitcore.model.rows import logistic


def cdf(t: Array, mu: float = 0.0, s: float = 1.0) -> Array:
    return logistic((t - mu) / s)


def pdf(t: Array, mu: float = 0.0, s: float = 1.0) -> Array:
    return cdf(t, mu, s) * cdf(-t, -mu, s) / s

"""How far the fitted counts lie from the observed ones, and the model with no predictor to compare that with."""

import numpy as np
from scipy.special import gammaln, xlogy

from logitcore.model.arrays import Array
from logitcore.model.fit import Fit
from logitcore.model.likelihood import Likelihood
from logitcore.model.numerics.basis import Basis, centred_basis
from logitcore.model.numerics.blocks import subset
from logitcore.model.numerics.rank import careful_basis
from logitcore.model.rows import log_probabilities, logistic, row_loglik, row_residual, row_weight

CLOSE = 0.5  # a residual below this share of both expected counts makes the plain deviance formula cancel
NEGLIGIBLE = 1e-11  # and one below this share is rounding error
STIRLING_FROM = 1e4  # where the series is exact to rounding


def row_deviances(y: Array, n: Array, eta: Array) -> Array:
    """Twice what each row's ℓ would gain if its π were its own share, y / n. For a 0/1 row that is −2ℓᵢ."""
    gain = -row_loglik(y, n, *log_probabilities(eta))
    both = (y > 0) & (y < n)
    y, n, eta = y[both], n[both], eta[both]
    pi, rest = logistic(eta), logistic(-eta)
    residual, smaller = row_residual(y, n, pi, rest), n * np.minimum(pi, rest)
    with np.errstate(all="ignore"):
        close = y * np.log1p(residual / (n * pi)) + (n - y) * np.log1p(-residual / (n * rest))
    far = gain[both] + saturated_loglik(y, n)
    gain[both] = np.select([abs(residual) <= NEGLIGIBLE * smaller, abs(residual) < CLOSE * smaller], [0, close], far)
    return 2 * np.maximum(gain, 0)


def saturated_loglik(y: Array, n: Array) -> Array:
    """Each row's ℓ when its π is its own share."""
    fewer = np.minimum(y, n - y)
    return np.asarray(xlogy(fewer, fewer / n) + (n - fewer) * np.log1p(-fewer / n))


def saturated_binomial_loglik(y: Array, n: Array) -> Array:
    """The same with log C(n, y) added, arranged so that its huge terms never have to cancel."""

    def excess(m: Array) -> Array:  # log m! − m log m + m
        large = np.maximum(m, STIRLING_FROM)
        series = np.log(2 * np.pi * large) / 2 + 1 / (12 * large)
        return np.where(m < STIRLING_FROM, gammaln(m + 1) - xlogy(m, m) + m, series)

    return excess(n) - excess(y) - excess(n - y)


def log_orderings(y: Array, n: Array) -> Array:
    """log C(n, y)"""
    return saturated_binomial_loglik(y, n) - saturated_loglik(y, n)


def pearson_residuals(y: Array, n: Array, eta: Array) -> Array:
    """(y − nπ) / √w"""
    pi, rest = logistic(eta), logistic(-eta)
    residual = row_residual(y, n, pi, rest)
    real = abs(residual) > NEGLIGIBLE * n * np.minimum(pi, rest)
    with np.errstate(divide="ignore"):
        return np.divide(residual, np.sqrt(row_weight(n, pi, rest)), out=np.zeros(len(y)), where=real)


@np.errstate(over="ignore")
def pearson(y: Array, n: Array, eta: Array) -> float:
    return float(np.square(pearson_residuals(y, n, eta)).sum())


def overlapping_rows(data: Likelihood, result: Fit) -> tuple[Array, Array, Array]:
    """y, n and the fitted η. A separated row is fitted perfectly in the limit, so it adds to no measure."""
    if result.estimate is None:
        return np.zeros(0), np.zeros(0), np.zeros(0)
    X, y, n = data if result.separated is None else subset(data, ~result.separated)
    return y, n, result.estimate.eta(X)


def deviance(data: Likelihood, result: Fit) -> float:
    if result.status == "undetermined":
        return np.nan
    return float(row_deviances(*overlapping_rows(data, result)).sum())


def spans_constant(X: Array, basis: Basis) -> bool:
    """Whether the columns can make a column of ones, as an intercept or a full set of indicators does."""
    if basis.constant is not None:
        return True
    widened = np.column_stack([np.ones(len(X)), X])
    return len(careful_basis(widened, centred_basis(widened)).kept) <= len(basis.kept)


def null_deviance(data: Likelihood, constant: bool) -> float:
    """That of one π for every row or, if the model cannot make a constant, of π = 1/2. Either is nested in it."""
    _, y, n = data
    events, others = y.sum(), (n - y).sum()
    if constant and not (events and others):
        return 0.0
    eta = np.log(events / others) if constant else 0.0
    return float(row_deviances(y, n, np.full(len(y), eta)).sum())

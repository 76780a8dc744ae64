"""The Bernoulli logit log-likelihood and its two derivatives.

    eta = X beta        pi = 1 / (1 + e^-eta)        w = pi (1 - pi)

    loglik  = sum of y log(pi) + (1 - y) log(1 - pi)
    score   = X'(y - pi)
    hessian = -X'WX

`score` and `hessian` work on floats and on exact fractions alike.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logitcore.errors import InputError
from logitcore.model.arrays import Array, checked_beta, checked_data


def logistic(eta: Array | float) -> Array:
    """pi = 1 / (1 + e^-eta), written so that no exponent is ever positive."""
    return np.exp(np.minimum(eta, 0)) / (1 + np.exp(-np.abs(eta)))


def row_terms(eta: Array, sign: Array) -> tuple[Array, Array, Array]:
    """Each row's log-likelihood, residual y - pi and weight pi (1 - pi). `sign` is 2y - 1.

    1 - pi is never got by subtraction: at eta = 50 that would give 0 in place of e^-50.
    """
    margin = sign * eta  # positive where the model leans towards the observed outcome
    odds = np.exp(-np.abs(eta))  # of the less likely outcome, so at most 1
    likely = np.reciprocal(odds + 1.0)
    unlikely = odds * likely
    residual = sign * np.where(margin > 0.0, unlikely, likely)
    loglik = np.minimum(margin, 0.0) - np.log1p(odds)
    return loglik, residual, likely * unlikely


def score(X: Array, residual: Array) -> Array:
    """U = X'(y - pi): each column's sum of x (y - pi)."""
    return X.T @ residual


def hessian(X: Array, weight: Array) -> Array:
    """H = -X'WX: minus the sum of w x x' over the rows."""
    if X.shape[1] > 6 and X.dtype == float:
        # The same matrix as -Z'Z with Z = sqrt(W) X. NumPy sees the symmetry and does half the work.
        Z = X * np.sqrt(weight)[:, None]
        return -(Z.T @ Z)
    return -((X.T * weight) @ X)


@dataclass(frozen=True)
class Evaluation:
    """The log-likelihood, score and Hessian at one beta, with the per-row terms behind them."""

    eta: Array
    pi: Array
    residual: Array
    weight: Array
    row_loglik: Array
    loglik: float
    score: Array
    hessian: Array


def evaluate(X: ArrayLike, y: ArrayLike, beta: ArrayLike) -> Evaluation:
    """Everything at `beta`. X is used as given: no intercept column is added."""
    X, y = checked_data(X, y)
    with np.errstate(over="ignore", invalid="ignore"):
        return evaluate_eta(X, y, X @ checked_beta(beta, X.shape[1]))


def evaluate_eta(X: Array, y: Array, eta: Array) -> Evaluation:
    """The same, from the linear predictor."""
    if not np.isfinite(eta).all():
        raise InputError("These coefficients are too large: X times beta overflows.")
    loglik, residual, weight = row_terms(eta, 2 * y - 1)
    total = float(loglik.sum())
    return Evaluation(eta, logistic(eta), residual, weight, loglik, total, score(X, residual), hessian(X, weight))

"""The log-likelihood ℓ, the score U and the Hessian H. Each adds up the rows, in floats or in exact fractions."""

from typing import NamedTuple

from logitcore.model.arrays import Array
from logitcore.model.rows import log_probabilities, logistic, row_loglik, row_residual, row_weight


def score(X: Array, residual: Array) -> Array:
    """U = Σ xᵢ (yᵢ − nᵢπᵢ)"""
    return X.T @ residual


def hessian(X: Array, weight: Array) -> Array:
    """H = −Σ wᵢ xᵢ xᵢ' = −X'WX"""
    return -((X.T * weight) @ X)


class Evaluation(NamedTuple):
    eta: Array  # this and the next four have an entry for each row
    pi: Array
    residual: Array
    weight: Array
    row_loglik: Array
    loglik: float
    score: Array
    hessian: Array


class Likelihood(NamedTuple):
    X: Array
    y: Array
    trials: Array

    def at(self, beta: Array) -> Evaluation:
        return self.at_eta(self.X @ beta)

    def at_eta(self, eta: Array) -> Evaluation:
        X, y, n = self
        pi, rest = logistic(eta), logistic(-eta)
        residual = row_residual(y, n, pi, rest)
        weight = row_weight(n, pi, rest)
        terms = row_loglik(y, n, *log_probabilities(eta))
        return Evaluation(eta, pi, residual, weight, terms, terms.sum(), score(X, residual), hessian(X, weight))

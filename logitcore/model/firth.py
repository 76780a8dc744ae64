"""Firth's estimate: the maximum of loglik + (1/2) log det(-H). It is always finite, and it is not the MLE."""

from functools import partial
from itertools import islice

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri

from logitcore.model.arrays import Array
from logitcore.model.basis import Basis
from logitcore.model.fit import Estimate
from logitcore.model.likelihood import hessian, logistic, row_terms, score
from logitcore.model.newton import Derivatives, iterates
from logitcore.model.problem import Problem


def firth(X: Array, y: Array, basis: Basis) -> Estimate | None:
    """None if the climb does not settle."""
    if not len(basis.kept):
        return None
    problem, zero = Problem.of(X, y, basis), np.zeros(len(basis.kept))
    objective = partial(_penalised, problem)
    with np.errstate(all="ignore"):
        for iterate in islice(iterates(objective, zero, objective(zero)), 500):
            if iterate.score @ iterate.step < 1e-18:
                return Estimate.at(basis, iterate.beta, problem(iterate.beta)[2])
    return None


def _penalised(problem: Problem, gamma: Array) -> Derivatives:
    """The penalty adds h (1/2 - pi) to each residual, where h is the row's leverage.

    The curvature is that of data with h/2 extra successes and failures in each row: close, and always negative.
    """
    loglik, U, H = problem(gamma)
    factor, singular = dpotrf(-H)
    if singular:
        return -np.inf, U, H
    root = dtrtri(factor)[0]
    for Z, sign in problem.parts:
        eta = Z @ gamma
        weight = row_terms(eta, sign)[2]
        leverage = weight * np.square(Z @ root).sum(axis=1)
        U += score(Z, leverage * (0.5 - logistic(eta)))
        H += hessian(Z, leverage * weight)
    return loglik + float(np.log(factor.diagonal()).sum()), U, H

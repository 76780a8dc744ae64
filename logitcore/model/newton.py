"""Newton-Raphson: beta <- beta - H^-1 U, with the step halved while the log-likelihood would fall."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from scipy.linalg.lapack import dposv

from logitcore.model.arrays import Array

Derivatives = tuple[float, Array, Array]  # log-likelihood, score, Hessian
Objective = Callable[[Array], Derivatives]

ROUNDING = 1e-13  # a relative fall this small is rounding error, not a fall
MOST_HALVINGS = 1100  # enough to shrink any float to nothing


class Iterate(NamedTuple):
    beta: Array
    loglik: float
    score: Array
    hessian: Array
    step: Array  # the full Newton step from here; NaN where H cannot be inverted
    halvings: int  # how often the step that led here was halved


def newton_step(score: Array, hessian: Array) -> Array:
    """d = -H^-1 U, by solving (-H) d = U with a Cholesky factor."""
    _, step, singular = dposv(-hessian, score)
    return score * math.nan if singular else step


def iterates(objective: Objective, beta: Array, first: Derivatives, *, halve: bool = True) -> Iterator[Iterate]:
    """Yield the start, whose derivatives are `first`, then each iterate. The caller decides when to stop."""
    loglik, score, hessian = first
    halvings = 0
    while True:
        step = newton_step(score, hessian)
        yield Iterate(beta, loglik, score, hessian, step, halvings)
        if not math.isfinite(score.dot(step)):
            return
        floor, halvings = loglik - ROUNDING * abs(loglik), 0
        loglik, score, hessian = objective(proposal := beta + step)
        while halve and not loglik >= floor and halvings < MOST_HALVINGS:
            step, halvings = step / 2, halvings + 1
            loglik, score, hessian = objective(proposal := beta + step)
        beta = proposal


def has_levelled(iterate: Iterate) -> bool:
    """Whether the gain that the next step promises, U'd / 2, is lost in the log-likelihood's rounding.

    This says that the climb is over. It does not say that there is a summit: see existence.py.
    """
    return bool(iterate.score.dot(iterate.step) <= 1e-16 * max(1.0, abs(iterate.loglik)))

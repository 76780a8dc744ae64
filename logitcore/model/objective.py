"""The shape of anything that `maximise` can climb, and the way to hold some of its directions fixed."""

from typing import NamedTuple, Protocol

from logitcore.model.arrays import Array
from logitcore.model.likelihood import Evaluation


class Derivatives(NamedTuple):
    loglik: float
    score: Array
    hessian: Array


class Objective(Protocol):
    def at(self, beta: Array, /) -> Derivatives | Evaluation: ...


class Restricted(NamedTuple):
    """The same likelihood at β = origin + N δ, as a function of δ. Only the directions in N's columns are free."""

    whole: Objective
    origin: Array
    free: Array  # N

    def beta(self, delta: Array) -> Array:
        return self.origin + self.free @ delta

    def at(self, delta: Array) -> Derivatives:
        at = self.whole.at(self.beta(delta))
        return Derivatives(at.loglik, self.free.T @ at.score, self.free.T @ at.hessian @ self.free)

"""Newton's method: β ← β − H⁻¹U, with the step halved while ℓ would fall. Every estimate comes from `maximise`."""

from collections.abc import Callable
from math import isfinite
from typing import NamedTuple

from logitcore.model.arrays import Array
from logitcore.model.numerics.rounding import LEVEL, has_fallen
from logitcore.model.numerics.solving import Solver, solve_definite
from logitcore.model.objective import Objective

MOST_STEPS = 400


class Iterate(NamedTuple):
    beta: Array
    loglik: float
    score: Array
    hessian: Array
    step: Array  # the full Newton step from here; NaN where H cannot be inverted
    gain: float  # the rise in ℓ that the step promises, U'd / 2
    halvings: int  # how often the step that led here was halved


type Path = list[Iterate]


def newton_step(score: Array, hessian: Array, solve: Solver = solve_definite) -> Array:
    """d = −H⁻¹U, found by solving (−H) d = U."""
    return solve(-hessian, score)


def iterate(likelihood: Objective, beta: Array, halvings: int = 0) -> Iterate:
    at = likelihood.at(beta)
    step = newton_step(at.score, at.hessian)
    return Iterate(beta, float(at.loglik), at.score, at.hessian, step, float(at.score.dot(step)) / 2, halvings)


def has_levelled(path: Path, tolerance: float = LEVEL) -> bool:
    """Whether the next gain is lost in ℓ's rounding. That ends a climb, but it does not prove that there is a top."""
    return path[-1].gain <= tolerance * max(1, abs(path[-1].loglik))


def maximise(
    likelihood: Objective, start: Array, *, halve: bool = True, until: Callable[[Path], bool] = has_levelled
) -> Path:
    """Every iterate from `start` on. `likelihood` is anything whose `.at(beta)` gives ℓ, U and H."""
    here = iterate(likelihood, start)
    path = [here]
    while isfinite(here.gain) and not until(path) and len(path) <= MOST_STEPS:
        step = here.step
        there = iterate(likelihood, here.beta + step)
        while halve and has_fallen(here.loglik, there.loglik):
            step = step / 2
            there = iterate(likelihood, here.beta + step, there.halvings + 1)
        here = there
        path.append(here)
    return path

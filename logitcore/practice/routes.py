"""What each step of a hand calculation can come to, by each usual route, when any term on the way may be rounded.

These are the formulas of steps.py again, but in the order in which a person works them and on ranges of values.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.goodness import log_orderings
from logitcore.model.likelihood import Likelihood
from logitcore.model.rows import logistic
from logitcore.practice.ranges import Range, Rounding

ONE = Range.at(1)
LARGEST_ETA = 600  # beyond this, e^η leaves floating point


class Desk(NamedTuple):
    """What a person has to hand for one step."""

    data: Likelihood
    lines: Mapping[str, Range]  # β, and the earlier steps
    rounded: Rounding

    def times(self, counts: Array, values: Range) -> Range:
        """A count of 0 or 1 takes no arithmetic, so nothing is rounded."""
        product = self.rounded(Range.at(counts) * values)
        return product.where(counts > 1, values.where(counts == 1, Range.at(0)))

    def exp(self, eta: Range) -> Range:
        odds = self.rounded(eta.through(lambda ends: np.exp(np.clip(ends, -LARGEST_ETA, LARGEST_ETA))))
        return odds & Range(np.array(0.0), np.array(np.inf))

    def log(self, values: Range) -> Range:
        return self.rounded(Range(np.log(np.maximum(values.low, 0)), np.log(values.high)))


def _eta(desk: Desk) -> list[Range]:
    return [desk.rounded(Range.at(desk.data.X) * desk.lines["beta"]).sum(axis=1)]


def _pi(desk: Desk) -> list[Range]:
    eta, rounded = desk.lines["eta"], desk.rounded
    odds = desk.exp(eta)
    # The odds are both above and below the line, so the plain quotient of ranges is too wide unless they are narrow.
    share = odds.through(lambda ends: logistic(np.log(ends))) * ONE.widened(1.1 * rounded.relative)
    return [(odds * rounded(ONE + odds).reciprocal()) & share, rounded(ONE + desk.exp(-eta)).reciprocal()]


def _residual(desk: Desk) -> list[Range]:
    return [Range.at(desk.data.y) - desk.times(desk.data.trials, desk.lines["pi"])]


def _weight(desk: Desk) -> list[Range]:
    n, pi = desk.data.trials, desk.lines["pi"]
    rest = desk.rounded(ONE - pi)
    variance = desk.rounded(pi * rest).where(n > 1, pi * rest)
    return [Range.at(n) * variance, desk.times(n, pi) * rest]


def _loglik(desk: Desk) -> list[Range]:
    (_, y, n), eta, pi, rounded = desk.data, desk.lines["eta"], desk.lines["pi"], desk.rounded
    from_pi = desk.times(y, desk.log(pi)) + desk.times(n - y, desk.log(rounded(ONE - pi)))
    from_eta = desk.times(y, eta) - desk.times(n, desk.log(rounded(ONE + desk.exp(eta))))
    # The margin is for one who multiplies the factors, rounds their product, and takes a single logarithm.
    totals = [rounded(from_pi).sum().widened(rounded.relative), rounded(from_eta).sum()]
    if (n == 1).all():
        return totals
    constant = rounded(rounded(Range.at(log_orderings(y, n))).sum())
    return [*totals, *(rounded(total) + constant for total in totals)]


def _score(desk: Desk) -> list[Range]:
    return [desk.rounded(Range.at(desk.data.X) * desk.lines["residual"][:, None]).sum()]


def score_without_residuals(desk: Desk) -> Range:
    """The observed totals less the expected ones."""
    X, y, n = desk.data
    expected = desk.rounded(Range.at(X) * desk.times(n, desk.lines["pi"])[:, None]).sum()
    return desk.rounded(Range.at(y @ X)) - desk.rounded(expected)


def _hessian(desk: Desk) -> list[Range]:
    weight, rounded = desk.lines["weight"][:, None, None], desk.rounded
    left, right = desk.data.X[:, :, None], desk.data.X[:, None, :]
    squares_first = weight * rounded(Range.at(left * right))
    one_at_a_time = rounded(weight * Range.at(left)) * Range.at(right)
    return [_symmetric(-rounded(terms).sum()) for terms in (squares_first, one_at_a_time)]


def _symmetric(matrix: Range) -> Range:
    return matrix | matrix.through(np.transpose)


def _update(desk: Desk) -> list[Range]:
    score, hessian, rounded = desk.lines["score"], _symmetric(desk.lines["hessian"]), desk.rounded
    step = None
    if np.isfinite([hessian.middle, hessian.radius]).all() and np.linalg.det(hessian.middle):
        step = (_solve_two if len(score.low) == 2 else _solve_any)(-hessian, score, rounded)
    if step is None:  # as far as its digits say, H may have no inverse
        return [desk.lines["beta"].widened(np.inf)]
    inverse, size = np.linalg.inv(hessian.middle), np.abs(score.middle) + score.radius
    from_the_inverse = (rounded.error(inverse) * size + rounded.error(inverse * size)).sum(axis=1)
    from_substituting = _substitution(hessian.middle) @ rounded.error(step.middle)
    return [desk.lines["beta"] + rounded(step.widened(np.maximum(from_the_inverse, from_substituting)))]


def _substitution(matrix: Array) -> Array:
    """How far each unknown moves for a unit error in each later one, when they are found from the last to the first."""
    moves = np.zeros_like(matrix)
    for k in range(1, len(matrix)):
        moves[:k, k] = np.abs(np.linalg.lstsq(matrix[:k, :k], matrix[:k, k])[0])
    return moves


def _solve_two(matrix: Range, right: Range, rounded: Rounding) -> Range | None:
    """By the determinant."""
    determinant = rounded(rounded(matrix[0, 0] * matrix[1, 1]) - rounded(matrix[0, 1] * matrix[1, 0]))
    if determinant.meets(Range.at(0)):
        return None
    own, other = [0, 1], [1, 0]
    tops = rounded(matrix[other, other] * right) - rounded(matrix[own, other] * right[other])
    return rounded(tops) * rounded(determinant.reciprocal())


def _solve_any(matrix: Range, right: Range, rounded: Rounding) -> Range | None:
    """By the bound of Bauer and Skeel. Rounding in each round of elimination acts as a change in the equations."""
    rounds = len(right.low) - 1
    matrix, right = (own.widened(rounds * rounded.error(own.middle)) for own in (matrix, right))
    inverse = np.linalg.inv(matrix.middle)
    growth = np.abs(inverse) @ matrix.radius
    if not np.isfinite(growth).all() or np.abs(np.linalg.eigvals(growth)).max() >= 1:
        return None
    solution = inverse @ right.middle
    first_order = np.abs(inverse) @ right.radius + growth @ np.abs(solution)
    return Range.at(solution).widened(np.linalg.solve(np.eye(len(growth)) - growth, first_order))


class Routes(NamedTuple):
    inputs: tuple[str, ...]  # the steps that it is worked from
    ranges: Callable[[Desk], list[Range]]


ROUTES = {
    "eta": Routes((), _eta),
    "pi": Routes(("eta",), _pi),
    "residual": Routes(("pi",), _residual),
    "weight": Routes(("pi",), _weight),
    "loglik": Routes(("pi",), _loglik),
    "score": Routes(("residual",), _score),
    "hessian": Routes(("weight",), _hessian),
    "update": Routes(("score", "hessian"), _update),
}

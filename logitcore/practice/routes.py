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
from logitcore.practice.ranges import NO_ROUNDING, Range, Rounding

ONE = Range.at(1)
PIECES = 16
SMALL_RECIPROCAL = 0.01  # nobody rounds a smaller one by decimal places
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
    n, pi = desk.data.trials, desk.lines["pi"].pieces(PIECES)
    rest = desk.rounded(ONE - pi)
    variance = desk.rounded(pi * rest).where(n > 1, pi * rest)
    return [(Range.at(n) * variance).joined(), (desk.times(n, pi) * rest).joined()]


def _loglik(desk: Desk) -> list[Range]:
    (_, y, n), rounded = desk.data, desk.rounded
    eta, pi = desk.lines["eta"].pieces(PIECES), desk.lines["pi"].pieces(PIECES)
    from_pi = desk.times(y, desk.log(pi)) + desk.times(n - y, desk.log(rounded(ONE - pi)))
    from_eta = desk.times(y, eta) - desk.times(n, desk.log(rounded(ONE + desk.exp(eta))))
    # The margin is for one who multiplies the factors, rounds their product, and takes a single logarithm.
    totals = [rounded(from_pi.joined()).sum().widened(rounded.relative), rounded(from_eta.joined()).sum()]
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
    score, matrix, rounded = desk.lines["score"], -_symmetric(desk.lines["hessian"]), desk.rounded
    steps = []
    if np.isfinite([matrix.middle, matrix.radius]).all() and np.linalg.det(matrix.middle):
        steps = (_solve_two if len(score.low) == 2 else _solve_any)(matrix, score, rounded)
    if not steps:  # as far as its digits say, H may have no inverse
        return [desk.lines["beta"].widened(np.inf)]
    return [desk.lines["beta"] + rounded(step) for step in steps]


def _substitution(matrix: Array) -> Array:
    """How far each unknown moves for a unit error in each later one, when they are found from the last to the first."""
    moves = np.zeros_like(matrix)
    for k in range(1, len(matrix)):
        moves[:k, k] = np.abs(np.linalg.lstsq(matrix[:k, :k], matrix[:k, k])[0])
    return moves


def _solve_two(matrix: Range, right: Range, rounded: Rounding) -> list[Range]:
    """By the determinant, by the inverse, and by eliminating either unknown."""
    # A row for each choice of pieces, and a column for each unknown: it has `a` and `u`, and the other `d` and `v`.
    first, between, last = np.indices((4, 4, 4)).reshape(3, -1, 1)
    cut, own, other = matrix.pieces(4), [0, 1], [1, 0]
    a = cut[np.hstack([first, last]), own, own]
    b, d, u, v = cut[between, 0, 1], a[:, other], right, right[other]
    determinant = rounded(rounded(a * d) - rounded(b * b))
    factor = rounded(b * d.reciprocal())
    pivot = rounded(a - rounded(factor * b))
    if any(divisor.meets(Range.at(0)).any() for divisor in (determinant, d, pivot)):
        return []
    scale = determinant.reciprocal()
    is_small = np.abs(scale.middle) < SMALL_RECIPROCAL
    scale = rounded._replace(places=np.where(is_small, NO_ROUNDING.places, rounded.places))(scale)
    by_determinant = rounded(rounded(d * u) - rounded(b * v)) * scale
    by_inverse = rounded(rounded(d * scale) * u) - rounded(rounded(b * scale) * v)
    found_first = rounded(rounded(u - rounded(factor * v)) * pivot.reciprocal())
    found_second = rounded(u - rounded(b * found_first[:, other])) * a.reciprocal()
    return [step.joined() for step in (by_determinant, by_inverse, found_first, found_second)]


def _solve_any(matrix: Range, right: Range, rounded: Rounding) -> list[Range]:
    """By the inverse, and by elimination, where the rounding in each round acts as a change in the equations."""
    rounds, pivots = np.arange(len(right.low)), np.abs(np.diag(matrix.middle))
    from_factors = (1 - np.eye(len(pivots))) * rounded.error(matrix.middle / pivots) * pivots
    changed = matrix.widened(np.minimum.outer(rounds, rounds) * rounded.error(matrix.middle) + from_factors)
    solved = _solutions(matrix, right)
    eliminated = _solutions(changed, right.widened(rounds * rounded.error(right.middle)))
    if solved is None or eliminated is None:
        return []
    inverse, size = np.linalg.inv(matrix.middle), np.abs(right.middle) + right.radius
    return [
        solved.widened((rounded.error(inverse) * size + rounded.error(inverse * size)).sum(axis=1)),
        eliminated.widened(_substitution(matrix.middle) @ rounded.error(eliminated.middle)),
    ]


def _solutions(matrix: Range, right: Range) -> Range | None:
    """By the bound of Bauer and Skeel."""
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

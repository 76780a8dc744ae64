"""The log-likelihood over two coefficients with the others held, for drawing."""

from typing import NamedTuple

import numpy as np
from contourpy import LineType, contour_generator

from logitcore.lessons.point import Point
from logitcore.lessons.thinning import thin
from logitcore.model.arrays import Array
from logitcore.model.likelihood import Likelihood, hessian, score
from logitcore.model.newton import has_levelled, maximise
from logitcore.model.numerics.blocks import in_blocks
from logitcore.model.objective import Restricted
from logitcore.model.rows import log_probabilities, row_loglik

MOST_ROWS = 1000
GRID = 45
CROWDING = 4.5  # how much the grid's points crowd towards the ridge
OVERHANG = 0.02  # of the box, by which the grid goes beyond it
LEAST_WEIGHT = 1e-12  # so that there is a ridge to follow even where every weight has underflowed


class Surface(NamedTuple):
    first: Array  # three grids of the same shape
    second: Array
    loglik: Array
    sampled: bool

    def contour(self, level: float) -> Array:
        """A closed outline of the part of the grid that is above `level`.

        ℓ is concave, so that part is convex. Taking the hull removes dents that come only from the grid's coarseness.
        """
        lines = contour_generator(self.first, self.second, self.loglik, line_type=LineType.Separate).lines(level)
        edge = self.loglik >= level
        edge[1:-1, 1:-1] = False
        points = sorted(np.vstack([*lines, np.column_stack([self.first[edge], self.second[edge]])]).tolist())
        return np.array([*_left_turns(points), *_left_turns(points[::-1])])


def _left_turns(points: list[list[float]]) -> list[list[float]]:
    """One side of the convex hull of points that are in order."""
    kept: list[list[float]] = []
    for x, y in points:
        while len(kept) > 1:
            (x0, y0), (x1, y1) = kept[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            kept.pop()
        kept.append([x, y])
    return kept


def towards(point: Point, best: Point, pair: list[int]) -> Array:
    """The β whose η is nearest to that of `best`, among those that differ from `point` only in `pair`."""
    X = point.data.X
    beta = point.beta.copy()
    beta[pair] = best.beta[pair]
    columns, lengths = _unit_columns(X, pair)
    beta[pair] += np.linalg.lstsq(columns, X @ (best.beta - beta))[0] / lengths
    return beta


def slice_top(point: Point, best: Point, pair: list[int]) -> Point | None:
    """The maximum over `pair`, with the others held at `point`. It is `best` itself if they are held there.

    None where the slice has a ridge for a top, or the climb fails.
    """
    if np.array_equal(np.delete(point.beta, pair), np.delete(best.beta, pair)):
        return best
    X, y, n = point.data
    columns, lengths = _unit_columns(X, pair)
    if np.linalg.matrix_rank(columns) < len(pair):
        return None
    beta = towards(point, best, pair)
    Q, R = np.linalg.qr(columns)
    # The start's η goes in as a last column, whose coefficient is held at 1.
    unit = np.eye(len(pair) + 1)
    plane = Restricted(in_blocks(Likelihood(np.column_stack([Q, X @ beta]), y, n)), unit[-1], unit[:, :-1])
    with np.errstate(over="ignore", invalid="ignore"):
        path = maximise(plane, np.zeros(len(pair)))
    if not has_levelled(path):
        return None
    beta[pair] += np.linalg.solve(R, path[-1].beta) / lengths
    return Point(point.data, beta, full_rank=point.full_rank)


def _unit_columns(X: Array, pair: list[int]) -> tuple[Array, Array]:
    """The columns scaled to length 1, and what each was divided by."""
    lengths = np.linalg.norm(X[:, pair], axis=0)
    lengths[lengths == 0] = 1
    return X[:, pair] / lengths, lengths


def surface(point: Point, pair: list[int], centre: Array, box: Array) -> Surface:
    """The coefficients of the two columns in `pair` are `centre` at the point.

    `box` has the least and greatest value of each coefficient in its rows.
    """
    columns, at, trials = point.data.X[:, pair], point.at, point.data.trials
    rows, counts, sampled = thin(np.column_stack([columns, at.eta, point.data.y / trials]), trials, MOST_ROWS)
    n = counts * (trials.sum() / counts.sum())
    first_x, second_x, eta, share = rows.T

    box = box + np.outer(OVERHANG * np.ptp(box, axis=1), [-1, 1])
    # The grid follows the ridge and is densest on it, or correlated coefficients would slip between its points.
    H = hessian(columns, at.weight + LEAST_WEIGHT)
    slope = -H[0, 1] / H[1, 1] if H[1, 1] else 0.0
    across = np.linspace(box[0, 0], box[0, 1], GRID) - centre[0]
    ridge = np.clip(slope * across, *(box[1] - centre[1]))
    spacing = np.sinh(np.linspace(-CROWDING, CROWDING, GRID)) / np.sinh(CROWDING)
    first, second = np.broadcast_arrays(across[:, None], ridge[:, None] + spacing * np.ptp(box[1]))
    heights = np.empty(first.shape)
    for k in range(GRID):
        moved = eta + across[k] * first_x + second[k, :, None] * second_x
        heights[k] = row_loglik(share * n, n, *log_probabilities(moved)).sum(axis=1)
    if sampled:  # tilt the sample's surface so that its height and slope at the centre are those of all rows
        own = Likelihood(rows[:, :2], share * n, n).at_eta(eta)
        tilt = score(columns, at.residual) - own.score
        heights += at.loglik - own.loglik + tilt[0] * first + tilt[1] * second
    return Surface(first + centre[0], second + centre[1], heights, sampled)

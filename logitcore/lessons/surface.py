"""The log-likelihood over two coefficients with the others held, for drawing."""

from typing import NamedTuple

import numpy as np

from logitcore.lessons.point import Point
from logitcore.lessons.thinning import thin
from logitcore.model.arrays import Array
from logitcore.model.likelihood import Likelihood, hessian, score
from logitcore.model.rows import log_probabilities, row_loglik

MOST_ROWS = 1000
GRID = 45
CROWDING = 4.5  # how much the grid's points crowd towards the ridge
LEAST_WEIGHT = 1e-12  # so that there is a ridge to follow even where every weight has underflowed


class Surface(NamedTuple):
    first: Array  # three grids of the same shape
    second: Array
    loglik: Array
    sampled: bool


def surface(point: Point, pair: list[int], centre: Array, box: Array) -> Surface:
    """The coefficients of the two columns in `pair` are `centre` at the point.

    `box` has the least and greatest value of each coefficient in its rows.
    """
    columns, at, trials = point.data.X[:, pair], point.at, point.data.trials
    rows, counts, sampled = thin(np.column_stack([columns, at.eta, point.data.y / trials]), trials, MOST_ROWS)
    n = counts * (trials.sum() / counts.sum())
    first_x, second_x, eta, share = rows.T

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

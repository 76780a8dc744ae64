"""A well-conditioned basis for the columns of X.

Newton's iterates do not depend on the basis, so the work is done on Z = X T, with coefficients gamma, and
reported as beta = T gamma. That is what makes timestamps, tiny units and raw polynomials safe.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import solve_triangular

from logitcore.interruption import with_checkpoints
from logitcore.model.arrays import Array
from logitcore.model.likelihood import Likelihood
from logitcore.model.numerics.blocks import score_work, spans
from logitcore.model.numerics.threads import each

WELL_CONDITIONED = 1e6  # of Z'Z with a unit diagonal; costs at most six of sixteen digits
WIDE = 24  # columns, from which changing the order of storage costs more than it saves
MEDIAN_ROWS = 64  # how many rows a column's typical value is taken from


class Basis(NamedTuple):
    """Z = (X - centre) R, where R drops, rescales and mixes columns; no R means that centring was enough."""

    centre: Array
    constant: int | None  # the column that absorbs the centring
    to_beta: Array  # T, p by rank: beta = T gamma
    from_beta: Array  # S, rank by p: X = Z S
    kept: Array  # the columns that earlier ones do not span
    null: Array  # p by (p - rank): one direction with X a = 0 for each of the others
    rotation: Array | None = None
    mixed: bool = False  # whether R mixes columns, which blurs exact zeros

    @property
    def aliased(self) -> list[int]:
        return others(self.kept, len(self.centre))

    def apply(self, X: Array) -> Array:
        """Rows of X as rows of Z. A narrow Z is stored column by column, which `hessian` runs much faster on."""
        by_rows = X.shape[1] >= WIDE and X.flags.c_contiguous
        Z = np.empty((len(X), len(self.kept)), order="C" if by_rows else "F")

        def fill(span: slice) -> None:
            if self.rotation is None:
                np.subtract(X[span], self.centre, out=Z[span], order="C" if by_rows else "F")
            else:
                Z[span] = (X[span] - self.centre) @ self.rotation

        each(fill, spans(X), score_work(X))
        return Z

    def likelihood(self, data: Likelihood) -> Likelihood:
        """The same likelihood, as a function of gamma."""
        return Likelihood(self.apply(data.X), data.y, data.trials)

    def turned(self, root: Array) -> Basis:
        """The basis whose columns are Z times a triangle. With the inverse root of -H, the Hessian becomes -I."""
        rotation = root if self.rotation is None else self.rotation @ root
        from_beta = solve_triangular(root, self.from_beta)
        return self._replace(to_beta=self.to_beta @ root, from_beta=from_beta, rotation=rotation, mixed=True)

    def factor(self, X: Array, weight: Array, response: Array | None = None) -> Array:
        """R in the QR factorisation of sqrt(W) Z, with `response` as a last column. Z is never held whole."""
        extra = np.empty((len(X), 0)) if response is None else response[:, None]
        R: Any = np.zeros((len(self.kept) + extra.shape[1],) * 2)
        for span in with_checkpoints(spans(X)):
            rows = np.hstack([self.apply(X[span]), extra[span]]) * np.sqrt(weight[span])[:, None]
            R = np.linalg.qr(np.vstack([R, rows]), mode="r")
        return np.asarray(R)

    def reduced(self, beta: Array) -> Array:
        """Coefficients with the same fit, but 0 for each column that earlier ones span."""
        return beta - self.null @ beta[self.aliased]


def centred_basis(X: Array) -> Basis:
    """Subtract a typical value from each column, if a constant column can absorb the shift.

    The median of a few rows is cheap, ignores outliers and keeps whole numbers whole.
    """
    p = X.shape[1]
    sample = np.sort(X[:: 1 + len(X) // MEDIAN_ROWS], axis=0)
    constant = _constant_column(X, sample[0].tolist(), sample[-1].tolist())
    to_beta = np.eye(p)
    from_beta = to_beta.copy()
    if constant is None:
        centre = np.zeros(p)
    else:
        centre = sample[len(sample) // 2]
        centre[constant] = 0
        shift = centre / X[0, constant]
        to_beta[constant] -= shift
        from_beta[constant] += shift
    return Basis(centre, constant, to_beta, from_beta, np.arange(p), np.empty((p, 0)))


def _constant_column(X: Array, lows: list[float], highs: list[float]) -> int | None:
    for j, low in enumerate(lows):
        if low == highs[j] != 0 and not np.count_nonzero(X[:, j] != low):
            return j
    return None


def others(kept: Array, p: int) -> list[int]:
    """The columns, out of p, that are not kept."""
    return [] if len(kept) == p else sorted(set(range(p)).difference(kept.tolist()))

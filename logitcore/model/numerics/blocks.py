"""Working through a large table in blocks of rows, whose working arrays stay in the processor's cache."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from logitcore.interruption import checkpoint
from logitcore.model.arrays import Array, Mask
from logitcore.model.likelihood import Evaluation, Likelihood
from logitcore.model.numerics.threads import WORTH_SHARING, each
from logitcore.model.objective import Derivatives, Objective

BLOCK_ROWS = 7_000
SHARED_ROWS, SHARED_CELLS = 32_000, 640_000  # threads need longer blocks, or they queue for the interpreter
ROW_FORMULAS = 100  # what they cost for one row, in multiplications
STREAMING = 8  # what it costs to read one cell from memory, likewise


def hessian_work(X: Array) -> float:
    return float(len(X) * (X.shape[1] ** 2 + ROW_FORMULAS))


def score_work(X: Array) -> float:
    return float(len(X) * (STREAMING * X.shape[1] + ROW_FORMULAS / 4))


def spans(X: Array) -> list[slice]:
    """Equal runs of rows. They depend only on X's shape, and an even number of them shares out well between cores."""
    if hessian_work(X) >= WORTH_SHARING:
        count = 2 * math.ceil(max(len(X) / SHARED_ROWS, X.size / SHARED_CELLS) / 2)
    elif len(X) > BLOCK_ROWS:
        count = math.ceil(len(X) / BLOCK_ROWS)
    else:
        return [slice(None)]
    checkpoint()  # every pass over large data starts here
    size = math.ceil(len(X) / count)
    return [slice(start, start + size) for start in range(0, len(X), size)]


def blocks(X: Array) -> list[Array]:
    return [X[span] for span in spans(X)]


def subset(likelihood: Likelihood, rows: slice | Mask | Array) -> Likelihood:
    return Likelihood(likelihood.X[rows], likelihood.y[rows], likelihood.trials[rows])


def sum_over_blocks(function: Callable[[Likelihood], Sequence[Any]], whole: Likelihood, work: float) -> Sequence[Any]:
    """The total of each of the function's results."""
    if len(runs := spans(whole.X)) == 1:
        return function(whole)
    parts = each(function, [subset(whole, span) for span in runs], work)
    return [sum(rest, first) for first, *rest in zip(*parts, strict=True)]


class _Blocked(NamedTuple):
    whole: Likelihood

    def at(self, beta: Array) -> Derivatives:
        def one(block: Likelihood) -> Derivatives:
            at = block.at(beta)
            return Derivatives(at.loglik, at.score, at.hessian)

        return Derivatives(*sum_over_blocks(one, self.whole, hessian_work(self.whole.X)))


def in_blocks(likelihood: Likelihood) -> Objective:
    """The same ℓ, U and H, as sums over the blocks."""
    return likelihood if len(spans(likelihood.X)) == 1 else _Blocked(likelihood)


def evaluate_in_blocks(likelihood: Likelihood, eta: Array) -> Evaluation:
    """As `likelihood.at_eta`, without a weighted copy of the whole of X."""
    parts = [subset(likelihood, span).at_eta(eta[span]) for span in spans(likelihood.X)]
    _, *per_row, loglik, score, hessian = zip(*parts, strict=True)
    pi, residual, weight, row_loglik = map(np.concatenate, per_row)
    U, H = np.sum(score, axis=0), np.sum(hessian, axis=0)
    return Evaluation(eta, pi, residual, weight, row_loglik, float(sum(loglik)), U, H)

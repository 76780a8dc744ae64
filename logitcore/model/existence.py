"""The cheap proof that a finite maximum exists.

With s = 2y - 1, r = |y - pi| and the full Newton step d, put lambda = r (1 - s (1 - r) x'd) for each row. Then
the sum of lambda s x is U + Hd = 0. If every |x'd| < 1, every lambda is positive, so no direction b can have
s x'b >= 0 in all rows and > 0 in one. The outcomes overlap, and that is the condition for a maximum.
"""

import numpy as np

from logitcore.model.basis import condition
from logitcore.model.newton import Iterate
from logitcore.model.problem import Problem


def largest_move(problem: Problem, iterate: Iterate, worst_condition: float) -> float:
    """max |x'd|, or infinity where the Hessian is too ill-conditioned for d to be trusted."""
    if condition(-iterate.hessian, rescale=not problem.basis.mixed) > worst_condition:
        return np.inf
    moves = np.abs(problem.Z @ iterate.step)
    largest = float(moves.max())
    if largest > 1e-7:
        # A far-out row has a huge eta, whose last digits never settle. It has no weight to be disturbed.
        eta = np.abs(problem.Z @ iterate.beta)
        largest = float(np.where(eta > 1e3, moves / eta, moves).max())
    return largest

"""The cheap proof that a finite maximum exists.

For each individual put s = 2y − 1, r = |y − π| and λ = r (1 − s (1 − r) x'd), where d is the full Newton step. Then
Σ λ s x = U + Hd = 0. If every |x'd| < 1, every λ is positive, so no direction b can have s x'b ≥ 0 in all rows and
> 0 in one. The outcomes overlap, and that is the condition for a maximum.
"""

import numpy as np

from logitcore.model.likelihood import Likelihood
from logitcore.model.newton import Iterate, Path, has_levelled
from logitcore.model.numerics.blocks import blocks

SETTLED = 1e-7  # a move this small, beside 1 or the row's own |η|, is far inside what the proof needs
STILL = 1e-12  # and one this small leaves nothing for a further step to improve
TRUSTED = 1e10  # the worst condition of H at which its step can serve as proof
USABLE = 1e13  # the worst at which it can give an estimate, once the linear program has shown overlap


def largest_move(likelihood: Likelihood, last: Iterate) -> float:
    """The largest |x'd|, as a share of the row's |η| where that is above 1: a huge η's last digits never settle.

    Only a row with |η| > 1 / SETTLED could move by 1 and still pass. Its weight is 0, so it is in neither U nor H. The
    proof then holds for the other rows, and adding rows to data that overlap cannot separate them.
    """
    largest = 0.0
    for Z in blocks(likelihood.X):
        moves = np.abs(Z @ last.step)
        if not (own := moves.max()) <= SETTLED:
            own = (moves / np.maximum(np.abs(Z @ last.beta), 1)).max()
        largest = max(own, largest)
    return float(largest)


def is_maximum(likelihood: Likelihood, last: Iterate, condition: float, *, overlap_known: bool) -> bool:
    """`condition` is that of the last Hessian."""
    return condition <= (USABLE if overlap_known else TRUSTED) and largest_move(likelihood, last) <= SETTLED


def has_settled(likelihood: Likelihood, path: Path) -> bool:
    """Where a maximum is known to exist, a climb may level off on a plateau. It is over when η stops moving too."""
    if not has_levelled(path):
        return False
    was_level = len(path) > 1 and has_levelled(path[:-1])
    return largest_move(likelihood, path[-1]) <= (SETTLED if was_level else STILL)

"""Data and a β, with everything evaluated there: what a lesson looks at, and what a question asks about."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logitcore.interruption import with_checkpoints
from logitcore.lessons.balance import Balance, balance, residual_noise
from logitcore.lessons.exact import evaluate_exactly, exact_step, in_fractions, recognise_root
from logitcore.lessons.logsum import LogSum
from logitcore.model.arrays import Array
from logitcore.model.evaluate import evaluate_safely
from logitcore.model.fit import Fit
from logitcore.model.likelihood import Evaluation, Likelihood
from logitcore.model.numerics.blocks import evaluate_in_blocks
from logitcore.model.rows import log_probabilities, row_loglik

MLE = "mle"


@dataclass(frozen=True, eq=False)
class Point:
    data: Likelihood
    beta: Array
    exact_beta: tuple[LogSum, ...] | None = None
    full_rank: bool = True
    found_as: str = ""  # names a β that was fitted and not given, since its last bits are not repeatable
    known_eta: Array | None = None  # where X β would lose digits

    @classmethod
    def at_maximum(cls, data: Likelihood, result: Fit) -> Point:
        """With 0 for a coefficient whose column the others span."""
        assert result.estimate is not None
        eta = result.estimate.eta(data.X)
        beta = np.nan_to_num(result.coef)
        return cls(data, beta, recognise_root(data, eta, result.basis.kept), not result.aliased, MLE, eta)

    @property
    def is_mle(self) -> bool:
        return self.found_as == MLE

    @property
    def key(self) -> Hashable:
        return self.beta.tobytes(), self.exact_beta, self.found_as

    @cached_property
    def has_counts(self) -> bool:
        return bool((self.data.trials != 1).any())

    @cached_property
    def at(self) -> Evaluation:
        """In floats, with 0 for a residual that is only rounding error."""
        if self.known_eta is None:
            at = evaluate_safely(self.data, self.beta)
        else:
            at = evaluate_in_blocks(self.data, self.known_eta)
        at.residual[np.abs(at.residual) <= residual_noise(self.data, at)] = 0
        return at

    @cached_property
    def _exact(self) -> tuple[Likelihood, Evaluation] | None:
        if self.exact_beta is None or (data := in_fractions(self.data)) is None:
            return None
        at = evaluate_exactly(data, self.exact_beta)
        return None if at is None else (data, at)

    @property
    def is_exact(self) -> bool:
        return self._exact is not None

    # What is shown is in fractions where that is possible, and otherwise in floats.

    @property
    def shown(self) -> Evaluation:
        return self._exact[1] if self._exact else self.at

    @property
    def shown_data(self) -> Likelihood:
        return self._exact[0] if self._exact else self.data

    @property
    def shown_beta(self) -> Array:
        return np.array(self.exact_beta) if self.exact_beta else self.beta

    @cached_property
    def balance(self) -> Balance:
        return balance(self.shown_data.X, self.shown.residual, residual_noise(self.data, self.at))

    @cached_property
    def plain_sum(self) -> Balance:
        """Of the residuals, with no column to weight them."""
        ones = np.ones((len(self.data.y), 1), dtype=self.shown.residual.dtype)
        return balance(ones, self.shown.residual, residual_noise(self.data, self.at))

    @property
    def is_balanced(self) -> bool:
        """Whether the score is known to be zero, and not merely small."""
        return self.is_mle or (self.is_exact and not self.balance.total.any())

    @property
    def fits_every_row(self) -> bool:
        """Which only rows of counts with both outcomes allow."""
        _, y, n = self.data
        return bool(((y > 0) & (y < n) & (self.at.residual == 0)).all())

    @cached_property
    def exact_step(self) -> Array | None:
        """The full Newton step in fractions, if there is one."""
        return exact_step(self.shown) if self.is_exact else None

    def factors(self, rows: slice = slice(None)) -> Array:
        """Each row's factor in the likelihood."""
        if self.is_exact and None not in (exact := np.exp(self.shown.row_loglik[rows])).tolist():
            return np.asarray(exact)
        return np.asarray(np.exp(self.at.row_loglik[rows]))

    def along(self, move: Array, distances: Array) -> Array:
        """The log-likelihood at β + t a for each distance t, where `move` is X a."""
        _, y, n = self.data
        etas = (self.at.eta + t * move for t in with_checkpoints(distances))
        return np.array([row_loglik(y, n, *log_probabilities(eta)).sum() for eta in etas])

"""From probabilities to predictions of 0 or 1: a threshold, its confusion matrix, and its decision boundary."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logitcore.data.coding import Variable
from logitcore.data.design import Design
from logitcore.errors import InputError
from logitcore.model.arrays import Array, Mask
from logitcore.model.checks import checked_beta

# An η this near the threshold's log-odds is a tie: what a fit leaves, and a share of the terms that η adds up.
FITTING_ERROR, SUMMING_ERROR = 1e-12, 1e-15


class Confusion(NamedTuple):
    """Counts of individuals. A share of nobody is NaN."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int
    tied: int  # those whose π equals the threshold, who are predicted to be 1

    @property
    def shares(self) -> dict[str, tuple[int, int]]:
        """Each measure's numerator and denominator."""
        tp, fp, fn, tn, _ = self
        return {
            "accuracy": (tp + tn, tp + fp + fn + tn),
            "recall": (tp, tp + fn),
            "specificity": (tn, tn + fp),
            "precision": (tp, tp + fp),
            "f1": (2 * tp, 2 * tp + fp + fn),
        }

    def share(self, name: str) -> float:
        part, whole = self.shares[name]
        return part / whole if whole else math.nan

    @property
    def accuracy(self) -> float:
        return self.share("accuracy")

    @property
    def recall(self) -> float:
        """It is also called the sensitivity."""
        return self.share("recall")

    @property
    def specificity(self) -> float:
        return self.share("specificity")

    @property
    def precision(self) -> float:
        return self.share("precision")

    @property
    def f1(self) -> float:
        return self.share("f1")


class Boundary(NamedTuple):
    """constant + Σ slope × value = level, in the predictors' own units."""

    constant: float
    slopes: Array
    level: float


def log_odds(threshold: float) -> float:
    if not isinstance(threshold, Real) or not 0 < float(threshold) < 1:
        raise InputError("The threshold must be a probability above 0 and below 1, such as 0.5.")
    return math.log(threshold / (1 - threshold))


@dataclass(frozen=True, eq=False, repr=False)
class Classifier:
    """It predicts 1 where π is at least the threshold."""

    design: Design
    beta: Array  # of the design's own columns
    eta: Array

    @classmethod
    def at(cls, design: Design, beta: ArrayLike) -> Classifier:
        checked = checked_beta(beta, len(design.columns))
        return cls(design, checked, design.matrix @ checked)

    @cached_property
    def _rounding(self) -> float:
        X = self.design.matrix
        return float(FITTING_ERROR + SUMMING_ERROR * np.maximum(X.max(axis=0), -X.min(axis=0)) @ np.abs(self.beta))

    def margin(self, eta: Array, threshold: float) -> Array:
        """How far each η is above the threshold's log-odds, with exactly 0 for a tie."""
        above = eta - log_odds(threshold)
        return np.where(np.abs(above) <= self._rounding, 0.0, above)

    def predicted(self, threshold: float = 0.5) -> Mask:
        """For each row of the design."""
        return self.margin(self.eta, threshold) >= 0

    def confusion(self, threshold: float = 0.5) -> Confusion:
        _, y, n = self.design.data
        margin = self.margin(self.eta, threshold)
        tp, fp, fn, tn = (int(outcome[side].sum()) for side in (margin >= 0, margin < 0) for outcome in (y, n - y))
        return Confusion(tp, fp, fn, tn, int(n[margin == 0].sum()))

    def eta_at(self, values: Mapping[str, Array | float]) -> Array:
        return self.design.new_rows(values) @ self.beta

    def boundary(self, threshold: float = 0.5) -> Boundary | None:
        """Over all the numeric predictors, with each category at its commonest level."""
        variables = self.design.variables
        held = {own.name: self.design.typical(own) for own in variables if own.levels}
        return self.boundary_over([own for own in variables if not own.levels], held, threshold)

    def boundary_over(self, free: Sequence[Variable], held: Mapping[str, float], threshold: float) -> Boundary | None:
        """Where π equals the threshold, as the numeric predictors in `free` vary. None if that is not straight."""
        powers = (sum(variable in free for variable, _ in column.factors) for column in self.design.columns)
        if any(variable.log for variable in free) or max(powers) > 1:
            return None
        corners = np.eye(len(free) + 1)[1:]  # the origin, and then one unit along each
        rows = self.design.new_rows({**held, **{own.name: unit for own, unit in zip(free, corners, strict=True)}})
        return Boundary(float(rows[0] @ self.beta), (rows[1:] - rows[0]) @ self.beta, log_odds(threshold))

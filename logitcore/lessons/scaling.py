"""Standardised features: each column less its mean, over its standard deviation. The model stays the same."""

from typing import NamedTuple

import numpy as np

from logitcore.model.arrays import Array


class Scaling(NamedTuple):
    centre: Array  # all 0 unless there is an intercept, in column 0, to absorb it
    scale: Array

    @classmethod
    def none(cls, width: int) -> Scaling:
        return cls(np.zeros(width), np.ones(width))

    @classmethod
    def standard(cls, X: Array, trials: Array, has_intercept: bool) -> Scaling:
        """As scikit-learn's StandardScaler, over individuals: the variance divides by n, and a constant has scale 1."""
        centre, scale = cls.none(X.shape[1])
        share = trials / trials.sum()
        for j in range(int(has_intercept), X.shape[1]):
            shifted = X[:, j] - X[0, j]  # so that a constant is exactly 0
            mean = share @ shifted
            scale[j] = np.sqrt(share @ np.square(shifted - mean)) or 1.0
            centre[j] = X[0, j] + mean if has_intercept else 0.0
        return cls(centre, scale)

    def apply(self, X: Array) -> Array:
        scaled = X - self.centre
        scaled /= self.scale
        return scaled

    def from_raw(self, beta: Array) -> Array:
        """The coefficients of the scaled columns that give the same fit."""
        coef = beta * self.scale
        coef[0] += self.centre @ beta
        return coef

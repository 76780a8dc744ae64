"""Measures of fit, as R gives them for each form of data."""

from typing import NamedTuple

import numpy as np

from logitcore.data.design import Design
from logitcore.model import goodness
from logitcore.model.fit import Fit


class Measures(NamedTuple):
    observations: int
    loglik: float
    deviance: float
    pearson: float
    null_deviance: float
    rank: int
    has_constant: bool  # whether the null model is one π for all, and not π = 1/2

    @property
    def df_residual(self) -> int:
        return self.observations - self.rank

    @property
    def df_null(self) -> int:
        return self.observations - int(self.has_constant)

    @property
    def aic(self) -> float:
        return 2 * self.rank - 2 * self.loglik

    @property
    def bic(self) -> float:
        return float(np.log(self.observations)) * self.rank - 2 * self.loglik


def measures(design: Design, result: Fit) -> tuple[Measures, Measures]:
    """For the data in their own form, and for the same data as one 0/1 row for each individual."""
    data = design.data
    constant = goodness.spans_constant(data.X, result.basis)
    y, n, eta = goodness.overlapping_rows(data, result)
    deviance, null = goodness.deviance(data, result), goodness.null_deviance(data, constant)
    within_rows = -2 * float(goodness.saturated_loglik(data.y, data.trials).sum())  # what no model of x can explain

    pearson = goodness.pearson(y, y, eta) + goodness.pearson(0 * y, n - y, eta)
    if result.status == "undetermined":
        pearson = np.nan
    each = Measures(
        design.individuals, result.loglik, deviance + within_rows, pearson, null + within_rows, result.rank, constant
    )
    if design.form != "grouped":
        return each, each

    repeats = np.ones(design.row_count) if design.repeats is None else design.repeats
    best = float(repeats @ goodness.saturated_binomial_loglik(data.y / repeats, data.trials / repeats))
    pearson = np.nan if result.status == "undetermined" else goodness.pearson(y, n, eta)
    return Measures(int(repeats.sum()), best - deviance / 2, deviance, pearson, null, result.rank, constant), each

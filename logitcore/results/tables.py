"""The tables of a summary."""

from typing import Any

import numpy as np

from logitcore.data.design import Design
from logitcore.listing import Listing, Rounded, Rows, p_value
from logitcore.model.fit import Fit
from logitcore.model.inference import wald
from logitcore.model.nested import RatioTest
from logitcore.notation import odds_factor, text
from logitcore.results.effects import Effect
from logitcore.results.measures import Measures
from logitcore.results.wording import no_estimate


def coefficients(design: Design, result: Fit) -> Listing:
    header = ["Term", "Estimate", "Std. error", "Estimate's 95% low", "Estimate's 95% high", "z", "p", "Odds ratio"]
    coef = result.coef
    tests = wald(coef, result.std_err)
    with np.errstate(over="ignore"):
        odds_ratios = np.exp(coef)
    baselines = _baselines(design)
    rows: list[list[Any]] = []
    for j, name in enumerate(design.terms):
        if not np.isfinite(result.std_err[j]):
            rows.append([name, no_estimate(result, j), *["—"] * (len(header) - 2)])
            continue
        short = [Rounded(value, text(value)) for value in (tests.low[j], tests.high[j], tests.z[j])]
        ratio = "not a ratio" if j in baselines else Rounded(odds_ratios[j], odds_factor(coef[j]))
        rows.append([name, coef[j], result.std_err[j], *short, p_value(tests.p[j]), ratio])
    return Listing("Coefficients", header, rows, digits=6)


def _baselines(design: Design) -> list[int]:
    """The columns whose coefficients are log-odds themselves: the intercept, or the levels that stand in for it."""
    if design.has_intercept:
        return [0]
    alone = {j: column.factors[0] for j, column in enumerate(design.columns) if len(column.factors) == 1}
    whole = [variable for variable, level in alone.values() if level == 0]
    return [j for j, (variable, _) in alone.items() if variable in whole]


def measures(found: Measures, mcfadden: float, reached: bool) -> Listing:
    null = "one probability for all" if found.has_constant else "every probability 1/2"
    rows: Rows = [
        ["Log-likelihood" if reached else "Log-likelihood (never reached)", found.loglik, ""],
        ["Deviance", found.deviance, found.df_residual],
        ["Pearson's statistic", found.pearson, found.df_residual],
        [f"Null deviance ({null})", found.null_deviance, found.df_null],
        ["AIC", found.aic, ""],
        ["BIC", found.bic, ""],
        ["McFadden's R²", mcfadden, ""],
    ]
    return Listing("Measures of fit", ["Measure", "Value", "df"], rows, digits=6)


def ratio_tests(tests: list[tuple[str, RatioTest]]) -> Listing:
    rows = [[name, test.statistic, test.df, p_value(test.p)] for name, test in tests]
    return Listing("Likelihood-ratio tests", ["Dropping", "χ²", "df", "p"], rows, digits=5)


def effects(models: dict[str, list[Effect]]) -> Listing:
    """A column for each model."""
    rows = []
    for same in zip(*models.values(), strict=True):
        variable, level, _ = same[0]
        if level is None:
            change = "per unit"
        elif variable.levels:
            change = f"from {variable.levels[0]} to {variable.levels[level]}"
        else:
            change = "from 0 to 1"
        rows.append([f"{variable.name}, {change}", *(effect.size for effect in same)])
    return Listing("Average marginal effects", ["Predictor", *models], rows)

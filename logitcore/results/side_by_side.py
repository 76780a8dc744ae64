"""The logit, the probit and least squares on the same design."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from logitcore.data.design import Design
from logitcore.listing import Listing
from logitcore.model.arrays import Array
from logitcore.model.estimate import Estimate
from logitcore.model.fit import Fit
from logitcore.results.effects import STRAIGHT, Curve, Margins, margins
from logitcore.results.links import PROBIT_ERRORS
from logitcore.results.printing import Printed
from logitcore.results.wording import no_estimate

ERRORS = f"SE is the standard error. That of least squares is the robust one, HC1. {PROBIT_ERRORS}"


class Rival(NamedTuple):
    name: str
    curve: Curve
    fit: Fit  # which says why a coefficient has no estimate
    estimate: Estimate | None  # None if there is no maximum
    coef: Array
    std_err: Array
    margins: Margins

    @classmethod
    def line(cls, design: Design, logit: Fit, robust: Estimate) -> Rival:
        return cls("Least squares", STRAIGHT, logit, robust, *robust.reported(), margins(design, robust, STRAIGHT))


@dataclass(frozen=True, eq=False, repr=False)
class SideBySide(Printed):
    design: Design
    logit: Rival
    probit: Rival
    least_squares: Rival

    @property
    def models(self) -> tuple[Rival, Rival, Rival]:
        return self.logit, self.probit, self.least_squares

    @property
    def ratios(self) -> Array:
        """Of the logit's coefficients to the probit's. NaN where either has no estimate, or the probit's is 0."""
        known = np.isfinite(self.probit.std_err) & (self.probit.coef != 0)
        return np.divide(self.logit.coef, self.probit.coef, out=np.full(len(known), np.nan), where=known)

    @property
    def coefficient_table(self) -> Listing:
        rows = [
            [name, *(cell for own in self.models for cell in _coefficient(own, j)), ratio]
            for j, (name, ratio) in enumerate(zip(self.design.terms, self.ratios, strict=True))
        ]
        return Listing("Coefficients of three models", ["Term", *self._header, "Logit / probit"], rows)

    @property
    def effects_table(self) -> Listing:
        columns = [column for own in self.models for column in (own.margins.sizes, own.margins.std_err)]
        rows = list(zip((effect.label for effect in self.logit.margins.effects), *columns, strict=True))
        return Listing("Average marginal effects of three models", ["Predictor", *self._header], rows)

    @property
    def _header(self) -> list[str]:
        return [title for own in self.models for title in (own.name, "SE")]

    def _parts(self) -> list[str | Listing]:
        effects: list[str | Listing] = ["Average marginal effects:", self.effects_table]
        return ["Coefficients:", self.coefficient_table, *(effects if self.design.variables else []), ERRORS]


def _coefficient(model: Rival, j: int) -> tuple[Any, Any]:
    if np.isfinite(model.std_err[j]):
        return model.coef[j], model.std_err[j]
    return no_estimate(model.fit, j), "—"

"""A design with its fit, and everything that a textbook prints about them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from logitcore.data.design import Design
from logitcore.data.table import quoted
from logitcore.errors import InputError
from logitcore.lessons.linear import least_squares
from logitcore.listing import Listing
from logitcore.model.arrays import Array
from logitcore.model.estimate import Estimate
from logitcore.model.firth import firth
from logitcore.model.fit import Fit, Status, fit_own
from logitcore.model.hypothesis import Fitted, ThreeTests, three_tests
from logitcore.model.inference import wald
from logitcore.model.nested import RatioTest, term_tests
from logitcore.model.profile import profile_intervals
from logitcore.model.sampling import Population, Samples
from logitcore.results import aloud, arguments, nesting, tables, wording
from logitcore.results.classifying import Confusion
from logitcore.results.comparisons import OddsRatio, compare
from logitcore.results.doses import Dose, crossings
from logitcore.results.effects import Curve, Effect, Margin, Margins, margins, means, probabilities
from logitcore.results.learning import Loss, Minimum
from logitcore.results.links import LINKS, link_named
from logitcore.results.measures import Measures
from logitcore.results.printing import Printed
from logitcore.results.side_by_side import Rival, SideBySide


def summary(design: Design, *, link: str = "logit") -> Summary:
    """Fit a design from `build_design`. Whatever goes beyond the fit is computed when it is first read."""
    if not isinstance(design, Design):
        raise InputError("Give summary a design from build_design.")
    return Summary(design, link_named(link).fit(design.data, fit_own(design.data)), link)


@dataclass(frozen=True, eq=False, repr=False)
class Summary(Printed):
    design: Design
    fit: Fit
    link: str = "logit"

    @property
    def status(self) -> Status:
        return self.fit.status

    @property
    def terms(self) -> list[str]:
        return self.design.terms

    @property
    def coef(self) -> Array:
        return self.fit.coef

    @property
    def std_err(self) -> Array:
        return self.fit.std_err

    @property
    def curve(self) -> Curve:
        return LINKS[self.link].curve

    @property
    def maximum(self) -> Estimate | None:
        """None unless the likelihood has one."""
        return self.fit.estimate if self.fit.has_maximum else None

    def require_logit(self, what: str) -> None:
        if self.link != "logit":
            raise InputError(f'{what} only for the logit. Use summary(design) without link="{self.link}".')

    # Measures of fit.

    @cached_property
    def _measures(self) -> tuple[Measures, Measures]:
        return LINKS[self.link].measures(self.design, self.fit)

    @property
    def measures(self) -> Measures:
        """For the data in the form in which they were given."""
        return self._measures[0]

    @property
    def individual(self) -> Measures:
        """For one 0/1 row for each individual."""
        return self._measures[1]

    @property
    def loglik(self) -> float:
        return self.measures.loglik

    @property
    def deviance(self) -> float:
        return self.measures.deviance

    @property
    def null_deviance(self) -> float:
        return self.measures.null_deviance

    @property
    def df_residual(self) -> int:
        return self.measures.df_residual

    @property
    def pearson(self) -> float:
        return self.measures.pearson

    @property
    def aic(self) -> float:
        return self.measures.aic

    @property
    def bic(self) -> float:
        return self.measures.bic

    @property
    def mcfadden(self) -> float:
        """It is defined on the individuals, so it is the same for every form of the same data."""
        null = self.individual.null_deviance
        return self.model_test.statistic / null if null else np.nan

    # Likelihood-ratio tests.

    @property
    def model_test(self) -> RatioTest:
        """Against the null model."""
        own = self.measures
        return RatioTest.between(own.null_deviance, own.deviance, own.df_null - own.df_residual)

    def term_tests(self) -> Iterator[tuple[str, RatioTest]]:
        """Dropping each term in turn. Each needs a fit, so they come one at a time."""
        terms = self.design.term_columns
        if self.link != "logit":
            return zip(terms, map(self._refitted_test, terms.values()), strict=True)
        return zip(terms, term_tests(self.design.data, self.fit, list(terms.values())), strict=True)

    def _refitted_test(self, columns: list[int]) -> RatioTest:
        smaller = self.without(nesting.dropping(self.design, [columns]))
        return RatioTest.between(smaller.deviance, self.deviance, self.fit.rank - smaller.fit.rank)

    # The three tests, profile intervals and repeated samples.

    def test(self, terms: str | Iterable[str]) -> ThreeTests:
        """That these coefficients are all 0. A predictor's name that is no column's stands for all its columns."""
        smaller = self.without(nesting.columns_named(self.design, terms))
        return three_tests(self.fitted, smaller.fitted, LINKS[self.link].expected)

    def compare(self, other: Summary) -> ThreeTests:
        """The tests of two models of the same data, of which either contains the other."""
        if not isinstance(other, Summary):
            raise InputError("Give compare the summary of another model of the same data.")
        if other.link != self.link:
            raise InputError("A logit and a probit are not nested, so they have no such tests. Compare their AIC.")
        nesting.require_same_rows(self.design, other.design)
        return three_tests(*nesting.larger_and_smaller(self.fitted, other.fitted), LINKS[self.link].expected)

    def without(self, dropped: nesting.Dropped) -> Summary:
        """The smaller model of a test. Under separation it does not say which way each coefficient runs."""
        design = nesting.without(self.design, dropped)
        return Summary(design, LINKS[self.link].fit(design.data, fit_own(design.data, with_limits=False)), self.link)

    @property
    def fitted(self) -> Fitted:
        return Fitted(self.design.data, self.fit, self.deviance)

    def wald_interval(self, level: float = 0.95) -> Array:
        """A row of (low, high) for each column."""
        found = wald(self.coef, self.std_err, level)
        return np.column_stack([found.low, found.high])

    def profile_interval(self, level: float = 0.95) -> Array:
        """A row of (low, high) for each column. Under separation an end may be infinite."""
        return profile_intervals(self.design.data, self.fit, level, LINKS[self.link].objective)

    def repeated_samples(
        self, count: int = 1000, *, seed: int = 1, level: float = 0.95, copies: int = 1, firth: bool = False
    ) -> Samples:
        """New outcomes drawn from the fitted model, or from Firth's, with each row `copies` times as large."""
        self.require_logit("Repeated samples are drawn")
        if not (firth or self.fit.has_maximum):
            raise InputError("There is no estimate to draw from. Pass firth=True to draw from Firth's estimate.")
        truth = self.firth if firth else self.fit.estimate
        assert truth is not None
        return Population.of(self.design.data, truth, copies).samples(count, seed, level)

    # Reading the fit. `at` gives values of predictors, by their names and labels in the table.

    def predict(self, values: Mapping[str, float]) -> tuple[float, float, float] | None:
        """π and its 95% interval, or None where the data do not determine it. A category's value is a position."""
        if self.fit.estimate is None:
            return None
        rows = self.design.new_rows(values)
        pi, low, high = (float(own[0]) for own in probabilities(self.fit.estimate, self.curve, rows))
        return None if np.isnan(pi) else (pi, low, high)

    def odds_ratio(
        self,
        predictor: str,
        by: float | None = None,
        *,
        times: float | None = None,
        to: object = None,
        at: arguments.Given = None,
        level: float = 0.95,
    ) -> OddsRatio:
        """For a change from `at`. A category starts at its reference, and whatever else is not named is typical."""
        self.require_logit("One odds ratio holds along the whole curve")
        variable, held = arguments.predictor(self.design, predictor), arguments.held(self.design, at)
        start = 0 if variable.levels and predictor not in (at or {}) else held[predictor]
        change = arguments.change(self.design, self.fit, variable, start, by, times, to)
        return OddsRatio.of(compare(self.design, self.fit, held, [change])[0], level)

    def doses(
        self, predictor: str, probability: float = 0.5, *, at: arguments.Given = None, level: float = 0.95
    ) -> list[Dose]:
        """Each value at which π is `probability`: one or, with a square, two or none. What is not named is typical."""
        variable, held = arguments.predictor(self.design, predictor), arguments.held(self.design, at)
        if variable.levels:
            raise InputError(f"{quoted(predictor)} is a category, so it has no values between its levels.")
        if self.maximum is None:
            raise InputError(f"There is no estimate, so there is no dose. {self.verdict}")
        found = crossings(self.design, self.maximum, self.curve, variable, held, arguments.chance(probability), level)
        if not found.is_determined:
            raise InputError(aloud.doses(self.design, found)[0])
        return found.doses

    @cached_property
    def average_margins(self) -> Margins:
        return margins(self.design, self.maximum, self.curve)

    @property
    def effects(self) -> list[Effect]:
        return self.average_margins.effects

    @property
    def marginal_effects(self) -> dict[str, float | dict[str, float]]:
        """By the predictor's name in the table. A category has an effect for each level but its reference."""
        return self.average_margins.by_name([effect.size for effect in self.effects])

    def margins(
        self, at: arguments.Given | Literal["means"] = None, *, level: float = 0.95
    ) -> dict[str, Margin | dict[str, Margin]]:
        """Marginal effects with their errors. For what `at` does not name, each individual keeps their own value."""
        setting = means(self.design) if isinstance(at, str) and at == "means" else arguments.values(self.design, at)
        found = margins(self.design, self.maximum, self.curve, setting) if setting else self.average_margins
        return found.by_name(found.tested(level))

    # Other estimates.

    @cached_property
    def firth(self) -> Estimate:
        self.require_logit("Firth's estimate is offered")
        return firth(self.design.data, self.fit)

    def loss(self, *, penalty: float = 0.0, mean: bool = True, standardise: bool = False) -> Loss:
        self.require_logit("The loss is offered")
        return Loss(self.design, self.fit, penalty, mean, standardise)

    def penalised(self, C: float = 1.0, *, standardise: bool = False) -> Minimum:
        """The minimum of scikit-learn's objective."""
        self.require_logit("The penalised fit is offered")
        return Loss.with_c(self.design, self.fit, C, standardise=standardise).solved()

    def confusion(self, threshold: float = 0.5) -> Confusion:
        """At the MLE."""
        self.require_logit("The confusion matrix is offered")
        return self.loss().solved().classifier.confusion(threshold)

    def with_link(self, link: str) -> Summary:
        """The same design under either link."""
        return self if link_named(link) is LINKS[self.link] else self._other_link

    @cached_property
    def _other_link(self) -> Summary:
        if self.link == "probit":
            return summary(self.design)
        return Summary(self.design, LINKS["probit"].fit(self.design.data, self.fit), "probit")

    @cached_property
    def side_by_side(self) -> SideBySide:
        """The logit, the probit and least squares."""
        logit, probit = (
            Rival(own.link.title(), own.curve, own.fit, own.maximum, own.coef, own.std_err, own.average_margins)
            for own in map(self.with_link, LINKS)
        )
        line = least_squares(self.design.data, self.fit.basis).robust
        return SideBySide(self.design, logit, probit, Rival.line(self.design, self.fit, line))

    # In words and tables.

    @property
    def verdict(self) -> str:
        return wording.verdict(self.design, self.fit)

    @property
    def coefficient_table(self) -> Listing:
        return tables.coefficients(self.design, self.fit, with_odds_ratios=self.link == "logit")

    @property
    def measures_table(self) -> Listing:
        return tables.measures(self.measures, self.mcfadden, self.fit.has_maximum)

    @property
    def measures_by_link(self) -> Listing:
        return tables.measures_compared({link.title(): self.with_link(link).measures for link in LINKS})

    @property
    def measures_note(self) -> str:
        return wording.which_measures(self.design, self.measures, self.individual)

    def _parts(self) -> list[str | Listing]:
        link = LINKS[self.link]
        opening = f"{link.title} on {wording.size(self.design)}: {wording.event(self.design)}. {self.verdict}"
        if self.status == "undetermined":
            return [opening]
        return [opening, self.coefficient_table, self.measures_table, f"{self.measures_note} {link.note}".strip()]

"""One page to hand in: the data, the model, and the fit's tables and charts, as HTML that needs no network."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from logitcore.budget import NoRoom
from logitcore.data.coding import Variable
from logitcore.data.examples import EXAMPLES
from logitcore.dataset import Dataset
from logitcore.display import existence_tables, refitting, sentences
from logitcore.display.charts import counts, curves
from logitcore.display.charts.svg import svg
from logitcore.display.cleaned import FILE as CLEANED_FILE
from logitcore.display.inference import jobs
from logitcore.display.inference import sentences as inference_sentences
from logitcore.display.inference import tables as inference_tables
from logitcore.display.inference.jobs import Job
from logitcore.listing import Listing, datum, p_value
from logitcore.model.nested import seconds_a_pass, seconds_to_refit
from logitcore.model.sampling import Report
from logitcore.results import aloud, description, tables, wording
from logitcore.results.equation import equation
from logitcore.results.joint import joint_test
from logitcore.study import Study
from logitcore.templating import render

FILE = "logit_lab_report.html"
LEVEL = 0.95
MOST_CURVES, MOST_GROUPS = 4, 60
FIRTH_PASSES = 400
REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")  # in a name, these would reverse the numbers after it

TESTS, OTHER_TESTS = "the likelihood-ratio test of each term", "the Wald and score tests of each term"
INTERVALS, FIRTH = "the profile intervals", "Firth's estimate"


class Chart(NamedTuple):
    svg: Markup
    caption: str


class Code(NamedTuple):
    text: str


type Part = str | list[str] | Listing | Chart | Code  # a list is a set of points


def report(dataset: Dataset, language: str = "r") -> str:
    study = dataset.study
    sections = {"The data": _data(dataset), "The model": _model(study)}
    if study.fit.status != "undetermined":
        sections |= {
            "Coefficients": _coefficients(study),
            "Odds ratios": _odds_ratios(study),
            "Confidence intervals": _intervals(study),
            "Tests": _tests(study),
            "Marginal effects": _effects(study),
            "Measures of fit": _measures(study),
            "Goodness of fit": _goodness(study),
            "Separation, and Firth's estimate": _separation(study),
        }
    sections["Code"] = _code(dataset, language)
    filled = {title: parts for title, own in sections.items() if (parts := [part for part in own if part])}
    return REORDERING.sub("", render("report.html", title=dataset.title, sections=filled))


# Work that may be long. The report has it only if it is quick, or has been done already.


def slow_parts(study: Study) -> dict[str, Job[Any]]:
    """Those that the report would now leave out, by what they are called. The parts share one allowance of time."""
    slow, allowance = {}, jobs.LONGEST_UNASKED
    for name, job in _jobs(study).items():
        if job.seconds <= allowance:
            allowance -= job.seconds
        elif not job.is_done:
            slow[name] = job
    return slow


def _jobs(study: Study) -> dict[str, Job[Any]]:
    """The most wanted comes first."""
    found: dict[str, Job[Any]] = {}
    if study.fit.status == "undetermined":
        return found
    if not study.fit.has_maximum:
        seconds = FIRTH_PASSES * seconds_a_pass(study.design.matrix)
        found[FIRTH] = Job(study, "firth table", None, seconds, lambda _: existence_tables.firth(study))
    if study.design.term_columns:
        found[TESTS] = jobs.term_tests(study)
    found[INTERVALS] = jobs.every_interval(study, LEVEL)
    if study.design.term_columns:
        found[OTHER_TESTS] = _other_tests(study)
    return found


def _other_tests(study: Study) -> Job[Listing]:
    design, terms = study.design, study.design.term_columns

    def compute(progress: Report) -> Listing:
        rows = []
        for name in terms:
            found = joint_test(study.summary, [name]).tests
            rows.append([name, found.df, found.wald, p_value(found.wald_p), found.score, p_value(found.score_p)])
            progress(len(rows) / len(terms))
        return Listing("Wald and score tests", ["Dropping", "df", "Wald χ²", "p", "Score χ²", "p"], rows, digits=5)

    each = seconds_to_refit(design.matrix, study.fit) + jobs.TEST_PASSES * seconds_a_pass(design.matrix)
    return Job(study, "other tests", None, len(terms) * each, compute, 0 if study.fit.has_maximum else 3)


def _result(study: Study, name: str) -> Any:
    """None if it is left out."""
    try:
        return None if name in slow_parts(study) else _jobs(study)[name].result()
    except NoRoom:
        return None


def _left_out(name: str) -> str:
    return f"This report leaves out {name}, because on data of this size that needs many more fits."


# The sections.


def _data(dataset: Dataset) -> Iterator[Part]:
    design, source = dataset.study.design, dataset.source
    if source.kind == "example":
        yield f"{EXAMPLES[source.name].story} {EXAMPLES[source.name].credit}"
    yield f"The fit uses {wording.size(design)}, and {wording.event(design)}."
    yield [*([] if source.kind == "example" else dataset.table.notes), *design.notes]
    yield description.groups(design)
    if (numbers := description.numbers(design)).rows:
        yield numbers


def _model(study: Study) -> Iterator[Part]:
    design = study.design
    yield (
        "Each individual's outcome is taken to be independent of the others. The log-odds of the event are linear in "
        "the coefficients, which are estimated by maximum likelihood."
    )
    yield Markup(equation(design, study.fit).html())
    yield sentences.verdict(study)
    if len(design.variables) > 1 and study.fit.has_maximum:
        bars = "A bar is the 95% interval for a share. If the model is right, the curve passes through most bars."
        yield Chart(svg(curves.on_one_curve(study)), bars)
    shown = design.variables if study.fit.has_maximum else _responsible(study)
    for variable in shown[:MOST_CURVES] or [None]:
        over, held = _sweep(study, variable)
        yield Chart(svg(curves.fitted(study, over.fair if study.fit.has_maximum else over)), held)
    if len(design.variables) > MOST_CURVES and study.fit.has_maximum:
        yield f"Curves are drawn for the first {MOST_CURVES} of the {len(design.variables)} predictors."


def _responsible(study: Study) -> tuple[Variable, ...]:
    """The predictor whose picture best shows the separation."""
    return (*study.culprits.alone, *study.culprits.jointly, *study.design.variables)[:1]


def _sweep(study: Study, variable: Variable | None) -> tuple[curves.Sweep, str]:
    """With the sentence that says what is held."""
    others = {own: study.typical[own.name] for own in study.design.variables if own != variable}
    held = [f"{own.name} = {own.levels[int(at)] if own.levels else datum(at).wording}" for own, at in others.items()]
    over = curves.sweep(study, variable, {own.name: at for own, at in others.items()})
    return over, f"The other predictors are held at typical values: {sentences.first_few(held, 8)}." if held else ""


def _coefficients(study: Study) -> Iterator[Part]:
    table = study.summary.coefficient_table
    yield table
    change = "the change beside it" if tables.CHANGE in table.header else "one whole unit"
    yield (
        "An estimate is in log-odds. z is the estimate divided by its standard error, and p is the chance of a z so "
        f"far from 0 if the true coefficient were 0. The interval is Wald's. The odds ratio is for {change}."
    )
    if any(len(column.factors) > 1 for column in study.design.columns):
        yield "A predictor in a square or a product moves several terms at once, so none of them can be read alone."


def _odds_ratios(study: Study) -> Iterator[Part]:
    if study.fit.has_maximum and study.design.variables:
        yield study.read_aloud(with_interval=True)
        yield f"{aloud.caveat(study.design, study.fit)} An odds ratio is not a ratio of probabilities.".strip()


def _intervals(study: Study) -> Iterator[Part]:
    if (ends := _result(study, INTERVALS)) is None:
        yield f"{_left_out(INTERVALS)} Wald's are in the table of coefficients."
        return
    yield inference_tables.intervals(study, LEVEL, ends)
    yield (
        "Wald's interval reaches 1.96 standard errors to each side. The profile interval holds the values that the "
        "likelihood-ratio test would not reject."
    )
    if study.design.variables and tables.CHANGE not in study.summary.coefficient_table.header:
        yield replace(inference_tables.intervals(study, LEVEL, ends, as_odds=True), caption="The same, as odds ratios")
        yield "Each is e to the power of the number above. For an intercept that is the odds themselves."


def _tests(study: Study) -> Iterator[Part]:
    if not study.design.term_columns:
        return
    each, others = _result(study, TESTS), _result(study, OTHER_TESTS)
    yield tables.ratio_tests([("All predictors", study.summary.model_test), *(each or [])])
    yield "" if each else _left_out(TESTS)
    yield others or _left_out(OTHER_TESTS)
    yield (
        "Each test drops what its row names and keeps the rest. Its df, or degrees of freedom, count the coefficients "
        "that are lost." + ("" if study.fit.has_maximum else " Under separation the p-values are only a rough guide.")
    )


def _effects(study: Study) -> Iterator[Part]:
    if study.fit.has_maximum and study.design.variables:
        yield tables.margins(study.summary.average_margins, LEVEL)
        meaning = wording.effect_meaning(study.design, study.summary.effects)
        yield f"Each is averaged over the individuals, and its standard error is by the delta method. {meaning}"


def _measures(study: Study) -> Iterator[Part]:
    yield study.summary.measures_table
    yield "" if study.fit.has_maximum else "With no maximum, these are the limits that the measures approach."
    yield study.summary.measures_note


def _goodness(study: Study) -> Iterator[Part]:
    """Single outcomes get this only if they fall into groups that are large enough for a test."""
    if study.is_large and not study.design.has_counts:
        return
    found = jobs.fitted_counts(study)
    if not (study.design.has_counts or (found.is_a_test and found.are_large)):
        return
    yield inference_tables.goodness(found)
    yield inference_sentences.goodness(found)
    if study.design.form != "grouped":
        yield "A group is everyone with the same predictors, so these differ from the measures for individuals above."
    yield inference_tables.counts(study, found, slice(MOST_GROUPS))
    if len(found.rows) > MOST_GROUPS:
        yield f"The table has the first {MOST_GROUPS} of {len(found.rows):,} groups."
    if found.df > 0:
        yield Chart(svg(counts.residuals(found)), "A residual beyond ±2 is unusual in a large group.")


def _separation(study: Study) -> Iterator[Part]:
    if study.fit.has_maximum:
        return
    if (culprits := existence_tables.culprits(study)).rows:
        yield culprits
    if (table := _result(study, FIRTH)) is None:
        yield _left_out(FIRTH)
        return
    yield table
    yield (
        "Firth's estimate adds a penalty to the log-likelihood, which makes it finite. It is not the maximum "
        "likelihood estimate, and under separation its standard error (SE) is only a rough guide."
    )
    over, held = _sweep(study, next(iter(_responsible(study)), None))
    yield Chart(svg(curves.firth(study, over)), held)


def _code(dataset: Dataset, language: str) -> Iterator[Part]:
    yield f"This fits the same model in {language.title()}. It reads {CLEANED_FILE}, which Logit Lab also provides."
    yield Code(refitting.code(dataset, language))

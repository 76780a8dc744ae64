"""What the Inference page computes, as work that is remembered on the study and whose length can be forecast."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import astuple, dataclass, replace

import numpy as np

from logitcore.lessons import profiles
from logitcore.model.arrays import Array
from logitcore.model.nested import WORK_A_SECOND, RatioTest, seconds_a_pass, seconds_to_refit, seconds_to_test
from logitcore.model.numerics.blocks import hessian_work
from logitcore.model.profile import Profiles
from logitcore.model.sampling import Population, Report, Samples
from logitcore.results.counts import Counts, counts
from logitcore.results.joint import JointTest, joint_test
from logitcore.study import Study

LONGEST_UNASKED, LONGEST = 1.5, 120  # seconds: what may start without a request, and what may start at all
INTERVAL_PASSES, CURVE_PASSES, TEST_PASSES, SAMPLE_PASSES = 24, 90, 50, 10
SEARCH_PASSES = 150  # for the end of an interval, where there is no estimate to start from
INTERVALS_DRAWN = 40


@dataclass(frozen=True)
class Job[T]:
    study: Study
    name: str
    key: Hashable
    seconds: float  # a rough forecast
    compute: Callable[[Report], T]
    copies: int = 0  # of X, beyond the working space

    @property
    def is_done(self) -> bool:
        return self.study.remembers(self.name, self.key)

    @property
    def needs_asking(self) -> bool:
        return self.seconds > LONGEST_UNASKED and not self.is_done

    def result(self, report: Report = lambda done: None) -> T:
        def compute() -> T:
            with self.study.room_for(self.copies):
                return self.compute(report)

        return self.study.remember(self.name, self.key, compute)


def _if_separated(study: Study, copies: int) -> int:
    return 0 if study.fit.has_maximum else copies


def _seconds_to_profile(study: Study, j: int, passes: int) -> float:
    X, coef = study.design.matrix, study.fit.coef[j]
    if np.isinf(coef):
        return seconds_to_refit(X, study.fit) + (passes + SEARCH_PASSES) * seconds_a_pass(X)
    return 0.0 if np.isnan(coef) else passes * seconds_a_pass(X)


def term_tests(study: Study) -> Job[list[tuple[str, RatioTest]]]:
    terms = study.design.term_columns

    def compute(report: Report) -> list[tuple[str, RatioTest]]:
        tests = []
        for test in study.summary.term_tests():
            tests.append(test)
            report(len(tests) / len(terms))
        return tests

    seconds = seconds_to_test(study.design.matrix, study.fit, terms.values())
    return Job(study, "term tests", None, seconds, compute, _if_separated(study, 1))


def one_test(study: Study, j: int, null: float = 0.0) -> Job[profiles.Tested | None]:
    seconds, data = _seconds_to_profile(study, j, CURVE_PASSES), study.design.data
    return Job(
        study,
        "one test",
        (j, null),
        seconds,
        lambda _: profiles.tested(data, study.fit, j, null),
        _if_separated(study, 2),
    )


def several_terms(study: Study, tested: Sequence[str], left_out: Sequence[str] = ()) -> Job[JointTest]:
    X, fits = study.design.matrix, 2 if left_out else 1
    seconds = fits * seconds_to_refit(X, study.fit) + TEST_PASSES * seconds_a_pass(X)
    key, copies = (frozenset(tested), frozenset(left_out)), fits + _if_separated(study, 3)
    return Job(study, "joint test", key, seconds, lambda _: joint_test(study.summary, tested, left_out), copies)


def one_interval(study: Study, j: int, level: float = 0.95) -> Job[profiles.Bounded | None]:
    seconds, data = _seconds_to_profile(study, j, CURVE_PASSES + INTERVAL_PASSES), study.design.data
    return Job(
        study,
        "one interval",
        (j, level),
        seconds,
        lambda _: profiles.bounded(data, study.fit, j, level),
        _if_separated(study, 2),
    )


def every_interval(study: Study, level: float = 0.95) -> Job[Array]:
    def compute(report: Report) -> Array:
        own, ends = Profiles(study.design.data, study.fit), []
        for j in range(study.width):
            ends.append(own.interval(j, level))
            report(len(ends) / study.width)
        return np.array(ends)

    seconds = sum(_seconds_to_profile(study, j, INTERVAL_PASSES) for j in range(study.width))
    return Job(study, "every interval", level, seconds, compute, _if_separated(study, 2))


@dataclass(frozen=True)
class Drawing:
    """How repeated samples are drawn: from the fit or, where there is none, from Firth's estimate."""

    count: int = 1000
    seed: int = 1
    level: float = 0.95
    copies: int = 1


def _population(study: Study, copies: int) -> Population:
    truth = study.fit.estimate if study.fit.has_maximum else study.summary.firth
    assert truth is not None
    return Population.of(study.design.data, truth, copies)


def seconds_a_sample(study: Study) -> float:
    """On long data the passes outweigh the calls. Samples from Firth's fit are often separated, which takes more."""
    X = study.design.matrix
    long_passes = (2 if study.fit.has_maximum else 20) * hessian_work(X) / WORK_A_SECOND
    return (SAMPLE_PASSES + 2 * study.width) * (seconds_a_pass(X) + long_passes)


def samples(study: Study, drawing: Drawing) -> Job[Samples]:
    count, seed, level, copies = astuple(drawing)

    def compute(report: Report) -> Samples:
        return _population(study, copies).samples(count, seed, level, report)

    return Job(study, "samples", drawing, count * seconds_a_sample(study), compute, copies=2)


def first_profile_intervals(study: Study, j: int, drawing: Drawing) -> Job[Array]:
    """Of the samples whose intervals a chart has room for."""
    drawing = replace(drawing, count=min(drawing.count, INTERVALS_DRAWN))
    count, seed, level, copies = astuple(drawing)

    def compute(report: Report) -> Array:
        return _population(study, copies).profile_intervals(j, count, seed, level, report)

    seconds = count * (SAMPLE_PASSES + INTERVAL_PASSES) * seconds_a_pass(study.design.matrix)
    return Job(study, "first intervals", (j, drawing), seconds, compute, copies=2)


def fitted_counts(study: Study) -> Counts:
    return study.remember("counts", None, lambda: counts(study.design, study.fit))

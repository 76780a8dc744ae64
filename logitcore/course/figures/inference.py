"""The figures and numbers of the chapter on inference. Each is about the last coefficient, which is the slope."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from logitcore.course.piece import Piece
from logitcore.course.scene import Scene
from logitcore.display.charts import profiles, sampling, wald_failure
from logitcore.display.escaping import markdown
from logitcore.display.inference import jobs, sentences, tables
from logitcore.lessons.profiles import Bounded, Tested, tested
from logitcore.listing import Listing
from logitcore.model.arrays import Array
from logitcore.model.sampling import Samples
from logitcore.results.counts import Counts
from logitcore.study import Study

SAMPLES = 400


def _slope(scene: Scene) -> int:
    return scene.study.width - 1


@cache
def _samples(study: Study, copies: int) -> Samples:
    return study.summary.repeated_samples(SAMPLES, copies=copies)


def samples(scene: Scene, copies: int = 1) -> Samples:
    return _samples(scene.study, copies)


def covariance(scene: Scene) -> Array:
    estimate = scene.study.fit.estimate
    assert estimate is not None
    return estimate.spread @ estimate.spread.T


def slope_tested(scene: Scene, value: float = 0.0) -> Tested:
    found = tested(scene.study.design.data, scene.study.fit, _slope(scene), value)
    assert found is not None
    return found


def slope_bounded(scene: Scene) -> Bounded | None:
    return jobs.one_interval(scene.study, _slope(scene)).result()


def fitted_counts(scene: Scene) -> Counts:
    return jobs.fitted_counts(scene.study)


def first_estimates(scene: Scene, count: int) -> Piece:
    j, drawn = _slope(scene), samples(scene)
    rows = [[at + 1, drawn.truth[j], drawn.estimates[at, j] if drawn.has_mle[at] else "No MLE"] for at in range(count)]
    return Listing("The first pretend studies", ["Study", "True slope", "Estimated slope"], rows, digits=3)


def estimates(scene: Scene, copies: int = 1, normal: bool = True) -> Piece:
    return sampling.estimates(scene.study, _slope(scene), samples(scene, copies), normal=normal, widest=samples(scene))


def coverage(scene: Scene) -> Piece:
    j, drawn = _slope(scene), samples(scene)
    return sampling.coverage(scene.study, j, drawn, drawn.wald_intervals(j)[: jobs.INTERVALS_DRAWN], "Wald")


def tests_drawn(scene: Scene, show: Sequence[str] = profiles.TESTS, value: float = 0.0) -> Piece:
    return profiles.three_tests(scene.study, _slope(scene), slope_tested(scene, value), show)


def tests_table(scene: Scene) -> Piece:
    job = jobs.one_test(scene.study, _slope(scene))
    found = None if job.needs_asking else job.result()
    return tables.three_tests(found.tests) if found else ""


def intervals(scene: Scene, mark: float | None = None) -> Piece:
    if jobs.one_interval(scene.study, _slope(scene)).needs_asking:
        return "These data take a while to profile, so the explorer finds their tests and intervals when you ask."
    found = slope_bounded(scene)
    if found is None:
        return markdown(sentences.no_profile(scene.study, _slope(scene)))
    return profiles.intervals(scene.study, _slope(scene), found, mark)


def count_table(scene: Scene) -> Piece:
    whole = tables.counts(scene.study, fitted_counts(scene))
    shown = slice(1, whole.header.index("Non-events"))
    return Listing(whole.caption, whole.header[shown], [row[shown] for row in whole.rows], digits=whole.digits)


def wald_fails(stage: int) -> Piece:
    return wald_failure.statistics(stage)


def sorted_outcomes(stage: int) -> Piece:
    outcomes = wald_failure.sorted_rows(stage).design.successes
    written = (
        f"{y:.0f}" if y == usual else f"**{y:.0f}**" for y, usual in zip(outcomes, sorted(outcomes), strict=True)
    )
    return f"In order of x: {' '.join(written)}"


_SHOWN = first_estimates, estimates, coverage, tests_drawn, tests_table, intervals, count_table
FIGURES: dict[str, Callable[..., Piece]] = {own.__name__: own for own in (*_SHOWN, wald_fails, sorted_outcomes)}
VALUES: dict[str, Callable[..., Any]] = {
    own.__name__: own for own in (samples, covariance, slope_tested, slope_bounded, fitted_counts)
}

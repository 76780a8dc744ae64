"""One visitor cannot take the server down, and a refusal costs nobody their work."""

from weakref import WeakSet

import pytest

from logitcore import budget, fit
from logitcore.interruption import interruptible
from logitcore.model.firth import firth
from tests.benchmarks.reading import csv
from tests.cases import likelihood, simulated
from tests.visit.driver import Tab

LARGE = csv(100_000, 10)


@pytest.fixture(autouse=True)
def room_for_one(monkeypatch):
    monkeypatch.setattr(budget, "_leases", WeakSet())
    monkeypatch.setenv(budget.SETTING, str((budget.IDLE + budget.KEPT_FOR_SMALL) // budget.MB + 100))


def test_the_newcomer_is_refused_and_can_try_again_later():
    first, second = Tab().upload(LARGE), Tab().paste("1 0 1").upload(LARGE, "mine.csv")
    assert "too little free" in second.visit.draft.error and second.visit.draft.may_pass
    assert first.design.row_count == 100_000 and second.visit.dataset.study.design.row_count == 3
    assert Tab().paste("1 0 1 1").design.row_count == 4 and second.load().visit.draft.source.name == "mine.csv"
    first.visit.end()
    second.visit.try_again()
    assert second.run().design.row_count == 100_000
    assert first.load().load().visit.draft.may_pass


def test_a_visitor_has_room_to_change_their_model_and_their_data():
    tab = Tab().upload(LARGE, "first.csv").model(intercept=False)
    assert not tab.design.has_intercept and not tab.shelf
    assert tab.upload(LARGE + LARGE.splitlines(True)[1], "second.csv").design.row_count == 100_001
    tab.visit.go_back_to(*tab.visit.shelf)
    assert not tab.run().design.has_intercept and tab.shelf == ["second.csv"]


def test_data_that_could_never_fit_are_not_told_to_wait():
    assert "more than this server has" in Tab().upload(csv(300_000, 10)).visit.draft.error


class Abandoned(BaseException):
    pass


def test_long_work_stops_at_a_checkpoint():
    def leave():
        raise Abandoned

    X, y = simulated(0, 50_000, 5)
    result = fit(X, y)
    for work in (lambda: fit(X, y), lambda: result.path, lambda: firth(likelihood(X, y), result)):
        with pytest.raises(Abandoned), interruptible(leave):
            work()
    assert fit(X, y).status == "finite" and len(result.path) > 2

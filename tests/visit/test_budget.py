"""One visitor cannot take the server down, and a refusal costs nobody their work."""

import tracemalloc
from contextlib import suppress
from itertools import count, product
from weakref import WeakSet, ref

import psutil
import pytest

from logitcore import budget, fit, read_table
from logitcore.data.model import Model
from logitcore.data.source import Source
from logitcore.dataset import Draft
from logitcore.interruption import interruptible
from logitcore.model.firth import firth
from logitcore.storage.work import Work, to_file, to_link
from tests.benchmarks.memory import table
from tests.benchmarks.reading import csv
from tests.cases import ROOT, likelihood, simulated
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


@pytest.mark.parametrize("what_if", [lambda study: study.with_intercept(False), lambda study: study.flipped([0])])
def test_a_second_fit_of_large_separated_data_needs_room(what_if):
    study = Tab().upload(table(100_000, 10, separated=True)).visit.dataset.study
    with budget.record(100 * budget.MB + budget.KEPT_FOR_SMALL), pytest.raises(budget.NoRoom):
        what_if(study)
    assert what_if(study).design.row_count == 100_000


def test_data_that_made_room_in_vain_come_back():
    tab = Tab().upload(LARGE, "first.csv").upload(LARGE + b"1,2\n", "ragged.csv")
    assert tab.visit.draft.error and tab.shelf == ["first.csv"]
    tab.visit.discard_draft()
    assert tab.run().design.row_count == 100_000 and not tab.shelf
    tab.reopen(to_file(Work(Source("upload", "second.csv", LARGE), Model("no such column"))))
    assert "Nothing was changed" in tab.visit.notice and tab.design.row_count == 100_000


def test_data_that_could_never_fit_are_not_told_to_wait():
    assert "more than this server has" in Tab().upload(csv(300_000, 10)).visit.draft.error


def test_a_visitor_who_waits_holds_no_memory():
    first = Tab().upload(LARGE)
    before = sum(lease.size for lease in budget._leases)
    waiting = Tab().upload(csv(60_000, 10)).visit.draft
    assert waiting.may_pass and waiting.table is None and not waiting.source.content
    assert sum(lease.size for lease in budget._leases) == before and first.design.row_count == 100_000


def test_data_that_are_put_down_are_freed():
    tab = Tab().upload(LARGE, "first.csv")
    held = [ref(tab.design.matrix), ref(tab.visit.dataset.table)]
    tab.upload(LARGE + LARGE.splitlines(True)[1], "second.csv")
    assert [own() for own in held] == [None, None]


def test_saved_work_is_refused_before_it_swells_past_the_budget():
    saved = to_file(Work(Source("upload", "Ones", b"x,y\n" + b"1,0\n" * 24_000_000), Model("y")))
    first, second = Tab().upload(LARGE), Tab()
    tracemalloc.start()
    second.reopen(saved)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "too little free" in second.visit.notice and peak < 60 * budget.MB and first.design.row_count == 100_000


class Abandoned(BaseException):
    pass


def leave():
    raise Abandoned


def test_long_work_stops_at_a_checkpoint():
    X, y = simulated(0, 50_000, 5)
    result = fit(X, y)
    for work in (lambda: fit(X, y), lambda: result.path, lambda: firth(likelihood(X, y), result)):
        with pytest.raises(Abandoned), interruptible(leave):
            work()
    assert fit(X, y).status == "finite" and len(result.path) > 2


@pytest.mark.parametrize("action", ["another file", "discard", "leave", "nothing"])
def test_whatever_the_visitor_does_at_any_checkpoint_is_what_stands(action):
    """A callback runs beside the run that it replaces, which then stops or, having no further checkpoint, finishes."""
    content = csv(8_000, 3)
    for moment, stops in product(range(100), (True, False)):
        tab, calls = Tab().paste("1 0 1"), count()

        def act(tab=tab, calls=calls, moment=moment, stops=stops):
            if next(calls) == moment:
                if action == "another file":
                    tab.visit.ask(Draft(Source("typed", "Newer", b"1 0 1 1")))
                elif action == "discard":
                    tab.visit.discard_draft()
                elif action == "leave":
                    tab.visit.end()
                if stops:
                    leave()

        with suppress(Abandoned), interruptible(act):
            tab.upload(content)
        if next(calls) <= moment:
            break
        rows = {"another file": 4, "discard": 3, "leave": 23, "nothing": 8_000}[action]
        assert tab.run().design.row_count == rows
    assert 5 < moment < 99


def test_a_link_is_opened_though_its_first_run_is_replaced():
    link = to_link(Work(Source("typed", "Shared", b"x,y\n1,0\n2,1\n3,0\n"), Model("y")))
    with interruptible(leave):
        assert Tab(s=link).visit.dataset.title == "Shared"


def test_a_workbook_that_is_abandoned_leaves_no_process():
    with pytest.raises(Abandoned), interruptible(leave):
        read_table(ROOT / "tests/data/reading/long_notes.xlsx")
    assert not [own for own in psutil.Process().children() if "to_csv.py" in " ".join(own.cmdline())]

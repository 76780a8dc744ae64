"""Nothing that a visitor had is lost by what they do next."""

import json
from dataclasses import replace

import pytest

from logitcore.storage import work as saved
from logitcore.storage.links import example_query, share_query
from logitcore.visit import opening
from tests.benchmarks.reading import csv
from tests.visit.driver import Tab

PLAIN, LARGE = "x,y\n1,0\n2,1\n3,0\n4,1\n", csv(5000, 3)


def busy():
    tab = Tab(example="penguins").model(intercept=False).upload(LARGE, "large.csv").paste(PLAIN)
    tab.visit.view |= {"m.typed.1": "log 2", "quiz.number": 7}
    tab.visit.answers["review-1"] = ["log p"]
    return tab.upload(b"x,y\n1,0\n4O,1\n3,0", "typo.csv")


def assert_whole(tab):
    assert tab.visit.dataset.source.content == PLAIN.encode() and "4O" in tab.visit.draft.error
    assert tab.visit.view == {"m.typed.1": "log 2", "quiz.number": 7} and tab.visit.answers == {"review-1": ["log p"]}
    penguins, large = (next(own for own in tab.visit.shelf if own.source.name == n) for n in ("penguins", "large.csv"))
    tab.visit.go_back_to(large)
    assert tab.run().design.row_count == 5000
    tab.visit.go_back_to(penguins)
    assert not tab.run().design.has_intercept


def test_a_reload_keeps_everything():
    assert_whole(busy().load().load())


def test_saved_work_holds_everything():
    tab = busy()
    assert opening.gathered(tab.visit, "") is None
    fetching = tab.visit.files.next_to_fetch()
    fetching.receive(0, tab.files[fetching.file.id])
    work, left_out = opening.gathered(tab.visit, "")
    assert not left_out
    assert_whole(Tab().reopen(saved.to_file(work)).load())


def test_undoing_a_reopening_restores_everything_but_keeps_later_answers():
    other = replace(Tab(example="beetles").visit.work(), answers={"review-1": ["1"], "draft.a": "b"})
    tab = busy().reopen(saved.to_file(other))
    assert tab.visit.answers == {"review-1": ["log p", "1"], "draft.a": "b"} and tab.design.has_counts
    tab.visit.answers["review-3"] = ["2"]
    opening.undo(tab.visit)
    assert tab.run().visit.answers.pop("review-3") == ["2"]
    assert_whole(tab)


def test_a_link_leaves_the_quiz_alone_unless_it_is_to_the_quiz():
    assert busy().load("fit", example="beetles").visit.view == {"quiz.number": 7}
    assert busy().load("mistakes", example="beetles").visit.view == {}


def test_a_link_to_the_same_example_keeps_ones_own_model_of_it():
    theirs = share_query(Tab(example="penguins").model(squares=("body_mass_g",)).visit.work())
    tab = Tab(example="penguins").model(intercept=False).load(**theirs).load(**theirs)
    assert tab.design.has_intercept and [setup.model.intercept for setup in tab.visit.shelf] == [False]


def test_opening_one_link_often_does_not_fill_the_shelf():
    link, tab = share_query(Tab().paste(PLAIN).visit.work()), Tab().upload(LARGE, "mine.csv")
    for _ in range(12):
        tab.load(**link).load(example="beetles")
    assert tab.shelf == ["mine.csv", "Pasted data"]


def test_the_address_holds_neither_own_data_nor_answers():
    tab = busy()
    assert example_query(tab.visit.work()) == {}
    tab.visit.use_example("beetles")
    assert not saved.from_link(example_query(tab.visit.work())["s"]).answers


def test_a_file_that_the_browser_has_lost_is_named():
    tab = Tab().upload(LARGE, "large.csv")
    tab.files.clear()
    assert "no longer has" in tab.load().visit.draft.error and tab.visit.draft.source.name == "large.csv"


@pytest.mark.parametrize("change", [{"logit_lab": saved.FORMAT + 1}, {"model": 7}])
def test_stored_work_that_cannot_be_opened_is_not_overwritten(change):
    tab = busy()
    tab.entries["head"] |= change
    before = json.dumps(tab.entries)
    assert "Forget my work" in tab.load().visit.notice and json.dumps(tab.paste(PLAIN).entries) == before

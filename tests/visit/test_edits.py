"""An edit changes only what was edited."""

from math import log

import pytest

from logitcore.storage.links import share_query
from tests.visit.driver import Tab

PLAIN = "x,y\n1,0\n2,1\n3,0\n4,1\n"
RICH = "age,g,n,y\n20,a,5,1\n-99,b,5,2\n40,b,6,4\n50,a,4,2\n60,c,5,3\n30,c,5,1\n"


@pytest.fixture(params=["as it is", "after a reload", "from a link"])
def continued(request):
    """Stored work has every default written out, and must be edited in just the same way."""
    return {
        "as it is": lambda tab: tab,
        "after a reload": lambda tab: tab.load(),
        "from a link": lambda tab: Tab(**share_query(tab.visit.work())),
    }[request.param]


def rich():
    tab = Tab().paste(RICH).model(outcome="y", trials="n").read(missing=("-99",))
    return tab.model(logs=("age",), reference={"g": "b"})


@pytest.mark.parametrize("way", ["text", "grid"])
def test_a_corrected_value_keeps_every_choice(continued, way):
    tab = continued(rich())
    design = (tab.retype("50,a", "55,a") if way == "text" else tab.set_cell(4, 0, "55")).design
    assert design.terms == ["Intercept", "log(age)", "g = a", "g = c"]
    assert design.matrix[:, 1] == pytest.approx([log(age) for age in (20, 40, 55, 60, 30)])
    assert design.trials.tolist() == [5, 6, 4, 5, 5] and not tab.shelf


def test_choices_outlast_a_typo_and_an_unreadable_table(continued):
    tab = continued(rich()).retype("50,a", "5O,a")
    assert "5O" in tab.visit.draft.error
    assert tab.retype("5O,a", "5,0,a").load().visit.draft.error
    assert tab.retype("5,0,a", "51,a").design.terms == ["Intercept", "log(age)", "g = a", "g = c"]


def test_every_column_can_be_renamed_a_letter_at_a_time(continued):
    tab = continued(rich())
    for column, names in enumerate([["", "y", "yr"], ["", "site"], ["m"], ["", "dead"]]):
        for name in names:
            tab.set_cell(0, column, name)
    assert tab.design.terms == ["Intercept", "log(yr)", "site = a", "site = c"]
    assert tab.design.successes.tolist() == [1, 4, 2, 3, 1] and tab.design.trials.sum() == 25


def test_the_event_survives_a_rename(continued):
    assert continued(Tab().paste(PLAIN).model(event=("0",))).set_cell(0, 1, "cured").design.y.tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize("order", [(1, 2, 3, 4), (1, 3, 2, 4), (4, 2, 3, 1)])
def test_the_event_follows_its_rows_through_a_relabelling(continued, order):
    tab = continued(Tab().paste(PLAIN).model(event=("0",)))
    for row in order:
        tab.set_cell(row, 1, "no" if row % 2 else "yes")
    assert (tab.design.event, tab.design.y.tolist()) == ("no", [1, 0, 1, 0])


def test_recoding_0_and_1_as_1_and_2_keeps_the_same_rows_as_events(continued):
    tab = continued(Tab().paste("x = 1, 2, 3, 4\ny = 0, 1, 0, 1").model(event=("1",)))
    assert tab.retype("0, 1, 0, 1", "1, 2, 1, 2").design.y.tolist() == [0, 1, 0, 1]


def test_a_stray_outcome_is_not_taken_for_a_non_event(continued):
    tab = continued(Tab().paste(PLAIN).model(event=("0",))).set_cell(1, 1, "10")
    assert tab.visit.draft.error and tab.load().visit.draft.error
    assert tab.set_cell(1, 1, "0").design.y.tolist() == [1, 0, 1, 0]


def test_changing_the_only_event_does_not_turn_the_others_into_events(continued):
    assert not continued(Tab().paste("x,y\n1,0\n2,1\n3,0").model(event=("1",))).set_cell(2, 1, "0").design.y.any()


def test_a_new_column_joins_the_model_and_a_rejected_one_stays_out(continued):
    tab = continued(Tab().paste("a,b,y\n1,5,0\n2,3,1\n3,9,0").model(predictors=("a",)))
    tab.retype("a,b,y\n1,5,0\n2,3,1\n3,9,0", "a,b,c,y\n1,5,,0\n2,3,,1\n3,9,,0")
    assert tab.design.terms == ["Intercept", "a"]
    assert tab.set_cell(1, 2, "7").set_cell(2, 2, "8").set_cell(3, 2, "4").design.terms == ["Intercept", "a", "c"]


@pytest.mark.parametrize("other", ["x,y\n10,0\n-99,1\n30,1\n", "u,outcome\n-99,1\n6,1\n7,0\n"])
def test_other_data_start_afresh_and_the_old_are_kept(other):
    tab = Tab().paste(PLAIN).model(event=("0",)).read(missing=("-99",)).retype(PLAIN, other)
    assert (tab.design.event, tab.design.dropped, tab.shelf) == (1, 0, ["Pasted data"])


def test_a_correction_keeps_beta_and_a_new_model_does_not():
    tab = Tab().paste(PLAIN)
    tab.visit.view |= {"m.typed.1": "log 2"}
    assert tab.set_cell(1, 0, "0").visit.view and not tab.model(squares=("x",)).visit.view

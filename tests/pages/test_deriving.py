"""The box for a derivation, on a page of its own."""

import pytest
from streamlit.testing.v1 import AppTest

from logitcore.practice.deriving import DERIVATIONS
from logitcore.practice.mistakes import MISTAKES
from logitcore.storage import keys
from tests.pages.driver import choose, open_page, press, ran, unfold, widget, words

BOX = "draft.derivation.here"


def page(derivation):
    import streamlit as st

    from pages.widgets.deriving import derive

    st.session_state.done = derive("here", derivation)


def opened(derivation="score"):
    return ran(AppTest.from_function(page, args=[derivation], default_timeout=60))


def hand_in(app, *lines):
    return press(choose(app, BOX, "\n".join(lines)), "Check")


@pytest.mark.parametrize("name", DERIVATIONS)
def test_the_solution_finishes_and_each_slip_is_explained(name):
    app = opened(name)
    for mistake, lines in DERIVATIONS[name].slips.items():
        assert MISTAKES[mistake].truth in hand_in(app, *lines).error[0].value
        assert not app.session_state.done
    assert hand_in(app, *DERIVATIONS[name].solution).session_state.done
    assert words(app).count("✓ right") == len(DERIVATIONS[name].solution)


def test_a_draft_is_kept_and_has_no_marks():
    app = choose(hand_in(opened(), "y - p"), BOX, "y + p")
    assert keys.DERIVATION.at("here").get(app.session_state.visit) == "y - p"
    assert widget(ran(app), BOX).value == "y + p"
    assert app.session_state.done and not app.success and "✓" not in words(app)
    assert "Line 1 does not follow" in words(press(app, "Check")) and not app.session_state.done


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        ([], "Write your first step."),
        (["dl/dpi * dpi/deta"], "Right so far. A derivative is still to be worked out."),
        (["y - p", "", "y - (p"], "Line 3: It stops too soon"),
        (["y - p"] * 61, "limit of 60 lines"),
    ],
)
def test_what_is_not_yet_right_says_why(lines, said):
    assert said in words(hand_in(opened(), *lines))


def test_an_unreadable_line_stays_text():
    assert not [one for one in hand_in(opened(), "![](picture.png)").markdown if "![](" in one.value]


def test_a_review_question_leads_from_the_score_to_the_hessian():
    app = unfold(choose(open_page("review"), "review.question", 2), "derive.2")
    assert len(app.text_area) == 1  # the Hessian's start would give the score away
    choose(app, "draft.derivation.review.score", "y - p")
    ran(app.button(key="check.derivation.review.score").click())
    assert len(unfold(app, "derive.2").text_area) == 2 and "reached the end" in words(app)

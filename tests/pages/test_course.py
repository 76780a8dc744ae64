"""The chapters on the page."""

import pytest

from logitcore.course.chapter import CHAPTERS, COURSE, chapter
from logitcore.practice.deriving import DERIVATIONS
from logitcore.practice.skills import SKILLS
from tests.cases import DATA
from tests.course.answers import ANSWERS
from tests.pages.driver import choose, go, open_chapter, open_page, press, upload, widget, words


def give(app, step, answer):
    if step.ask.derive:
        choose(app, f"draft.derivation.{step.place}", answer)
    elif step.ask.reach:
        for control, value in zip(step.controls, answer, strict=True):
            choose(app, f"control.{step.place}.{control.name}", value)
    else:
        choose(app, f"draft.{step.place}", answer)
    return press(app, "Check")


def labels(app):
    return [button.label for button in app.button]


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_from_end_to_end(name):
    app, steps = open_chapter(name), list(chapter(name).steps.values())
    for step in steps:
        assert app.header[0].value == step.title
        if step.ask:
            before = words(app)
            assert "Skip this step" in labels(app)
            for lines in DERIVATIONS[step.ask.derive].slips.values() if step.ask.derive else []:
                assert give(app, step, "\n".join(lines)).error and "Skip this step" in labels(app)
            right = step.solved if step.ask.reach else ANSWERS[name].get(step.id)
            give(app, step, right or "\n".join(DERIVATIONS[step.ask.derive].solution))
            opening = " ".join(step.explanation.split("$")[0].split()[:6])
            assert not app.error and words(app).count(opening) > before.count(opening)
        assert labels(app).count("Another like this") == len(step.skills)
        if step is not steps[-1]:
            press(app, "Continue")
    asked = sum(bool(step.ask) for step in steps)
    assert (f"{asked} of {asked} answered" in words(go(app, "start"))) == (name in COURSE)
    assert f"at the step “{steps[-1].title}”" in words(app)


def test_a_slip_is_answered_for_what_it_is_and_nobody_is_locked_in():
    app, step = open_chapter("score", step="residual"), chapter("score").steps["residual"]
    assert "wrong way round" in give(app, step, "1/2").error[0].value and "pulls" not in words(app)
    assert give(app, step, "1/").warning and not app.error
    assert press(app, "Skip this step").header[0].value == "When the pulls cancel"
    assert widget(press(app, "Show me"), "control.course.score.cancel.b").value == 0.7 and "total right" in words(app)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_can_be_read_whole(name):
    app = open_chapter(name, read="all")
    assert [header.value for header in app.header] == [step.title for step in chapter(name).steps.values()]
    assert not app.button and app.query_params == {"read": "all"}


def test_a_bare_address_is_the_chapter_and_a_released_link_is_the_explorer():
    assert open_chapter("score").title[0].value == "4. Which way is uphill?"
    assert open_chapter("score", example="two-groups").title[0].value == "Score"


def test_the_sidebar_names_data_only_beside_a_screen_that_shows_them():
    for app, is_named in ((open_page("start"), False), (open_chapter("score"), False), (open_page("score"), True)):
        assert any("Challenger" in own.value for own in app.sidebar.markdown) == is_named


@pytest.mark.parametrize(
    "file", ["complete_sep", "quasi_empty_cell", "dummy_trap", "grouped", "constant_y", "category_none", "year_cubic"]
)
def test_each_chapter_ends_on_the_readers_own_data(file):
    app = upload((DATA / f"{file}.csv").read_bytes(), "mine.csv")
    is_finite = app.session_state.visit.dataset.study.fit.status == "finite"
    for name in COURSE:
        app.query_params = {"step": "yours"}
        assert "mine.csv · " in words(go(app, name)) and bool(app.warning) != is_finite


def test_skills_and_chapters_point_at_each_other():
    assert all(skill.step in chapter(skill.chapter).steps for skill in SKILLS.values())
    assert all(SKILLS[skill].chapter == name for name in COURSE for skill in chapter(name).steps["recap"].skills)

import pytest
from streamlit.testing.v1 import AppTest

from logitcore.practice.kinds import named_question, question
from logitcore.practice.quiz import TOPIC_GROUPS, quiz
from logitcore.practice.skills import SKILLS
from logitcore.practice.worksheets import open_sheet
from logitcore.storage import keys
from logitcore.visit import record, revising
from tests.pages.driver import choose, go, open_page, press, ran, unfold, widget, words
from tests.practice.test_mastery import right, wrong


def answer(app, name, text):
    return ran(choose(app, f"draft.{name}", text).button(key=f"check.{name}").click())


def test_two_places_hold_two_questions_that_make_a_skill_secure():
    def chapter_end():
        from pages.widgets.practising import fresh_question

        fresh_question("read-odds-ratio", "first")
        fresh_question("read-odds-ratio", "second")

    app = ran(AppTest.from_function(chapter_end, default_timeout=60))
    visit = app.session_state.visit
    names = [keys.PLACED.at(place).get(visit) for place in ("first", "second")]
    assert words(app) == words(ran(app)) and names[0] != names[1]
    assert "One more fresh question" in words(answer(app, names[0], right(named_question(names[0]))))
    answer(app, names[1], right(named_question(names[1])))
    assert record.standings(visit)["read-odds-ratio"].state == "secure"
    press(app, "Another like this")
    assert keys.PLACED.at("first").get(visit) not in names


def test_wrong_then_the_solution_then_right_is_not_right_in_the_quiz():
    app, (kind, seed) = open_page("mistakes"), quiz(1)[0]
    name, asked = f"{kind}.{seed}", question(kind, seed)
    unfold(answer(app, name, wrong(asked)), f"solution.{name}.0")
    assert "put right" in words(answer(app, name, right(asked)))
    assert "0 right, 1 put right, 0 wrong, 9 to go" in words(choose(app, "quiz.question", 10))
    assert "Find the score :orange-badge[to revisit]" in [
        link.proto.label for link in go(app, "revise").get("page_link")
    ]


@pytest.mark.parametrize(("fold", "tick"), [("hint.0", "↻"), ("model.0", "↻"), ("words.0", "✓")])
def test_a_review_questions_help_is_remembered_after_it_is_closed(fold, tick):
    app = go(go(unfold(open_page("review"), fold), "fit"), "review")
    assert widget(answer(app, "review-1", "log(1-p)"), "review.question").options[0] == f"Question 1 {tick}"


def test_a_sheets_solution_counts_against_its_own_question_only():
    app = choose(choose(open_page("worksheets"), "worksheets.view", "open"), "sheets.open", "1-2-1001")
    names = [f"{kind}.{seed}" for kind, seed in open_sheet("1-2-1001").questions]
    unfold(app, f"solution.{names[0]}.0")
    for name in names:
        answer(app, name, right(named_question(name)))
    assert [own.outcome for own in record.history(app.session_state.visit)] == ["helped", "unaided"]


@pytest.mark.parametrize("topic", TOPIC_GROUPS)
def test_a_quiz_on_one_topic(topic):
    app = choose(choose(open_page("mistakes"), "quiz.question", 7), "quiz.topic", topic)
    for kind, seed in quiz(1, topic):
        answer(app, f"{kind}.{seed}", right(question(kind, seed)))
        press(app, "Next question" if (kind, seed) != quiz(1, topic)[-1] else "See the summary")
    assert f"{len(quiz(1, topic))} right, 0 wrong, 0 to go" in words(app)


@pytest.mark.parametrize("skill", SKILLS)
def test_revising_a_skill_from_its_example_until_it_is_secure(skill):
    app = choose(open_page("revise"), "revise.skill", skill)
    visit = app.session_state.visit
    assert "Step 3." in words(app) and not app.text_input
    press(app, "Try one with gaps")
    for name, step in revising.current(visit).gaps.items():
        answer(app, name, right(step))
    for label in ("Try one on my own", "Next question"):
        assert "Step 1." not in words(press(app, label))
        task = revising.current(visit)
        answer(app, task.name, right(task.question))
    assert "This skill is secure." in words(app)


def test_the_student_may_ask_for_more_help_or_less():
    app = choose(open_page("revise"), "revise.support", "none")
    assert "Step 1." not in words(app) and "Skip this one" in [button.label for button in app.button]
    choose(app, "revise.support", "gaps")
    press(press(app, "Fill this gap for me"), "Fill this gap for me")
    assert widget(press(app, "Try one with gaps"), "revise.support").value == "gaps"

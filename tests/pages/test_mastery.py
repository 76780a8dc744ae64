from streamlit.testing.v1 import AppTest

from logitcore.practice.kinds import named_question
from logitcore.practice.question import LETTERS
from logitcore.storage import keys
from logitcore.visit import record
from tests.pages.driver import choose, press, ran, words


def right(asked):
    return asked.key or LETTERS[asked.right_option]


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

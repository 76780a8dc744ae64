from logitcore.practice.kinds import question
from logitcore.practice.question import LETTERS
from logitcore.practice.quiz import quiz
from logitcore.practice.worksheets import open_sheet
from tests.pages.driver import choose, go, name, open_page, press, ran, unfold, widget, words


def answer(app, asked, text):
    return ran(choose(app, f"draft.{asked}", text).button(key=f"check.{asked}").click())


def test_a_quiz_with_one_miss_and_a_retry():
    app = choose(open_page("mistakes"), "quiz.number", 42)
    for at, (kind, seed) in enumerate(quiz(42)):
        asked = question(kind, seed)
        assert not app.success and not app.error
        answer(app, f"{kind}.{seed}", "0" if at == 2 else asked.key or LETTERS[asked.right_option])
        assert bool(app.error) == (at == 2) != bool(app.success)
        press(app, "Next question" if at < 9 else "See the summary")
    go(go(app, "fit"), "mistakes")
    assert "9 right, 1 wrong" in words(app) and "1× Expecting residuals to sum to zero" in words(app)
    press(app, "Retry my misses")
    assert widget(app, "quiz.question").value == 2 and not app.error
    before = words(app)
    assert words(press(app, "Another like this")) != before


def test_unreadable_text_counts_no_attempt():
    app = answer(open_page("review"), "review-1", "log(1+theta)")
    assert "theta" in app.warning[0].value and "review-1" not in app.session_state.visit.answers


def test_model_answers_wait_to_be_asked_for():
    app = open_page("review")
    for at in range(5):
        assert not choose(app, "review.question", at).checkbox
        assert len(unfold(app, f"model.{at}", f"hint.{at}", f"words.{at}").checkbox) == 3


def test_working_points_to_the_first_wrong_cell():
    app = open_page("working", example="three-points")
    cells = {box.label: name(box) for box in app.text_input}
    choose(choose(app, cells["π₂"], "2"), cells["r₂"], "-1")
    assert not app.error
    said = words(press(app, "Check my working"))
    assert "The first wrong cell is π₂ **Odds and probability confused" in said and "follows on" in said
    assert "569/900" not in said and "569/900" in words(unfold(app, cells["π₂"].removesuffix(".pi.1")))


def test_a_sheet_number_reopens_its_problems():
    app = choose(choose(open_page("worksheets"), "worksheets.view", "open"), "sheets.open", "1-63-1001")
    assert len(app.button) == len(open_sheet("1-63-1001").questions) == 12
    assert "not a sheet number" in choose(app, "sheets.open", "1-99-1").error[0].value


def test_another_like_this_keeps_the_record_and_never_repeats():
    app = choose(choose(open_page("mistakes"), "quiz.number", 42), "quiz.question", 2)
    kind, seed = quiz(42)[2]
    for k in range(12):
        answer(app, f"{kind}.{seed}", str(1000 + k))
    seen = [app.main.markdown[0].value]
    while any(button.label == "Another like this" for button in app.button):
        seen.append(press(app, "Another like this").main.markdown[0].value)
    assert len(set(seen)) == len(seen) > 3
    assert "0 right, 1 wrong, 9 to go" in words(choose(app, "quiz.question", 10)) and "12× Another slip" in words(app)
    assert press(app, "Retry my misses").main.markdown[0].value == seen[0]

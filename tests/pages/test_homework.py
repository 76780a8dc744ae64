"""The instructor's page and the student's."""

import pytest

from logitcore.homework.assignment import from_address
from logitcore.homework.setting import planned
from logitcore.homework.variants import Variants
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.skills import SKILLS
from logitcore.storage.work import to_file
from logitcore.visit import assigned
from tests.homework.classes import file_of, right, slips, wrong
from tests.pages.driver import choose, go, open_page, press, ran, reopen, unfold, words

WEEK = planned("Week 3", ["find-probability"], 2)
NUMBER, CHOICE = Variants(WEEK).of("Ann")


def named(app, name):
    app.text_input(key="student").set_value(name)
    return press(app, "Start")


def begun(assignment=WEEK, name="Ann"):
    return named(open_page("assignment", a=assignment.link), name)


def answer(app, text):
    (app.radio or app.text_input)[0].set_value(text)
    return press(app, "Check")


def press_key(app, key):
    return ran(app.button(key=key).click())


def dropped(app, **files):
    uploader = choose(app, "homework.view", "mark").main.file_uploader[0]
    return ran(uploader.set_value([(name, content, "application/json") for name, content in files.items()]))


def setting(**query):
    app = choose(open_page("homework", **query), "homework.title", "Week 3")
    return choose(choose(app, "homework.skills", ["find-probability"]), "homework.count", 2)


def test_a_link_is_shown_only_for_the_choices_that_made_it():
    assert "Give the assignment a title" in words(press(open_page("homework"), "Make the link"))
    app = setting()
    assert not app.code
    assert from_address(press(app, "Make the link").code[0].value) == WEEK
    assert not choose(app, "homework.count", 3).code
    assert from_address(unfold(app, "set earlier").code[0].value) == WEEK


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("beetles", "Give this one link"),
        ("penguins", "Give this one link"),
        ("berkeley", "no numeric predictor"),
        ("intercept-only", "no numeric predictor"),
        ("quasi-separated", "no finite estimate"),
        ("two-groups", "at least 4 different values"),
    ],
)
def test_own_data(name, said):
    app = press(choose(setting(example=name), "homework.on data", True), "Make the link")
    assert "anyone who has the link can read them" in words(app) and said in words(app)
    assert bool(app.code) == (said == "Give this one link")


def test_three_tries_and_then_no_more():
    app = begun()
    for text in ("7", "7", "what?", "8"):
        answer(app, text)
    assert "1 try left" in words(app)
    assert "no tries left" in words(answer(app, "9")) and not app.text_input


def test_a_doubt_about_a_right_guess_waits_for_check():
    """Its other reading is right, so an early doubt would confirm the guess."""
    app = begun()
    for guess in (right(NUMBER), "0.123"):
        assert not ran(app.text_input[0].set_value(f"{guess} (0.5)")).warning
    assert "2 tries left" in words(press(app, "Check"))
    assert "more than one way" in words(answer(app, f"{right(NUMBER)} (0.5)")) and "2 tries left" in words(app)


def test_the_other_conventions_label_cannot_test_a_guess():
    assignment = planned("T", ["find-loglik"], 2)
    asked = Variants(assignment).of("Ann")[0]
    assert asked.target.quantities == ("loglik",)
    app = begun(assignment)
    replies = [answer(app, f"loss = {guess:.4f}").warning[0].value for guess in (-asked.target.key, 0.123)]
    assert replies[0] == replies[1] and "3 tries" in words(app)


def test_a_later_try_is_ticked_like_the_first():
    app = answer(answer(begun(), "7"), right(NUMBER))
    assert app.main.get("button_group")[0].options == ["1 ✓", "2", "Hand in"]


def test_a_slip_that_no_step_teaches_links_to_no_lesson():
    app = answer(begun(name="Bo"), "0.95")  # η = 2.9, so π = 0.948
    assert app.error[0].proto.title == "Not right. Rounded too far" and not app.main.get("page_link")
    assert answer(app, "2.9").main.get("page_link")


def test_what_is_left_to_do_is_said_before_the_download():
    app = press_key(press_key(begun(), "next"), "next")
    assert [own.type for own in app.main if own.type in ("warning", "download_button")] == [
        "warning",
        "download_button",
    ]


@pytest.mark.parametrize("skill", SKILLS)
def test_a_reply_names_the_slip_and_says_nothing_of_these_numbers(skill):
    assignment = planned("T", [skill], 2, tries=1)
    app = begun(assignment)
    for asked in Variants(assignment).of("Ann"):
        slip, text = slips(asked)[0]
        (error,) = answer(app, text).error
        assert error.proto.title == f"Not right. {MISTAKES[slip].name}" and not app.expander
        general = "" if asked.options else MISTAKES[slip].truth
        assert error.value.removeprefix(general).strip() == "You have no tries left at this question."
        press_key(app, "next")


def test_a_corrected_name_loses_nothing():
    app = press_key(answer(begun(name="Ann"), right(NUMBER)), "change name")
    assert "do not carry over" in words(app)
    app = press_key(press_key(named(app, "Anne"), "next"), "next")
    assert "0 of 2 right" in words(app) and "answers under another name" in words(app)
    assert "Right." in words(press(app, "Go back to “Ann”, with 1 of 2 answered"))
    assert "Right." in words(named(press_key(app, "change name"), "ANN"))


def test_an_answer_that_was_not_checked_is_pointed_out():
    app = begun()
    ran(app.text_input[0].set_value(right(NUMBER)))
    assert "not pressed **Check** in question 1" in words(press_key(press_key(app, "next"), "next"))


def test_saved_work_joins_the_answers_and_gives_no_further_try():
    first = answer(press_key(answer(begun(), right(NUMBER)), "next"), right(CHOICE))
    second = answer(press_key(begun(), "next"), wrong(CHOICE))
    visit = reopen(second, to_file(first.session_state.visit.work())).session_state.visit
    assert assigned.doing(visit, WEEK).hand_in(visit).answers == ((right(NUMBER),), (wrong(CHOICE),))


def test_a_damaged_link_does_not_show_the_last_assignment():
    app = begun()
    app.query_params["a"] = WEEK.link[:-5]
    assert "damaged or cut short" in words(ran(app)) and app.title[0].value == "Assignment"


def test_the_way_back_and_a_link_without_answers():
    app = answer(begun(), "0.123456")
    assert unfold(app, "link").sidebar.code[0].value == f"/assignment?a={WEEK.link}"
    app.query_params.clear()
    for page, label in (("score", "Back to your assignment"), ("homework", "Go back to your assignment “Week 3”")):
        assert label in [own.proto.label for own in go(app, page).main.get("page_link")]
    assert "2 tries left" in words(go(app, "assignment"))


def test_the_app_asks_which_assignment_is_meant():
    easier = planned("Week 3", ["convert-odds"], 2)
    app = dropped(open_page("homework"), a=file_of(WEEK, "Ann Lee"), b=file_of(easier, "Bo"), c=b"?")
    assert "Which assignment did you set?" in words(app) and not app.header
    assert "b It is for an assignment with the same title" in words(press_key(app, f"mark.{WEEK.id}"))
    assert "Bo 2 2 2" in words(choose(app, "homework.pasted", f"/assignment?a={easier.link}"))
    assert b"Ann Lee" not in to_file(app.session_state.visit.work())
    assert "Ann Lee" not in words(press(app, "Clear the pile")) and not app.session_state.visit.desk.pile.size


def test_two_of_ones_own_assignments_cast_no_suspicion():
    app = press(choose(press(setting(), "Make the link"), "homework.title", "Week 4"), "Make the link")
    app = dropped(app, a=file_of(WEEK, "Ann"), b=file_of(planned("Week 4", ["find-probability"], 2), "Bo"))
    assert "more than one that you set" in words(app) and "easier" not in words(app)


def test_homework_leads_to_the_question_banks():
    (link,) = open_page("homework").main.get("page_link")
    assert (link.proto.page, link.proto.query_string) == ("worksheets", "view=bank")


def test_later_files_join_the_pile():
    app = dropped(press(setting(), "Make the link"), a=file_of(WEEK, "Ann"))
    assert app.header[0].value == "1 hand-in marked"
    assert dropped(app, b=file_of(WEEK, "Bo")).header[0].value == "2 hand-ins marked"

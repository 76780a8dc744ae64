"""Asking one question, marking it, and naming the mistake."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from logitcore.practice import attempts
from logitcore.practice.conventions import with_conversion
from logitcore.practice.marking import RULE, Marked, Numeric
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import LETTERS, Question
from logitcore.storage import keys
from logitcore.storage.key import Key
from logitcore.visit import record
from pages.widgets import controls, show
from pages.widgets.contents import PAGES, chapter_link
from pages.widgets.state import handler, visit

TICKS: dict[attempts.Standing, str] = {"open": "", "right": " ✓", "mended": " ↻", "wrong": " ✗"}


def given(name: str) -> attempts.Attempts:
    return controls.get(keys.ATTEMPTS.at(name))


def standing(name: str, asked: Question) -> attempts.Standing:
    return record.standing(visit(), name, asked)


def reopen(name: str) -> None:
    keys.ATTEMPTS.at(name).set(visit(), attempts.restarted(given(name)))
    keys.DRAFT.at(name).clear(visit())


def prose(text: str) -> None:
    """Markdown sets display maths only when its dollar signs have lines to themselves."""
    st.markdown(text.replace("$$", "\n$$\n"))


def ask(name: str, asked: Question, lead: str = "") -> None:
    record.meet(visit(), name, asked)
    prose(lead + asked.prompt)
    last = attempts.latest(given(name))
    draft = controls.draft_over(keys.DRAFT.at(name), last)
    with st.container(key=f"answering {name}"):  # browser/manners.js makes Enter press the button in here
        answer = answer_box(asked, draft)
        pressed = st.button("Check", key=f"check.{name}", type="primary", on_click=_hand_in, args=[name, asked])
    with st.container():  # below the button, which it would otherwise move in the middle of a click
        reading = asked.check(answer)
        say_how_it_reads(reading, answer, pressed)
        if reading.verdict != "unreadable" and answer == last:
            feedback(reading, is_mended=standing(name, asked) == "mended")


def answer_box(asked: Question, draft: Key[str]) -> str:
    return _choose(asked, draft) if asked.options else _type(asked, draft)


def say_how_it_reads(reading: Marked, answer: str, pressed: bool) -> None:
    if reading.read_as:
        st.markdown(f"Read as $\\displaystyle {reading.read_as}$")
    is_plainly_unreadable = bool(answer) and not reading.is_in_doubt  # a doubt tells that the answer is nearly right
    if reading.verdict == "unreadable" and (is_plainly_unreadable or pressed):
        show.pointer(answer, reading.message + " No attempt was counted.", reading.position)


def _choose(asked: Question, draft: Key[str]) -> str:
    options = {letter: f"**{letter}.** {option.text}" for letter, option in zip(LETTERS, asked.options, strict=False)}
    return controls.radio("Your answer", options, draft)


def _type(asked: Question, draft: Key[str]) -> str:
    if isinstance(asked.target, Numeric):
        key = asked.target.key
        vector = ", ".join(["1/2", "-3", "0.25", "4"][: key.size])
        example, rule = ["2/7", vector, "1, 2; 3, 4"][key.ndim], RULE
    else:
        example, rule = "2 log(eta) + pi", "Type eta for η, and pi or p for the probability."
    answer = controls.text("Your answer", draft, placeholder=f"such as {example}", autocomplete="off", width=480)
    st.caption(rule)
    return answer


def _hand_in(name: str, asked: Question) -> None:
    record.hand_in(visit(), name, asked, controls.as_typed(keys.DRAFT.at(name)))


def feedback(marked: Marked, *, is_mended: bool = False) -> None:
    if is_mended:
        words = "Right. As it came after a miss or some help, it counts as put right (↻), not as right first time."
        st.success(words, icon=":material/replay:")
    elif marked.verdict == "correct":
        st.success("Right.", icon=":material/check_circle:")
    elif marked.mistake is None:
        st.error("Not right, and not a slip that the app recognises.", icon=":material/cancel:")
    else:
        mistake = MISTAKES[marked.mistake]
        words = with_conversion(f"{marked.message} {mistake.truth}", marked.mistake, marked.conversion)
        st.error(words, icon=":material/cancel:", title=f"Not right. {mistake.name}")
        if mistake.step:
            lesson_link(mistake.lesson, mistake.step)


def lesson_link(lesson: str, step: str = "") -> None:
    chapter_link(lesson, f"Lesson: {PAGES[lesson].title}", step=step)


def help_fold(label: str, key: str, helps_with: Mapping[str, Question], icon: str | None = None) -> Any:
    """A fold for a hint or a solution. Opening it is recorded against each of those questions, by id."""

    def note() -> None:
        for name, asked in helps_with.items():
            record.see_help(visit(), name, asked)

    # As a callback it runs before the work goes to the browser, so a reload cannot undo it.
    box = st.expander(label, key=f"open.{key}", icon=icon, on_change=handler(f"open.{key}", note))
    if box.open:  # after a lost connection there is no callback to run
        note()
    return box


def solution(name: str, asked: Question) -> None:
    box = help_fold("Show the worked solution", f"solution.{name}.{attempts.restarts(given(name))}", {name: asked})
    if box.open:
        with box:
            prose("\n\n".join(asked.solution))

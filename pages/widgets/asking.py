"""Asking one question, marking it, and naming the mistake."""

import streamlit as st

from logitcore.practice import attempts
from logitcore.practice.marking import RULE, Marked, Numeric
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import LETTERS, Question
from logitcore.storage import keys
from pages.widgets import controls, show
from pages.widgets.router import PAGES, link
from pages.widgets.state import visit

TICKS: dict[attempts.Standing, str] = {"open": "", "right": " ✓", "wrong": " ✗"}


def given(name: str) -> attempts.Attempts:
    return controls.get(keys.ATTEMPTS.at(name))


def standing(name: str, asked: Question) -> attempts.Standing:
    return attempts.standing(given(name), asked)


def reopen(name: str) -> None:
    keys.ATTEMPTS.at(name).set(visit(), attempts.restarted(given(name)))
    keys.DRAFT.at(name).clear(visit())


def prose(text: str) -> None:
    """Markdown sets display maths only when its dollar signs have lines to themselves."""
    st.markdown(text.replace("$$", "\n$$\n"))


def ask(name: str, asked: Question) -> None:
    prose(asked.prompt)
    last = attempts.latest(given(name))
    draft = keys.DRAFT.at(name).otherwise(last)
    if asked.options:
        options = {
            letter: f"**{letter}.** {option.text}" for letter, option in zip(LETTERS, asked.options, strict=False)
        }
        answer = controls.radio("Your answer", options, draft)
    else:
        example = (
            ["such as 2/7", "such as 1/2, -3", "such as 1, 2; 3, 4"][asked.target.key.ndim]
            if isinstance(asked.target, Numeric)
            else "such as 2 log(eta) + pi"
        )
        answer = controls.text("Your answer", draft, placeholder=example, autocomplete="off", width=480)
        st.caption(RULE if isinstance(asked.target, Numeric) else "Type eta for η, and pi or p for the probability.")
    reading = asked.check(answer)
    if reading.read_as:
        st.markdown(f"Read as $\\displaystyle {reading.read_as}$")
    pressed = st.button("Check", key=f"check.{name}", type="primary", on_click=_hand_in, args=[name, asked])
    if reading.verdict == "unreadable" and (answer or pressed):
        show.pointer(answer, reading.message + " No attempt was counted.", reading.position)
    elif answer and answer == last:
        feedback(reading)


def _hand_in(name: str, asked: Question) -> None:
    answer = st.session_state.get(keys.DRAFT.at(name).name) or ""
    if (after := attempts.handed_in(given(name), asked, answer)) != list(given(name)):
        keys.ATTEMPTS.at(name).set(visit(), after)


def feedback(marked: Marked) -> None:
    if marked.verdict == "correct":
        st.success("Right.", icon=":material/check_circle:")
    elif marked.mistake is None:
        st.error("Not right, and not a slip that the app recognises.", icon=":material/cancel:")
    else:
        mistake = MISTAKES[marked.mistake]
        st.error(f"{marked.message} {mistake.truth}", icon=":material/cancel:", title=f"Not right. {mistake.name}")
        lesson_link(mistake.lesson)


def lesson_link(lesson: str) -> None:
    link(lesson, f"Lesson: {PAGES[lesson].title}")


def solution(name: str, asked: Question) -> None:
    box = show.folded("Show the worked solution", f"solution.{name}.{attempts.restarts(given(name))}")
    if box.open:
        with box:
            prose("\n\n".join(asked.solution))

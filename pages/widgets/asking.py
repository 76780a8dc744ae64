"""Asking one question, marking it, and naming the mistake."""

import streamlit as st

from logitcore.practice.marking import RULE, Marked, Numeric
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import LETTERS, Question
from pages.widgets import controls, show
from pages.widgets.controls import private
from pages.widgets.router import PAGES, link

KEPT_ATTEMPTS = 8


def question_id(kind: str, seed: int) -> str:
    return f"{kind}.{seed}"


def attempts(name: str) -> list[str]:
    """The answers handed in, oldest first. An empty one marks a fresh start."""
    kept = private(name).value
    return [answer for answer in kept if isinstance(answer, str)] if isinstance(kept, list) else []


def latest(name: str, asked: Question) -> Marked | None:
    given = attempts(name)
    return asked.check(given[-1]) if given and given[-1] else None


def reopen(name: str) -> None:
    private(name).save([*attempts(name), ""][-KEPT_ATTEMPTS:])
    private(f"draft.{name}").save(None)


def status(name: str, asked: Question) -> str:
    marked = latest(name, asked)
    return "" if marked is None else " ✓" if marked.verdict == "correct" else " ✗"


def prose(text: str) -> None:
    """Markdown sets display maths only when its dollar signs have lines to themselves."""
    st.markdown(text.replace("$$", "\n$$\n"))


def ask(name: str, asked: Question) -> None:
    prose(asked.prompt)
    draft = private(f"draft.{name}")
    draft = draft if draft.value is not None else draft._replace(value=[None, *attempts(name)][-1])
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
    elif answer and [answer] == attempts(name)[-1:]:
        feedback(reading)


def _hand_in(name: str, asked: Question) -> None:
    answer = st.session_state.get(f"draft.{name}") or ""
    if asked.check(answer).verdict != "unreadable" and [answer] != attempts(name)[-1:]:
        private(name).save([*attempts(name), answer][-KEPT_ATTEMPTS:])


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
    box = show.folded("Show the worked solution", f"solution.{name}.{attempts(name).count('')}")
    if box.open:
        with box:
            prose("\n\n".join(asked.solution))

"""One step of a chapter on the page: its text, its figure with any controls, and its question."""

import re
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logitcore.course import progress
from logitcore.course.blocks import AskBlock, Control, FigureBlock
from logitcore.course.piece import Piece
from logitcore.course.step import Reply, Setting, Step, usable, written
from logitcore.display.charts.plot import Figure
from logitcore.listing import Listing
from logitcore.practice import attempts
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import LETTERS
from logitcore.storage import keys
from logitcore.storage.key import Key
from pages.widgets import controls, show
from pages.widgets.contents import explorer_link, link
from pages.widgets.deriving import derive
from pages.widgets.practising import fresh_question
from pages.widgets.state import visit

# In pixels, so that a figure and its controls share a laptop's screen.
CHART_ROOM, CHART_TALLEST, ROOM_FOR_OTHERS = 470, 400, 80


def show_step(step: Step) -> DeltaGenerator:
    """Gives the place below it for the buttons that turn the page."""
    is_answered = step.ask is not None and progress.is_answered(visit(), step)
    with st.container(key=f"step-of-{step.id}"):
        _text(step)
        setting: Setting = ()
        if step.figure:
            with _beside(step):
                setting = _figure(step, step.figure, is_answered, None)
        if step.skills:
            st.markdown("**Two fresh questions.** Their numbers are your own, and they count towards your skills.")
            with st.grid(2, min_column_width=360, key="wide-questions"):
                for at, skill in enumerate(step.skills):
                    with st.container():
                        fresh_question(skill, f"{step.place}.{at}")
        after = st.container()
    with after:
        if step.ask and step.ask.derive:
            _derivation(step, step.ask)
        elif step.ask:
            _question(step, step.ask, setting)
        # On a phone, course.css moves a figure that the answer has changed down to the words that explain it.
        is_redrawn = is_answered and step.figure and step.figure.then and not step.controls
        with st.container(key=f"after-redrawn-{step.id}" if is_redrawn else None):
            if is_answered:
                _prose(step.explanation)
    return after


def show_worked(step: Step) -> None:
    with st.container(key=f"step-of-{step.id}"):
        _text(step)
        if step.figure:
            with _beside(step):
                _figure(step, step.figure, True, step.solved)
        with st.container(gap="xsmall"):
            if step.ask:
                answer = f"\n\n**Answer:** {step.key}" if step.key else ""
                st.container(border=True).markdown(
                    f"**{'Task' if step.ask.reach else 'Question'}:** {step.ask.prompt}{answer}"
                )
                _prose(step.explanation)


def _beside(step: Step) -> DeltaGenerator:
    """The reader's own data may have many columns, so they get the full width below the text."""
    place = "wide" if step.figure and step.figure.own else "beside"
    return st.container(key=f"{place}-{step.id}", gap="xsmall")


def _prose(text: str) -> None:
    """A mark after a formula goes inside it, or it could begin a line."""
    st.markdown(re.sub(r"(?<![$\s])\$([,.:;?])", r"\\text{\1}$", text))


def _text(step: Step) -> None:
    with st.container(gap=None):
        st.header(step.title, anchor=False)
        _prose(step.text)


# The figure.


def _figure(step: Step, figure: FigureBlock, is_answered: bool, opening: Setting | None) -> Setting:
    """`opening` is where the controls stand until they are moved, if that is not their start."""
    if figure.own:
        _own_figure(step)
        return ()
    place = st.container(gap="xsmall")
    starts = opening or [control.start for control in step.controls]
    with st.container(horizontal=True, gap="medium"):
        setting = tuple(_control(step, *own) for own in zip(step.controls, starts, strict=True))
    with place:
        pieces = step.pieces(setting, is_answered)
        if opening is not None and figure.then:  # the text speaks of one kind of thing, and the explanation of another
            pieces = [own for own in step.pieces(setting, False) if type(own) is not type(pieces[0])] + pieces
        _draw(pieces)
    return setting


def _own_figure(step: Step) -> None:
    study = show.data_in_use()
    if study.fit.status != "finite":
        show.the_verdict(study)
    _draw(step.own_pieces(study))
    with st.container(horizontal=True):
        link("data", "Use other data")
        explorer_link(step.chapter, "See more in the explorer")


def _control(step: Step, control: Control, start: Any) -> Any:
    if control.step is None:
        return controls.toggle(control.label, keys.STEP_SWITCH.at(step.place, control.name).otherwise(bool(start)))
    number = type(control.step)
    key = keys.STEP_SLIDER.at(step.place, control.name).otherwise(number(start))
    bounded = key.within(number(control.low), number(control.high))
    return usable(control, controls.slider(control.label, bounded, step=control.step, format="%g"))


def _draw(pieces: list[Piece]) -> None:
    charts = sum(isinstance(piece, Figure) for piece in pieces)
    room = CHART_ROOM - ROOM_FOR_OTHERS * (len(pieces) - charts)
    for piece in pieces:
        if isinstance(piece, Figure):
            height = piece.spec["height"] if _has_named_rows(piece) else min(room // charts, CHART_TALLEST)
            show.chart(replace(piece, spec=piece.spec | {"height": height}))
        elif isinstance(piece, Listing):
            show.table(piece)
        elif piece:
            st.markdown(piece)


def _has_named_rows(figure: Figure) -> bool:
    """Its height then depends on how many there are."""
    return bool(figure.spec["layer"][0]["encoding"].get("y", {}).get("type") == "nominal")


# The question.


def _question(step: Step, ask: AskBlock, setting: Setting) -> None:
    last = attempts.latest(controls.get(keys.ATTEMPTS.at(step.place)))
    draft = keys.DRAFT.at(step.place).otherwise(last)
    with st.container(border=True, gap="xsmall", key=f"answering {step.id}"):
        _prose(ask.prompt)
        answer = written(setting) if ask.reach else _answer(ask, draft)
        with st.container(horizontal=True, vertical_alignment="center"):
            pressed = st.button("Check", key=f"check.{step.place}", type="primary", on_click=_hand_in, args=[step])
            reply = step.check(answer)
            if answer == last and reply.verdict == "correct":
                st.markdown(":green[:material/check_circle: **Right.**]", width="content")
            _show_me(step)
        if reply.verdict == "unreadable" and (answer or pressed):
            show.pointer(answer, reply.text, reply.position)
        elif answer == last and reply.verdict == "incorrect":
            _answer_the_slip(reply)
        if controls.get(keys.STEP_STANDING.at(step.place)) == "shown" and step.key:
            st.markdown(f"**Answer:** {step.key}")


def _answer(ask: AskBlock, draft: Key[str]) -> str:
    if ask.options:
        return controls.radio("Your answer", dict(zip(LETTERS, (own.text for own in ask.options), strict=False)), draft)
    hint = "A formula" if ask.formula else "A fraction, or 3 significant figures"
    return controls.text("Your answer", draft, placeholder=hint, autocomplete="off", label_visibility="collapsed")


def _control_keys(step: Step) -> list[Key[Any]]:
    return [(keys.STEP_SLIDER if own.step else keys.STEP_SWITCH).at(step.place, own.name) for own in step.controls]


def _hand_in(step: Step) -> None:
    assert step.ask is not None
    if step.ask.reach:
        answer = written(tuple(map(controls.as_shown, _control_keys(step))))
    else:
        answer = controls.as_typed(keys.DRAFT.at(step.place))
    key, verdict = keys.ATTEMPTS.at(step.place), step.check(answer).verdict
    if verdict != "unreadable" and answer != attempts.latest(controls.get(key)):
        key.set(visit(), [*controls.get(key), answer])
    if verdict == "correct":
        _mark_right(step)


def _mark_right(step: Step) -> None:
    if not progress.is_answered(visit(), step):
        controls.put(keys.STEP_STANDING.at(step.place), "right")


def _show_me(step: Step) -> None:
    def reveal() -> None:
        controls.put(keys.STEP_STANDING.at(step.place), "shown")
        for key, value in zip(_control_keys(step), step.solved, strict=True):
            controls.put(key, value)

    if not progress.is_answered(visit(), step):
        st.button("Show me", key=f"show.{step.place}", type="tertiary", on_click=reveal)


def _answer_the_slip(reply: Reply) -> None:
    reading = f"Your answer reads as ${reply.read_as}$. " if reply.read_as else ""
    title = f"Not yet. {MISTAKES[reply.mistake].name}" if reply.mistake else "Not yet"
    st.error(reading + reply.text, icon=":material/cancel:", title=title)


def _derivation(step: Step, ask: AskBlock) -> None:
    with st.container(border=True, gap="xsmall", key=f"answering {step.id}"):
        _prose(ask.prompt)
        if derive(step.place, ask.derive) and not progress.is_answered(visit(), step):
            _mark_right(step)
            st.rerun()
        _show_me(step)

from functools import partial
from typing import Any

import streamlit as st

from logitcore.data.table import counted, quoted
from logitcore.display import homework
from logitcore.display.escaping import markdown
from logitcore.errors import InputError
from logitcore.homework.assignment import Assignment, from_link
from logitcore.homework.hand_in import to_file
from logitcore.homework.names import NAME_CHARACTERS
from logitcore.homework.sample_kinds import SAMPLE_KINDS
from logitcore.homework.tries import Outcome, advice, reading
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import LETTERS, Question
from logitcore.practice.skills import SKILLS
from logitcore.storage import keys
from logitcore.visit import assigned
from logitcore.visit.assigned import Doing
from pages.widgets import address, asking, assignments, controls, show
from pages.widgets.router import ensure_routed
from pages.widgets.state import handler, visit

ensure_routed()

NOT_AN_EXAM = (
    "This is homework, and not an exam. It shows no solutions, but the rest of the app can work any problem of these "
    "kinds, so you will learn only by doing them yourself."
)
OTHER_QUESTIONS = (
    "Another spelling gets **other questions**, so your answers do not carry over. They stay under the earlier name, "
    "and you can go back to it. If you have done much under a misspelt name, hand that in and tell your instructor."
)


def ask_for_name(assignment: Assignment) -> None:
    terms, earlier = assignment.terms, assigned.names_used(visit(), assignment)
    st.markdown(
        f"This assignment has {counted(len(terms.kinds), 'question')}, each worth one mark. You have "
        f"{homework.tries(terms.tries)} at a typed answer, and one at a choice. At the end you download one file, and "
        "hand it in where your instructor asks. This browser keeps your answers, so you can stop and come back."
    )
    if any(own.answered(visit()) for own in earlier):
        st.warning(OTHER_QUESTIONS, icon=":material/warning:")
    else:
        st.info(NOT_AN_EXAM, icon=":material/info:")
    with st.container(key="answering name"):  # so that Enter presses the button
        label = "Your name or student number"
        st.text_input(label, key="student", max_chars=NAME_CHARACTERS, autocomplete="off", width=480)
        st.caption("Your questions are drawn from it, so check its spelling. Spaces and capitals make no difference.")
        st.button("Start", type="primary", on_click=handler("start", partial(start, assignment)))
    if refusal := st.session_state.pop("name refused", ""):
        st.warning(markdown(refusal))
    for own in earlier:
        go_back_button(own)


def start(assignment: Assignment) -> None:
    try:
        assigned.start(visit(), assignment, st.session_state.get("student", ""))
    except InputError as error:
        st.session_state["name refused"] = str(error)


def go_back_button(other: Doing) -> None:
    label = f"Go back to {quoted(other.name)}, with {other.answered(visit())} of {len(other.positions)} answered"
    back = handler(f"back {other.person}", partial(assigned.start, visit(), other.assignment, other.name))
    st.button(markdown(label), key=f"back.{other.person}", icon=":material/history:", on_click=back)


def work(doing: Doing) -> None:
    outcomes = [doing.outcome(visit(), at) for at in doing.positions]
    place = keys.HOMEWORK_PLACE.at(doing.assignment.id, doing.person)
    ticks = asking.TICKS | {"mended": asking.TICKS["right"]}  # a later try earns the whole mark
    tabs = {at: f"{at + 1}{ticks[own.standing]}" for at, own in enumerate(outcomes)}
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        at = controls.switch("Question", tabs | {len(tabs): "Hand in"}, place, label_visibility="collapsed")
        change = handler("change name", partial(assigned.ask_for_name, visit(), doing.assignment))
        label = markdown(f"You are {quoted(doing.name)}. Change the name")
        st.button(label, key="change name", type="tertiary", icon=":material/edit:", on_click=change)
    if at == len(tabs):
        hand_in(doing, outcomes)
        return
    terms = doing.assignment.terms
    data = terms.data if terms.kinds[at] in SAMPLE_KINDS else None
    with st.container(border=True):
        heading = f"**Question {at + 1} of {len(tabs)}. {SKILLS[doing.assignment.skills[at]].name}.**"
        st.markdown(f"{heading} {markdown(homework.about_the_data(data))}" if data else heading)
        one_question(doing, at, outcomes[at])
    with st.container(horizontal=True, vertical_alignment="center"):
        label = "Next question" if at + 1 < len(tabs) else "Go to hand in"
        look: Any = "secondary" if outcomes[at].tries_left else "primary"
        st.button(label, key="next", type=look, on_click=controls.put, args=[place, at + 1])
        if st.button("Practise this skill, with solutions", icon=":material/target:"):
            controls.put(keys.REVISE_SKILL, doing.assignment.skills[at])
            st.switch_page("pages/revise.py")
    if data:
        assignments.data_fold(data)


def one_question(doing: Doing, at: int, so_far: Outcome) -> None:
    asked, name = doing.questions[at], doing.id(at)
    asking.prose(asked.prompt)
    last = so_far.counted[-1] if so_far.counted else ""
    if not so_far.tries_left:
        closed(asked, last)
        reply(asked, so_far)
        return
    draft = controls.draft_over(keys.DRAFT.at(name), last)
    check = handler("check", lambda: doing.try_answer(visit(), at, controls.as_typed(draft)))
    with st.container(key=f"answering {name}"):
        answer = asking.answer_box(asked, draft)
        with st.container(horizontal=True, vertical_alignment="center"):
            pressed = st.button("Check", key=f"check.{name}", type="primary", on_click=check)
            left = homework.tries(so_far.tries_left)
            st.caption(f"Your last try was not right. You have {left} left." if last else f"You have {left}.")
    with st.container():
        asking.say_how_it_reads(reading(asked, answer), answer, pressed)
        if answer in so_far.counted:
            tried = so_far.counted.index(answer) + 1
            reply(asked, so_far._replace(slips=so_far.slips[:tried]))


def closed(asked: Question, answer: str) -> None:
    for letter, option in zip(LETTERS, asked.options, strict=False):
        st.markdown(f"**{letter}.** {option.text}")
    st.markdown(f"You answered **{markdown(answer)}**.")


def reply(asked: Question, so_far: Outcome) -> None:
    """It names the slip, and never the key."""
    if so_far.is_right:
        st.success("Right.", icon=":material/check_circle:")
        return
    slip = so_far.slips[-1]
    ending = "You can try again." if so_far.tries_left else "You have no tries left at this question."
    if slip is None:
        st.error(f"Not right, and not a slip that the app recognises. {ending}", icon=":material/cancel:")
        return
    mistake = MISTAKES[slip]
    st.error(f"{advice(asked, slip)} {ending}", icon=":material/cancel:", title=f"Not right. {mistake.name}")
    if mistake.step:
        asking.lesson_link(mistake.lesson, mistake.step)


def hand_in(doing: Doing, outcomes: list[Outcome]) -> None:
    right, file = sum(own.is_right for own in outcomes), doing.hand_in(visit())
    st.subheader(f"{right} of {len(outcomes)} right", anchor=False)
    unchecked = doing.unchecked(visit())
    if unchecked:
        numbers = homework.question_numbers(unchecked)
        st.warning(f"You have not pressed **Check** in {numbers}, so what you entered there is not in the file.")
    if blank := [at for at, own in enumerate(outcomes) if own.standing == "open" and at not in unchecked]:
        st.warning(f"You have not answered {homework.question_numbers(blank)}.")
    if again := [at for at, own in enumerate(outcomes) if own.standing == "wrong" and own.tries_left]:
        st.info(f"You can still try {homework.question_numbers(again)} again.")
    st.markdown(
        "Download your file, and hand it in where your instructor asks. **The app does not send it for you.** It holds "
        "your name and each answer that you have checked. If you do more afterwards, download it again."
    )
    show.download("Download my hand-in", file.file_name, partial(to_file, file), type="primary")
    others = [own for own in assigned.names_used(visit(), doing.assignment) if own.person != doing.person]
    if others := [own for own in others if own.answered(visit())]:
        st.markdown("This browser also has answers under another name. They are not in this file.")
        for own in others:
            go_back_button(own)
    st.caption(f"{NOT_AN_EXAM} The assignment's code is {doing.assignment.code}.")


def opened() -> Assignment | None:
    try:
        if link := address.assignment_link(visit()):
            return from_link(link)
        trouble = "No assignment is open. Follow the link that your instructor gave you."
    except InputError as error:
        trouble = str(error)
    st.title("Assignment", anchor=False)
    st.warning(markdown(trouble))
    assignments.opened_earlier()
    return None


if assignment := opened():
    st.title(markdown(assignment.terms.title), anchor=False)
    if started := assigned.doing(visit(), assignment):
        work(started)
    else:
        ask_for_name(assignment)

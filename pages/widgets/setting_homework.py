"""The Homework page's view for setting an assignment."""

from functools import partial

import streamlit as st

from logitcore.data.table import counted, quoted
from logitcore.display import homework
from logitcore.display.escaping import markdown
from logitcore.errors import InputError
from logitcore.homework import setting
from logitcore.homework.assignment import MOST_QUESTIONS, MOST_TRIES, TITLE_CHARACTERS, Assignment
from logitcore.homework.sample import FEWEST_VALUES, FIGURES, MOST_VALUES, Sample, numeric_predictors, sample_of
from logitcore.practice.skills import SKILLS
from logitcore.storage import keys
from logitcore.visit import assigned
from pages.widgets import assignments, controls, show
from pages.widgets.contents import PAGES, link, view_link
from pages.widgets.state import handler, visit

USUAL_COUNT = 6


def set_homework() -> None:
    title = controls.text("Title", keys.SET_TITLE, placeholder="such as Week 3", max_chars=TITLE_CHARACTERS)
    options = {name: f"{PAGES[skill.chapter].title}: {skill.name}" for name, skill in SKILLS.items()}
    skills = controls.several("Skills", options, keys.SET_SKILLS, placeholder="Choose the skills to test")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        usual = keys.SET_COUNT.otherwise(max(USUAL_COUNT, len(skills)))
        count = controls.whole_number("Questions in all", usual.within(1, MOST_QUESTIONS), width=170)
        tries = controls.whole_number("Tries at a typed answer", keys.SET_TRIES.within(1, MOST_TRIES), width=170)
        on_data = controls.toggle("Ask questions on my own data", keys.SET_ON_DATA)
    with st.container():
        data = _own_data(skills) if on_data else None
    plan = partial(_planned, title, skills, count, tries, data)
    st.button("Make the link", type="primary", on_click=handler("make the link", _ask_for_link))
    with st.container():
        made = _made(plan)
        if made:
            _the_link(made)
    _set_earlier(made)
    view_link("worksheets", "bank", "Or export questions for Moodle or Canvas to mark")


def _own_data(skills: list[str]) -> Sample | InputError:
    dataset = visit().dataset
    design = dataset.study.design
    with st.container(border=True):
        able = ", ".join(SKILLS[skill].name for skill in setting.ON_DATA)
        st.markdown(
            f"**The data travel inside the link, so anyone who has the link can read them.** Only the outcome and one "
            f"numeric predictor go in. It needs {FEWEST_VALUES} to {MOST_VALUES} different values, which are kept to "
            f"{FIGURES} figures. These skills can use the data: {able}."
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(markdown(f"The data in use are {quoted(dataset.title)}."), width="content")
            link("data", "Load others on the Data page")
        try:
            variables = {own.name: own for own in numeric_predictors(design)}
            if not variables:
                raise InputError("The model in use has no numeric predictor. Add one on the Data page.")
            name = controls.select("Predictor", {own: own for own in variables}, keys.SET_PREDICTOR, width=340)
            sample = sample_of(design, variables[name])
        except InputError as error:
            st.warning(markdown(str(error)))
            return error
        st.markdown(markdown(homework.about_the_data(sample)))
        assignments.data_fold(sample)
        if others := [SKILLS[skill].name for skill in skills if skill not in setting.ON_DATA]:
            st.caption(f"These skills cannot use the data, and get their usual questions: {', '.join(others)}.")
        return sample


def _planned(title: str, skills: list[str], count: int, tries: int, data: Sample | InputError | None) -> Assignment:
    if isinstance(data, InputError):
        raise InputError("These data cannot be used, for the reason given above.")
    return setting.planned(title, skills, count, tries, data)


def _ask_for_link() -> None:
    st.session_state["link wanted"] = True


def _made(plan: partial[Assignment]) -> Assignment | None:
    """A link is shown only for choices that it was made from, so a half-changed assignment is never handed out."""
    is_wanted = st.session_state.pop("link wanted", False)
    try:
        assignment = plan()
        if assignment.id in assigned.set_here(visit()):
            return assignment
        if is_wanted:
            with st.spinner("Checking the questions…"):
                setting.check_questions(assignment)
            assigned.note_set(visit(), assignment)
            st.rerun()  # so that the browser keeps it
    except InputError as error:
        if is_wanted:
            st.warning(markdown(str(error)))
    return None


def _the_link(assignment: Assignment) -> None:
    st.markdown(
        f"**{markdown(homework.described(assignment))}.** Give this one link to the whole class. Point at it or tap "
        "it, and a button at its right copies all of it."
    )
    st.code(assignments.full_address(assignment.link), language=None)
    assignments.open_as_student(assignment, "Try it as a student", "school")
    st.caption(
        "Each student's name picks their own numbers. They are told their slips, and are shown no solutions. This is "
        "homework and not an exam, since the rest of the app can work any problem. Any change above makes another "
        "assignment, and the link that you gave out stays as it was."
    )


def _set_earlier(shown: Assignment | None) -> None:
    earlier = [own for own in assigned.set_here(visit()).values() if own != shown]
    if earlier and (box := show.folded(f"{counted(len(earlier), 'other link')} that you made", "set earlier")).open:
        with box:
            for assignment in earlier:
                assignments.open_as_student(assignment, markdown(homework.described(assignment)), "school")
                st.code(assignments.full_address(assignment.link), language=None)

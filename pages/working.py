import hashlib

import numpy as np
import streamlit as st

from logitcore.display import tables
from logitcore.notation import subscript
from logitcore.practice.dice import Dice
from logitcore.practice.marking import RULE
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import setting
from logitcore.practice.steps import STEPS, Exercise
from logitcore.practice.working import MOST_COLUMNS, MOST_ROWS, Cell, CellMark, cells, mark_working, worked
from pages.widgets import asking, controls, show
from pages.widgets.beta import choose_beta
from pages.widgets.controls import private, shared
from pages.widgets.router import ensure_routed
from pages.widgets.state import visit

ensure_routed()

LETTERS = {
    "eta": "η",
    "pi": "π",
    "residual": "r",
    "weight": "w",
    "loglik": "ℓ",
    "score": "U",
    "hessian": "H",
    "update": "new β",
}
PER_ROW = ("eta", "pi", "residual", "weight")
STATES = {
    "right": ":green[✓ right]",
    "follows": ":blue[↳ follows on]",
    "wrong": ":red[✗ wrong]",
    "unreadable": ":orange[? unreadable]",
}

st.title("Check my working", anchor=False)
study = visit().dataset.study
fits = len(study.design.y) <= MOST_ROWS and len(study.design.terms) <= MOST_COLUMNS
sources = {"data": "The data in use", "generated": "A practice problem"}
if (
    controls.switch(
        "Problem", sources, shared("m.working"), "data" if fits else "generated", label_visibility="collapsed"
    )
    == "generated"
):
    number = controls.whole_number("Problem number", 1, 999_999, 1, shared("working.number"), width=170)
    exercise, first_index = Dice("working", number).exercise(), 0
    asking.prose(setting(exercise))
elif fits:
    show.data_in_use()
    point = choose_beta(study)
    show.table(tables.design_matrix(study, range(len(study.design.y))))
    exercise = Exercise(study.design.X, study.design.y, point.beta, point.exact_beta, not study.fit.aliased)
    first_index = study.index(0)
else:
    st.info(
        f"Working by hand needs at most {MOST_ROWS} rows and {MOST_COLUMNS} columns. Choose smaller data, "
        f"or a practice problem."
    )
    st.stop()

name = (
    "working."
    + hashlib.sha256(np.concatenate([exercise.X.ravel(), exercise.y, exercise.beta]).tobytes()).hexdigest()[:8]
)
every = cells(exercise)
slots = {cell: private(f"{name}.{cell[0]}{''.join(f'.{k}' for k in cell[1])}") for cell in every}
typed = {cell: slot.value for cell, slot in slots.items() if isinstance(slot.value, str)}
checked = private(f"{name}.checked")
marks = mark_working(exercise, typed) if checked.value is True else {}


def label(cell: Cell) -> str:
    start = 1 if cell[0] in PER_ROW else first_index
    return LETTERS[cell[0]] + "".join(subscript(k + start) for k in cell[1])


def explain(cell: Cell, mark: CellMark, opening: str) -> None:
    known = [MISTAKES[mistake] for mistake in mark.mistakes]
    reasons = (
        " Or else: ".join(f"**{one.name}.** {one.truth}" for one in known)
        or "This is not a slip that the app recognises."
    )
    st.error(reasons, icon=":material/cancel:", title=f"{opening} {label(cell)}")
    if known:
        asking.lesson_link(known[0].lesson)


st.caption(f"Fill in as much or as little as you like. {RULE}")
sides = st.columns(2, gap="large")
for step_name, step in STEPS.items():
    own = [cell for cell in every if cell[0] == step_name]
    width = len(exercise.beta) if step_name == "hessian" else min(max(len(own), 2), 4)
    with sides[step_name not in PER_ROW].container(gap="xsmall"):
        st.markdown(f"**{step.title}**" + ": none, since H has no inverse here." * (not own))
        with st.grid(width, min_column_width=70, gap=("xsmall", "small")):
            for cell in own:
                with st.container(gap="xxsmall"):
                    controls.text(label(cell), slots[cell], autocomplete="off")
                    if mark := marks.get(cell):
                        st.markdown(STATES[mark.state] + f" :gray[(read as ${mark.read_as}$)]" * bool(mark.read_as))

st.button("Check my working", type="primary", on_click=checked.save, args=[True])
wrong = [cell for cell, mark in marks.items() if mark.state == "wrong"]
for cell, mark in marks.items():
    if mark.state == "unreadable":
        show.pointer(typed[cell], f"{label(cell)}: {mark.message}", mark.position)
if wrong:
    explain(wrong[0], marks[wrong[0]], "The first wrong cell is")
    said = {marks[wrong[0]].mistakes, ()}
    for cell in wrong[1:]:
        if marks[cell].mistakes not in said:
            said.add(marks[cell].mistakes)
            explain(cell, marks[cell], "Another slip, at")
elif marks and all(mark.state != "unreadable" for mark in marks.values()):
    st.success("Everything that you entered holds.", icon=":material/check_circle:")
elif checked.value and not marks:
    st.info("Fill in at least one cell.")
if any(mark.state == "follows" for mark in marks.values()):
    st.caption("“Follows on” is a right step from an earlier wrong or rounded value, and gets the credit.")

if (box := show.folded("Show the worked solution", name)).open:
    for step_name in dict.fromkeys(cell[0] for cell in every):
        box.latex(worked(exercise, step_name))

import streamlit as st

from logitcore.display import tables
from logitcore.lessons.point import Point
from logitcore.practice import working
from logitcore.practice.dice import Dice
from logitcore.practice.marking import RULE
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import setting
from logitcore.practice.solutions import worked
from logitcore.practice.steps import STEPS
from logitcore.practice.working import MOST_COLUMNS, MOST_ROWS, Cell, CellMark
from logitcore.storage import keys
from pages.widgets import asking, controls, show
from pages.widgets.beta import choose_beta
from pages.widgets.router import ensure_routed
from pages.widgets.state import visit

ensure_routed()

STATES = {
    "right": ":green[✓ right]",
    "follows": ":blue[↳ follows on]",
    "wrong": ":red[✗ wrong]",
    "unreadable": ":orange[? unreadable]",
}

st.title("Check my working", anchor=False)
study = visit().dataset.study
design = study.design


def choose_problem() -> tuple[Point, int]:
    """The problem, and the subscript of its first column."""
    fits = working.is_hand_sized(design.row_count, study.width)
    sources = {"data": "The data in use", "generated": "A practice problem"}
    key = keys.WORKING_PROBLEM.otherwise("data" if fits else "generated")
    if controls.switch("Problem", sources, key, label_visibility="collapsed") == "generated":
        point = Dice("working", controls.whole_number("Problem number", keys.WORKING_NUMBER, width=170)).point()
        asking.prose(setting(point))
        return point, 0
    if not fits:
        st.info(
            f"Working by hand needs at most {MOST_ROWS} rows and {MOST_COLUMNS} columns. Choose smaller data, "
            f"or a practice problem."
        )
        st.stop()

    show.data_in_use()
    point = choose_beta(study)
    few_individuals = design.has_counts and working.is_hand_sized(design.individuals, study.width)
    if few_individuals and controls.toggle("Write out one row for each individual", keys.WORKING_INDIVIDUALS):
        point = study.for_individuals(point)
    show.table(tables.design_matrix(design.terms, point.data, slice(None)))
    if point.has_counts:
        st.markdown(
            "Each row has y events in n trials, so its residual is the number of events less the number expected. "
            "You may give ℓ with or without the constant sum of log C(n, y)."
        )
    return point, study.index(0)


def explain(cell: Cell, mark: CellMark, opening: str) -> None:
    known = [MISTAKES[mistake] for mistake in mark.mistakes]
    reasons = " Or else: ".join(f"**{one.name}.** {one.truth}" for one in known)
    title = f"{opening} {labels[cell]}"
    st.error(reasons or "This is not a slip that the app recognises.", icon=":material/cancel:", title=title)
    if known:
        asking.lesson_link(known[0].lesson)


point, first_column = choose_problem()
name, every = working.problem_name(point), working.cells(point)
labels = {cell: working.cell_label(cell, first_column) for cell in every}
cell_keys = {cell: keys.WORKING_CELL.at(name, working.cell_name(cell)) for cell in every}
typed = {cell: controls.get(key) for cell, key in cell_keys.items()}
checked = keys.WORKING_CHECKED.at(name)
marks = working.mark_working(point, typed) if controls.get(checked) else {}

st.caption(f"Fill in as much or as little as you like. {RULE}")
left, right = st.columns(2, gap="large")
for step_name, step in STEPS.items():
    own = [cell for cell in every if cell[0] == step_name]
    width = len(point.beta) if step_name == "hessian" else min(max(len(own), 2), 4)
    with (left if step.per_row else right).container(gap="xsmall"):
        st.markdown(f"**{step.title}**" if own else f"**{step.title}**: none, since H has no inverse here.")
        with st.grid(width, min_column_width=70, gap=("xsmall", "small")):
            for cell in own:
                with st.container(gap="xxsmall"):
                    controls.text(labels[cell], cell_keys[cell], autocomplete="off")
                    if mark := marks.get(cell):
                        reading = f" :gray[(read as ${mark.read_as}$)]" if mark.read_as else ""
                        st.markdown(STATES[mark.state] + reading)

st.button("Check my working", type="primary", on_click=controls.put, args=[checked, True])
for cell, mark in marks.items():
    if mark.state == "unreadable":
        show.pointer(typed[cell], f"{labels[cell]}: {mark.message}", mark.position)
for at, cell in enumerate(working.slips_to_explain(marks)):
    explain(cell, marks[cell], "Another slip, at" if at else "The first wrong cell is")
states = {mark.state for mark in marks.values()}
if states and states <= {"right", "follows"}:
    st.success("Everything that you entered holds.", icon=":material/check_circle:")
elif controls.get(checked) and not marks:
    st.info("Fill in at least one cell.")
if "follows" in states:
    st.caption("“Follows on” is a right step from an earlier wrong or rounded value, and gets the credit.")

if (box := show.folded("Show the worked solution", f"working.{name}")).open:
    for step_name in dict.fromkeys(cell[0] for cell in every):
        box.latex(worked(point, step_name))

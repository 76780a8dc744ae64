from functools import partial

import streamlit as st

from logitcore.display import printing
from logitcore.practice.kinds import question, question_id
from logitcore.practice.worksheets import TOPICS, make_sheets, open_sheet
from logitcore.storage import keys
from pages.widgets import asking, controls, show
from pages.widgets.contents import PAGES
from pages.widgets.router import ensure_routed

ensure_routed()

st.title("Worksheets", anchor=False)
st.info(
    "Anyone with this app can open a sheet's solutions. These sheets are for practice, not for an exam.",
    icon=":material/lock_open:",
)


def make() -> None:
    topics = controls.several(
        "Topics, with two questions on each",
        {topic: PAGES[topic].title for topic in TOPICS},
        keys.SHEET_TOPICS,
    )
    with st.container(horizontal=True):
        variants = controls.whole_number("Variants", keys.SHEET_VARIANTS, width=170)
        batch = controls.whole_number("Set number", keys.SHEET_SET, width=170, help="Change it for a fresh set.")
    sheets = make_sheets(topics, variants, batch)
    st.caption(f"Sheets {sheets[0].number} to {sheets[-1].number}. A sheet's number reopens it here.")
    for column, with_keys in zip(st.columns(2, border=True), (False, True), strict=True):
        name = "keys" if with_keys else "sheets"
        with column:
            st.subheader("For you" if with_keys else "For students", anchor=False)
            title = "Worked keys" if with_keys else "Sheets"
            show.download(
                f"{title}, to print (HTML)",
                f"{name}.html",
                partial(printing.sheets_html, sheets, keys=with_keys),
                type="primary",
            )
            show.download(f"{title}, as LaTeX", f"{name}.tex", partial(printing.sheets_latex, sheets, keys=with_keys))
            if with_keys:
                show.download("Answers, as CSV", "answers.csv", partial(printing.answers_csv, sheets))
    with st.expander(f"The first question of sheet {sheets[0].number}", expanded=True):
        asking.prose(question(*sheets[0].questions[0]).prompt)


def reopen() -> None:
    number = controls.text("Sheet number", keys.SHEET_NUMBER, placeholder="such as 1-15-1001", width=240)
    if not number.strip():
        return
    for at, (kind, seed) in enumerate(open_sheet(number).questions, 1):
        name, asked = question_id(kind, seed), question(kind, seed)
        with st.container(border=True):
            st.markdown(f"**Question {at}**")
            asking.ask(name, asked)
            asking.solution(name, asked)


show.views(keys.WORKSHEETS_VIEW, {"make": ("Make a set", make), "open": ("Open a sheet", reopen)})

import streamlit as st

from logitcore.display.exercises import TASKS, Task, find
from logitcore.storage import keys
from pages.widgets import controls
from pages.widgets.contents import link, view_link
from pages.widgets.router import ensure_routed

ensure_routed()

MOST_CHARACTERS = 2000


def lead_to(task: Task) -> None:
    if task.view:
        view_link(task.page, task.view, task.title)
    else:
        link(task.page, task.title, icon="arrow_forward")


st.title("Find an exercise", anchor=False)
st.markdown(
    "Each link below leads to the place that works that kind of exercise, step by step. If the exercise comes with "
    "data, first put them in on the Data page. The other pages then use them."
)
wording = controls.text(
    "Type a word from your exercise, or paste its question, and press Enter",
    keys.EXERCISE_WORDING,
    placeholder="such as LD50, nested models or learning rate",
    max_chars=MOST_CHARACTERS,
    icon=":material/search:",
)
with st.container():
    if found := find(wording):
        with st.container(border=True, gap="xsmall"):
            st.subheader("Best matches", anchor=False)
            for task in found:
                lead_to(task)
    elif wording.strip():
        st.info(
            "Nothing matches those words, so try the lists below. The app does not do stepwise selection, ROC curves, "
            "the Hosmer-Lemeshow test, random effects, or outcomes with more than two classes."
        )
with st.grid(2, min_column_width=380, border=True):
    for title, tasks in TASKS.items():
        with st.container(gap="xsmall"):
            st.subheader(title, anchor=False)
            for task in tasks:
                lead_to(task)

import streamlit as st

from logitcore.data.table import counted
from logitcore.data.typed_table import is_blank
from logitcore.dataset import Dataset, Draft, title_of
from logitcore.display import tables
from logitcore.display.escaping import markdown
from logitcore.storage import keys
from pages.widgets import controls, reading, show, sources
from pages.widgets.contents import link
from pages.widgets.grid import grid
from pages.widgets.modelling import ModelEditor
from pages.widgets.router import ensure_routed
from pages.widgets.state import handler, visit

ensure_routed()

WAYS = {"example": sources.examples, "upload": sources.upload, "paste": sources.paste, "grid": grid}

st.title("Data", anchor=False)
current = visit()
study = current.dataset.study
if current.draft:
    st.caption(markdown(f"{title_of(current.draft.source)}, not fitted yet"))
else:
    show.data_in_use()


def answer(choice: str) -> None:
    if current.draft and choice in current.draft.choices:
        current.ask(current.draft.answered(choice))


def ask(draft: Draft) -> None:
    take = handler("answer", answer)
    with st.container(border=True):
        st.markdown(f":material/help: **{markdown(draft.error)}**")
        with st.container(horizontal=True):
            for choice in draft.choices:
                st.button(markdown(choice), key=f"choice.{choice}", type="primary", on_click=take, args=[choice])
        st.caption("The outcome is the column that the model predicts. Its event is the value that counts as 1.")
        st.button("Discard this change", type="tertiary", on_click=current.discard_draft)


def explain(draft: Draft) -> None:
    if is_blank(draft.source):
        st.info("Your table will be fitted as soon as it has some rows.")
    else:
        st.error(markdown(draft.error), icon=":material/error:", title="This cannot be fitted yet")
    with st.container(horizontal=True, vertical_alignment="center"):
        if draft.may_pass:
            st.button("Try again", type="primary", on_click=current.try_again)
        st.button("Discard this change", on_click=current.discard_draft)
        st.caption(markdown(f"The other pages still use {current.dataset.title}."), width="content")


labels = {"example": "Example", "upload": "Upload", "paste": "Paste or type", "grid": "Grid"}
with st.container():
    WAYS[controls.switch("Where the data come from", labels, keys.WAY_IN)]()

with st.container(gap="xsmall"):
    sources.shelf()

shown = current.shown
with st.container():
    reading.sheet(shown)
    if isinstance(shown, Dataset):
        show.the_verdict(study)
        link("fit", "See the fit")
    elif shown.choices:
        ask(shown)
    elif shown.error:
        explain(shown)

right = st.container()
if shown.table is not None and shown.model is not None and not (isinstance(shown, Draft) and shown.choices):
    editor = ModelEditor(shown.table, shown.model)
    left, right = right.columns([2, 3], gap="large")
    with left:
        st.subheader("The model", anchor=False)
        editor.basics()
        with st.container(key="led-to"):
            if (box := show.folded("Categories and transforms", "transforms")).open:
                with box:
                    editor.transforms()

with right:
    if shown.table is not None:
        st.subheader("What was read", anchor=False)
        show.table(tables.preview(shown.table))
        size = f"{counted(len(shown.table.frame), 'row')} and {counted(len(shown.table.names), 'column')}."
        notes = [size, *shown.table.notes, *(study.design.coding_notes if isinstance(shown, Dataset) else [])]
        notes += [problem for problem in shown.table.problems.values() if isinstance(shown, Dataset)]
        st.caption("\n".join(f"- {markdown(note)}" for note in notes[:30]))
    if (box := show.folded("Change how it is read", "reading")).open:
        with box:
            reading.overrides(shown)
    if isinstance(shown, Dataset) and (box := show.folded("The design matrix X", "design")).open:
        with box:
            show.table(tables.design_matrix(study.design.terms, study.design.data, show.rows_to_show(study)))

import streamlit as st

from logitcore.data.table import counted
from logitcore.dataset import Dataset
from logitcore.display import tables
from logitcore.display.escaping import markdown
from logitcore.storage import keys
from pages.widgets import controls, reading, show, sources
from pages.widgets.grid import grid
from pages.widgets.modelling import ModelEditor
from pages.widgets.router import ensure_routed, link
from pages.widgets.state import visit

ensure_routed()

WAYS = {"example": sources.examples, "upload": sources.upload, "paste": sources.paste, "grid": grid}

study, current = show.heading("Data"), visit()
labels = {"example": "Example", "upload": "Upload", "paste": "Paste or type", "grid": "Grid"}
with st.container():
    WAYS[controls.switch("Where the data come from", labels, keys.WAY_IN, label_visibility="collapsed")]()

shown = current.draft or current.dataset
with st.container():
    reading.sheet(shown)
    if isinstance(shown, Dataset):
        show.the_verdict(study)
        link("fit", "See the fit")
    else:
        st.error(markdown(shown.error), icon=":material/error:", title="This cannot be fitted yet")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(markdown(f"The other pages still use {current.dataset.title}."), width="content")
            st.button("Discard this change", on_click=lambda: setattr(current, "draft", None))

left, right = st.columns([2, 3], gap="large")
if shown.table is not None and shown.model is not None:
    editor = ModelEditor(shown.source, shown.table, shown.model)
    with left:
        st.subheader("The model", anchor=False)
        editor.basics()
        if (box := show.folded("Counts and frequencies", "counts")).open:
            with box:
                editor.counts()
        if (box := show.folded("Categories and transforms", "transforms")).open:
            with box:
                editor.transforms()

with right if shown.table is not None else st.container():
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

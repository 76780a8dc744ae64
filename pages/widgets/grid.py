"""Typing a table in a grid."""

from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from logitcore.data.typed_table import MOST_COLUMNS, TypedTable, fits_the_grid
from logitcore.dataset import Draft
from logitcore.storage import keys
from pages.widgets import controls
from pages.widgets.controls import Slot
from pages.widgets.state import visit


def grid() -> None:
    current = visit()
    current.grid = typed = current.grid or _opening_table()
    if _editor_key(typed) not in st.session_state:  # the page was left, and the editor forgot its changes
        _restart(typed)

    ids = [f"c{j}" for j in range(len(typed.names))]
    st.data_editor(
        pd.DataFrame(typed.seed, columns=ids, dtype="str"),
        key=_editor_key(typed),
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        column_config={own: st.column_config.TextColumn(name) for own, name in zip(ids, typed.names, strict=True)},
        on_change=partial(_take_edits, typed, ids),
        alt="Your table. Empty rows are ignored.",
    )
    # These act after the editor's callback, so that an edit made just before a click is in.
    with st.container(horizontal=True):
        if st.button("Use this table", type="primary"):
            source, old = typed.source(), current.draft or current.dataset
            again = old.source.name == source.name and old.table is not None and old.table.names == typed.names
            current.draft = Draft(replace(source, options=old.source.options), old.model) if again else Draft(source)
            st.rerun()
        if st.button("Add a column", disabled=len(ids) >= MOST_COLUMNS):
            typed.add_column()
            _redraw(typed)
        if st.button("Fill with the data in use", disabled=not fits_the_grid(current.dataset.table)):
            typed.fill(current.dataset.source)
            _redraw(typed)
    with st.expander("Rename or remove columns"):
        for j, name in enumerate(typed.names):
            with st.container(horizontal=True, vertical_alignment="bottom"):
                slot = Slot(f"grid name {j}", name, partial(_rename, typed, j))
                controls.text(f"Name of column {j + 1}", slot, width=200)
                if st.button("Remove", key=f"remove {j}", disabled=len(ids) == 1):
                    typed.remove_column(j)
                    _redraw(typed)


def _opening_table() -> TypedTable:
    if kept := TypedTable.from_flat(controls.get(keys.GRID)):
        return kept
    typed, dataset = TypedTable.blank(), visit().dataset
    if dataset.source.kind == "typed" and fits_the_grid(dataset.table):
        typed.fill(dataset.source)
    return typed


def _editor_key(typed: TypedTable) -> str:
    return f"grid.{typed.version}"


def _take_edits(typed: TypedTable, ids: list[str]) -> None:
    edits = st.session_state[_editor_key(typed)]
    rows = {int(at): cells for at, cells in edits["edited_rows"].items()}
    rows |= dict(enumerate(edits["added_rows"], len(typed.seed)))
    changed = {at: {j: cells[own] for j, own in enumerate(ids) if own in cells} for at, cells in rows.items()}
    typed.edit(changed, len(edits["added_rows"]), edits["deleted_rows"])
    _keep(typed)


def _rename(typed: TypedTable, j: int, name: str) -> None:
    typed.names[j] = name
    _restart(typed)


def _redraw(typed: TypedTable) -> None:
    _restart(typed)
    st.rerun()


def _restart(typed: TypedTable) -> None:
    typed.reseed()
    _keep(typed)


def _keep(typed: TypedTable) -> None:
    """Among the drafts, so that a reload finds it."""
    controls.put(keys.GRID, typed.flat() if typed.kind == "typed" else ())

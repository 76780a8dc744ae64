"""Typing a table in a grid. It shows the visitor's own typed data, and each change takes effect at once."""

from dataclasses import replace
from typing import Any

import streamlit as st

from logitcore.data import typed_table
from logitcore.data.source import Source, new_id
from logitcore.data.typed_table import Rows
from logitcore.dataset import Draft
from logitcore.visit.visit import Undo
from pages.widgets.components import mount
from pages.widgets.state import visit


def grid() -> None:
    current = visit()
    rows = _own_rows(current.shown.source)
    limits = {"rows": typed_table.MOST_ROWS, "columns": typed_table.MOST_COLUMNS}
    st.caption(
        "Type in the boxes, or paste cells from a spreadsheet. The top row holds the names. Changes apply at once."
    )
    mount("grid", "grid", {"rows": rows or typed_table.rows_of(typed_table.BLANK), "limits": limits}, _take)
    with st.container(horizontal=True):
        if current.draft or not rows:
            st.button(
                "Fill with the data in use", disabled=not typed_table.rows_of(current.dataset.source), on_click=_fill
            )
        if rows:
            st.button("Start a new table", on_click=lambda: current.ask(Draft(_blank())))


def _own_rows(source: Source) -> Rows | None:
    is_own = source.kind == "typed" or (source.kind == "upload" and typed_table.is_from_grid(source))
    return typed_table.rows_of(source) if is_own else None


def _blank() -> Source:
    return replace(typed_table.BLANK, id=new_id())


def _take(said: dict[str, Any]) -> None:
    current = visit()
    if (rows := _own_rows(current.shown.source)) is None:
        current.ask(Draft(typed_table.with_rows(_blank(), said["rows"])))
    elif rows != said["rows"]:
        current.edit(typed_table.with_rows(current.shown.source, said["rows"]))


def _fill() -> None:
    current = visit()
    source = current.dataset.source
    if rows := typed_table.rows_of(source):
        if current.draft:
            current.undo = Undo("The grid now holds the data in use.", current.work())
            current.shelve(current.draft.setup)
            current.draft = None
        current.edit(typed_table.copy_of(source, rows))

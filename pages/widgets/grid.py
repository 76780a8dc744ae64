"""Typing a table in a grid. Its cells are text and go through the same reader as a file."""

import csv
import io
from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd
import streamlit as st

from logitcore.data.reader import read_cells
from logitcore.data.setup import Source
from logitcore.data.table import ReadOptions
from logitcore.dataset import Dataset, Draft
from pages.widgets import controls
from pages.widgets.controls import Slot, private
from pages.widgets.state import visit

MOST_ROWS, MOST_COLUMNS = 500, 12


@dataclass
class Sheet:
    """The editor reports changes against the rows that it was given, so those `seed` rows must stay as they are."""

    names: list[str]
    rows: list[list[str]]
    seed: list[list[str]]
    kind: Literal["typed", "upload"] = "typed"  # a copy of an upload is still not for the address bar
    version: int = 0

    @property
    def key(self) -> str:
        return f"grid.{self.version}"

    def restart(self) -> None:
        self.seed, self.version = [list(row) for row in self.rows], self.version + 1
        self.keep()

    def take_edits(self) -> None:
        edits, width = st.session_state[self.key], len(self.names)
        changed = {int(at): cells for at, cells in edits["edited_rows"].items()}
        changed |= dict(enumerate(edits["added_rows"], len(self.seed)))
        rows = [*self.seed, *[[""] * width] * len(edits["added_rows"])]
        self.rows = [
            [changed.get(at, {}).get(f"c{j}", cell) or "" for j, cell in enumerate(row)]
            for at, row in enumerate(rows)
            if at not in edits["deleted_rows"] or at >= len(self.seed)
        ]
        self.keep()

    def keep(self) -> None:
        """Among the drafts, so that a reload finds it: the width, then the names and the cells."""
        cells = [len(self.names), *self.names, *(cell for row in self.rows for cell in row)]
        private("draft.grid").save(cells if self.kind == "typed" else None)

    @classmethod
    def kept(cls) -> "Sheet | None":
        match private("draft.grid").value:
            case [int(width), *cells] if 0 < width <= min(len(cells), MOST_COLUMNS) and not len(cells) % width:
                names, *rows = (list(map(str, cells[at : at + width])) for at in range(0, len(cells), width))
                return cls(names, rows, rows)
        return None

    def rename(self, j: int, name: str) -> None:
        self.names[j] = name
        self.restart()

    def rearrange(self, columns: list[int | None]) -> None:
        """Keep these columns, with None for a new one."""
        fresh = next(f"x{k}" for k in range(2, 99) if f"x{k}" not in self.names)
        self.names = [fresh if j is None else self.names[j] for j in columns]
        self.rows = [["" if j is None else row[j] for j in columns] for row in self.rows]
        self.restart()

    def source(self) -> Source:
        out = io.StringIO()
        csv.writer(out, delimiter="\t", lineterminator="\n").writerows([self.names, *self.rows])
        return Source(
            self.kind,
            "Typed table",
            out.getvalue().encode(errors="replace"),
            ReadOptions(separator="\t", header_line=1),
        )


def grid() -> None:
    current = visit()
    current.grid = current.grid or Sheet.kept()
    if current.grid is None:
        rows = [["", ""] for _ in range(6)]
        current.grid = Sheet(["x", "y"], rows, rows)
        if current.dataset.source.kind == "typed" and _fits(current.dataset):
            _copy(current.grid, current.dataset)
    sheet: Sheet = current.grid
    if sheet.key not in st.session_state:  # the page was left, and the editor forgot its changes
        sheet.restart()

    ids = [f"c{j}" for j in range(len(sheet.names))]
    st.data_editor(
        pd.DataFrame(sheet.seed, columns=ids, dtype="str"),
        key=sheet.key,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        column_config={own: st.column_config.TextColumn(name) for own, name in zip(ids, sheet.names, strict=True)},
        on_change=sheet.take_edits,
        alt="Your table. Empty rows are ignored.",
    )
    # These act after the editor's callback, so that an edit made just before a click is in.
    with st.container(horizontal=True):
        if st.button("Use this table", type="primary"):
            source, old = sheet.source(), current.draft or current.dataset
            again = old.source.name == source.name and old.table is not None and old.table.names == sheet.names
            current.draft = Draft(replace(source, options=old.source.options), old.model) if again else Draft(source)
            st.rerun()
        if st.button("Add a column", disabled=len(ids) >= MOST_COLUMNS):
            sheet.rearrange([*range(len(ids) - 1), None, len(ids) - 1])
            st.rerun()
        if st.button("Fill with the data in use", disabled=not _fits(current.dataset)):
            _copy(sheet, current.dataset)
            st.rerun()
    with st.expander("Rename or remove columns"):
        for j, name in enumerate(sheet.names):
            with st.container(horizontal=True, vertical_alignment="bottom"):
                slot = Slot(f"grid name {j}", name, lambda new, j=j: sheet.rename(j, new))  # type: ignore[misc]
                controls.text(f"Name of column {j + 1}", slot, width=200)
                if st.button("Remove", key=f"remove {j}", disabled=len(ids) == 1):
                    sheet.rearrange([k for k in range(len(ids)) if k != j])
                    st.rerun()


def _fits(dataset: Dataset) -> bool:
    return bool(len(dataset.table.frame) <= MOST_ROWS and len(dataset.table.names) <= MOST_COLUMNS)


def _copy(sheet: Sheet, dataset: Dataset) -> None:
    cells, sheet.names = read_cells(dataset.source.content, dataset.source.options)
    sheet.rows = [cells.row(at) for at in range(len(cells.columns[0]))]
    sheet.kind = "upload" if dataset.source.kind == "upload" else "typed"
    sheet.restart()

"""The Data page's ways in: an example, an upload and pasted text."""

import streamlit as st

from logitcore.data import limits
from logitcore.data.examples import EXAMPLES
from logitcore.data.source import Source
from logitcore.dataset import Draft
from logitcore.display.escaping import markdown
from logitcore.storage import keys
from pages.widgets import controls
from pages.widgets.controls import Slot
from pages.widgets.state import visit


def examples() -> None:
    current = visit()
    source = current.dataset.source
    chosen = source.name if source.kind == "example" else None
    options: dict[str | None, str] = {} if chosen else {None: "Choose an example"}
    options |= {name: example.title for name, example in EXAMPLES.items()}
    controls.select("Example", options, Slot("example", chosen, current.use_example), width=360)
    if chosen:
        st.markdown(f"{EXAMPLES[chosen].story} :gray[{EXAMPLES[chosen].credit}]")
    if own := current.own:
        st.button(markdown(f"Go back to {own.source.name}"), on_click=lambda: setattr(current, "draft", own))


def upload() -> None:
    def load() -> None:
        if (file := st.session_state.upload) is not None:
            visit().draft = Draft(Source("upload", file.name, file.getvalue()))

    label = "A CSV or text file, a workbook (xlsx, xls, ods) or a Stata file"
    st.file_uploader(label, key="upload", max_upload_size=limits.FILE_BYTES >> 20, on_change=load)
    st.caption(
        f"Up to {limits.ROWS:,} rows and {limits.MODEL_COLUMNS} model columns. The file is never written to disk."
    )


def paste() -> None:
    def load() -> None:
        content = st.session_state[keys.PASTED.name].encode(errors="replace")
        visit().draft = Draft(Source("typed", "Pasted data", content))

    hint = "x = 0, 1, 2, 3\ny = 0, 1, 0, 1\n\nor a table from a spreadsheet, a web page or a chat"
    controls.text("Paste or type a table, or lists", keys.PASTED, widget=st.text_area, placeholder=hint, height=170)
    st.button("Use this text", type="primary", on_click=load)

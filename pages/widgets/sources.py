"""The Data page's ways in: an example, an upload, pasted text, and data that were used before."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from logitcore.data import limits, typed_table
from logitcore.data.examples import EXAMPLES
from logitcore.data.source import Source
from logitcore.dataset import Draft, Setup, title_of
from logitcore.display.escaping import markdown
from logitcore.display.sentences import first_few
from pages.widgets import controls
from pages.widgets.controls import Slot
from pages.widgets.picking import pick_file, take_long_paste
from pages.widgets.state import visit

SHELF_IN_VIEW = 2


def examples() -> None:
    current = visit()
    source = current.shown.source
    chosen = source.name if source.kind == "example" else None
    options: dict[str | None, str] = {} if chosen else {None: "Choose an example"}
    options |= {name: example.title for name, example in EXAMPLES.items()}
    controls.select("Example", options, Slot("example", chosen, current.use_example), width=360)
    if chosen:
        st.markdown(f"{EXAMPLES[chosen].story} :gray[{EXAMPLES[chosen].credit}]")


def upload() -> None:
    hint = "or drop one here: a CSV or text file, a workbook (xlsx, xls, ods), or a Stata, SPSS or ARFF file."
    pick_file("A data file", "upload", _take_upload, hint=hint, most=limits.FILE_BYTES)
    st.caption(
        f"It may have {limits.FILE_BYTES >> 20} MB, {limits.ROWS:,} rows and {limits.MODEL_COLUMNS} model columns."
    )


def _take_upload(source: Source) -> None:
    """A file of the same name is most likely a corrected one."""
    current = visit()
    old = current.shown.source
    if (old.kind, old.name) == (source.kind, source.name):
        current.edit(replace(source, options=old.options))
    else:
        current.ask(Draft(source))


def paste() -> None:
    hint = "x = 0, 1, 2, 3\ny = 0, 1, 0, 1\n\nor a table from a spreadsheet, a web page or a chat"
    slot = Slot("draft.paste", _typed_text() or "", _take_text)
    label = "Paste or type a table, or lists"
    controls.text(label, slot, widget=st.text_area, placeholder=hint, height=170)
    st.button("Use this text", type="primary")  # leaving the box is what applies it
    if (source := visit().shown.source).kind == "typed" and source.size > limits.BOX_BYTES:
        st.caption("What you pasted is too long to show in the box. To change it, paste it again.")
    take_long_paste(label, lambda source: visit().ask(Draft(source)))


def _typed_text() -> str | None:
    source = visit().shown.source
    if source.kind == "typed" and source.is_here and source.size <= limits.BOX_BYTES:
        with suppress(UnicodeDecodeError):
            return source.content.decode()
    return None


def _take_text(text: str) -> None:
    current = visit()
    if _typed_text() is not None and text.strip():
        current.edit(typed_table.with_text(current.shown.source, text))
    elif _typed_text() is not None or text.strip():  # an emptied box begins new data, and the old are shelved
        current.ask(Draft(Source("typed", "Pasted data", text.encode(errors="replace"))))


def shelf() -> None:
    current = visit()
    earlier = [setup for setup in reversed(current.shelf) if setup.source.id != current.shown.source.id]
    for setup in earlier[:SHELF_IN_VIEW]:
        _offer(setup)
    if earlier[SHELF_IN_VIEW:]:
        with st.expander("More data that you used earlier", type="compact"):
            for setup in earlier[SHELF_IN_VIEW:]:
                _offer(setup)


def _offer(setup: Setup) -> None:
    model, about = setup.model, "Not fitted yet"
    if model and model.predictors is not None:
        about = f"Your model of {model.outcome}, from {first_few(list(model.predictors), 3) or 'no predictor'}"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        label, key = markdown(f"Go back to {title_of(setup.source)}"), f"back.{setup.source.id}"
        st.button(label, key=key, icon=":material/history:", on_click=visit().go_back_to, args=[setup])
        st.caption(markdown(about), width="content")

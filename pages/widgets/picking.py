"""Choosing a file. Streamlit's own uploader takes the memory before the app can refuse, and spools to disk."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from logitcore.data import limits
from logitcore.data.source import BrowserFile, Source
from logitcore.visit.files import INLINE_BYTES
from pages.widgets.components import has_browser, mount


def pick_file(
    label: str,
    key: str,
    take: Callable[[Source], None],
    *,
    hint: str,
    most: int,
    accept: str = "",
    lasting: bool = True,
) -> None:
    """`take` gets a source whose content is still in the browser. A `lasting` file stays there after a reload."""

    def chosen(said: dict[str, Any]) -> None:
        take(Source("upload", said["name"], b"", file=BrowserFile(said["id"], said["size"])))

    def uploaded() -> None:
        if file := st.session_state[key]:
            take(Source("upload", file.name, file.getvalue()))

    if has_browser():
        data = {"label": label, "hint": hint, "most": most, "accept": accept}
        mount("picker", key, data | {"lastingFrom": INLINE_BYTES if lasting else None}, chosen)
    else:
        st.file_uploader(label, key=key, on_change=uploaded)


def take_long_paste(label: str, take: Callable[[Source], None]) -> None:
    """Text that is too long for the box with this label stays in the browser, as a file does."""

    def pasted(said: dict[str, Any]) -> None:
        take(Source("typed", "Pasted data", b"", file=BrowserFile(said["id"], said["size"])))

    if has_browser():
        with st.container(key="unseen-paster"):
            mount("paster", "paster", {"label": label, "longest": limits.BOX_BYTES, "most": limits.FILE_BYTES}, pasted)

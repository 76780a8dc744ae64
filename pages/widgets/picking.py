"""Choosing a file. Streamlit's own uploader takes the memory before the app can refuse, and spools to disk."""

from collections.abc import Callable
from typing import Any

import streamlit as st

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

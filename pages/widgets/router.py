"""What runs before each page."""

from contextlib import nullcontext
from contextvars import ContextVar
from copy import copy
from pathlib import Path

import streamlit as st

from logitcore.course.chapter import CHAPTERS, COURSE, chapter
from logitcore.display.escaping import markdown
from logitcore.errors import InputError
from logitcore.visit import opening
from logitcore.visit.visit import Visit
from pages.widgets import address, keeping, status
from pages.widgets.chapters import show_chapter
from pages.widgets.components import mount_preloader
from pages.widgets.contents import PAGES, chapter_link, entry
from pages.widgets.memory import prepare_process
from pages.widgets.sidebar import sidebar
from pages.widgets.state import own_turn, visit

_HERE = Path(__file__).parent
_CSS = " ".join((_HERE / name).read_text(encoding="utf-8") for name in ("style.css", "course.css"))
_STYLE = f"<style>{' '.join(_CSS.split())}</style>"  # on one line, since Streamlit dedents it on every run
_ICON = (_HERE / "icon.svg").read_text(encoding="utf-8")
_routed = ContextVar("routed", default=False)


def main() -> None:
    prepare_process()
    st.set_page_config(page_icon=_ICON, layout="wide")
    sections: dict[str, list[st.Page]] = {}
    for name, own in PAGES.items():
        sections.setdefault(own.section, []).append(copy(entry(name)))  # Streamlit marks the one that may run
    page = st.navigation(sections, expanded=True)
    st.html(_STYLE)

    current, name = visit(), page.url_path or "start"
    with own_turn(name):
        token = _routed.set(True)
        try:
            _run(current, page, name)
        except InputError as error:
            st.error(markdown(str(error)))
        finally:
            _routed.reset(token)


def _run(current: Visit, page: st.Page, name: str) -> None:
    # Both are always there, so that the page below never shifts and is never drawn afresh.
    unseen, above = st.container(key="unseen"), st.container()
    with unseen:
        keeping.begin(current, name)
    with above, st.spinner("Reading and fitting…", show_time=True) if current.is_busy else nullcontext():
        wanted = opening.catch_up(current)
    if wanted:
        _go_to_saved_page(wanted)
    mode = address.follow(current, name)
    if not current.is_resuming:
        sidebar(current, name, mode)
    with unseen:
        if not current.is_resuming:
            keeping.keep(current, name, mode)
        if mode == "steps":
            mount_preloader()
        fetching = keeping.carry_files(current)
    with above:
        if fetching:
            status.progress(fetching)
        status.notices(current, shows_a_fit=mode == "page" and name in (*COURSE, "fit", "working"))
    if not current.is_resuming:  # until then the data in use are not the visitor's
        with above.spinner("Working…", show_time=True) if current.dataset.study.is_large else nullcontext():
            _draw(page, name, mode)


def _go_to_saved_page(saved: str) -> None:
    name, _, chapter_mark = saved.partition("?")
    if name in PAGES:
        st.switch_page(f"pages/{name}.py", query_params={"step": ""} if chapter_mark else {"explore": "1"})


def _draw(page: st.Page, name: str, mode: address.Mode) -> None:
    if mode != "page":
        show_chapter(chapter(name), whole=mode == "whole")
        return
    if name in CHAPTERS:
        with st.container(key="to-chapter"):
            chapter_link(name, "Read the chapter", icon="menu_book")
    page.run()


def ensure_routed() -> None:
    """The first call on every page. A cold server runs a file in pages/ directly, without the entry script."""
    if not _routed.get():
        main()
        st.stop()

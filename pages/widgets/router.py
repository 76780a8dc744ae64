"""The list of pages, and what runs before each of them."""

from contextlib import nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from logitcore.display.escaping import markdown
from logitcore.errors import InputError
from pages.widgets import address
from pages.widgets.memory import return_memory
from pages.widgets.sidebar import sidebar
from pages.widgets.state import visit


class Page(NamedTuple):
    section: str
    title: str
    icon: str


# Each key is a script in pages/ and, but for the start page, an address that links depend on.
PAGES = {
    "start": Page("", "Start", "home"),
    "data": Page("", "Data", "table"),
    "fit": Page("", "Fit", "show_chart"),
    "likelihood": Page("Lessons", "Likelihood", "casino"),
    "score": Page("Lessons", "Score", "balance"),
    "hessian": Page("Lessons", "Hessian", "grid_on"),
    "convergence": Page("Lessons", "Convergence", "stairs"),
    "existence": Page("Lessons", "Existence", "all_inclusive"),
    "linear_model": Page("Lessons", "Linear model", "trending_up"),
    "formulas": Page("Lessons", "Formula sheet", "function"),
    "mistakes": Page("Practice", "Common mistakes", "quiz"),
    "review": Page("Practice", "Review questions", "checklist"),
    "working": Page("Practice", "Check my working", "edit_note"),
    "worksheets": Page("Practice", "Worksheets", "print"),
}

_HERE = Path(__file__).parent
_STYLE = f"<style>{(_HERE / 'style.css').read_text(encoding='utf-8')}</style>"
_SCRIPT = f"<script>{(_HERE / 'history.js').read_text(encoding='utf-8')}</script>"
_routed = ContextVar("routed", default=False)


def main() -> None:
    st.set_page_config(page_icon=str(_HERE / "icon.svg"), layout="wide")
    sections: dict[str, list[st.Page]] = {}
    for name, own in PAGES.items():
        entry = st.Page(f"pages/{name}.py", title=own.title, icon=f":material/{own.icon}:", default=name == "start")
        sections.setdefault(own.section, []).append(entry)
    page = st.navigation(sections, expanded=True)
    st.html(_STYLE)

    current = visit()
    address.read(current)
    status = st.container()  # always there, so that the page below never shifts and is never drawn afresh
    with status, st.spinner("Reading and fitting…", show_time=True) if current.draft or current.file else nullcontext():
        current.settle()
        wanted = address.open_file(current)
    if wanted in PAGES:
        st.switch_page(f"pages/{wanted}.py")
    address.write(current)
    sidebar(current, page.url_path or "start")
    st.sidebar.html(_SCRIPT, unsafe_allow_javascript=True)
    if current.notice:
        status.warning(markdown(current.notice), icon=":material/warning:")
        status.button("Dismiss", on_click=lambda: setattr(current, "notice", ""))
    elif current.draft and page.url_path != "data":
        status.info("Your last change on the Data page could not be used, so this is still the data from before it.")

    token = _routed.set(True)
    try:
        with status.spinner("Working…", show_time=True) if current.dataset.study.is_large else nullcontext():
            page.run()
    except InputError as error:
        st.error(markdown(str(error)))
    finally:
        _routed.reset(token)
        return_memory(large=current.dataset.study.is_large)


def ensure_routed() -> None:
    """The first call on every page. A cold server runs a file in pages/ directly, without the entry script."""
    if not _routed.get():
        main()
        st.stop()


def link(name: str, label: str | None = None) -> None:
    st.page_link(f"pages/{name}.py", label=label or PAGES[name].title, icon=f":material/{PAGES[name].icon}:")

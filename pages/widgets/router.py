"""The list of pages, and what runs before each of them."""

from contextlib import nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from logitcore import budget
from logitcore.display.escaping import markdown
from logitcore.errors import InputError
from logitcore.visit import opening
from logitcore.visit.visit import Visit
from pages.widgets import keeping, status
from pages.widgets.memory import return_memory_soon
from pages.widgets.sidebar import sidebar
from pages.widgets.state import own_turn, visit


class Page(NamedTuple):
    section: str
    title: str
    icon: str


# Each key is a script in pages/ and, but for the start page, an address that links depend on.
PAGES = {
    "start": Page("", "Start", "home"),
    "data": Page("", "Data", "table"),
    "fit": Page("", "Fit", "show_chart"),
    "odds": Page("Lessons", "Odds", "percent"),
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
_routed = ContextVar("routed", default=False)


def main() -> None:
    st.set_page_config(page_icon=str(_HERE / "icon.svg"), layout="wide")
    sections: dict[str, list[st.Page]] = {}
    for name, own in PAGES.items():
        entry = st.Page(f"pages/{name}.py", title=own.title, icon=f":material/{own.icon}:", default=name == "start")
        sections.setdefault(own.section, []).append(entry)
    page = st.navigation(sections, expanded=True)
    st.html(_STYLE)

    current, name = visit(), page.url_path or "start"
    with own_turn():
        token = _routed.set(True)
        try:
            _run(current, page, name)
        except InputError as error:
            st.error(markdown(str(error)))
        finally:
            _routed.reset(token)
            if current.dataset.study.is_large:
                budget.trim()
            return_memory_soon()


def _run(current: Visit, page: "st.Page", name: str) -> None:
    # Both are always there, so that the page below never shifts and is never drawn afresh.
    unseen, above = st.container(key="unseen"), st.container()
    with unseen:
        keeping.begin(current, name)
    with above, st.spinner("Reading and fitting…", show_time=True) if current.is_busy else nullcontext():
        wanted = opening.catch_up(current)
    if wanted in PAGES:
        st.switch_page(f"pages/{wanted}.py")
    if not current.is_resuming:
        sidebar(current, name)
    with unseen:
        if not current.is_resuming:
            keeping.keep(current)
        fetching = keeping.carry_files(current)
    with above:
        if fetching:
            status.progress(fetching)
        status.notices(current, name)
    if not current.is_resuming:  # until then the data in use are not the visitor's
        with above.spinner("Working…", show_time=True) if current.dataset.study.is_large else nullcontext():
            page.run()


def ensure_routed() -> None:
    """The first call on every page. A cold server runs a file in pages/ directly, without the entry script."""
    if not _routed.get():
        main()
        st.stop()


def link(name: str, label: str | None = None) -> None:
    st.page_link(f"pages/{name}.py", label=label or PAGES[name].title, icon=f":material/{PAGES[name].icon}:")

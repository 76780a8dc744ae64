"""The list of pages, and links to them."""

from functools import cache
from typing import NamedTuple

import streamlit as st


class Page(NamedTuple):
    section: str
    title: str
    icon: str
    is_listed: bool = True  # in the menu


# Each key is a script in pages/ and, but for the start page, an address that links depend on.
PAGES = {
    "start": Page("", "Start", "home"),
    "linear_model": Page("Learn it", "Linear model", "counter_1"),
    "odds": Page("Learn it", "Odds", "counter_2"),
    "likelihood": Page("Learn it", "Likelihood", "counter_3"),
    "score": Page("Learn it", "Score", "counter_4"),
    "hessian": Page("Learn it", "Hessian", "counter_5"),
    "convergence": Page("Learn it", "Convergence", "counter_6"),
    "existence": Page("Learn it", "Existence", "counter_7"),
    "inference": Page("Learn it", "Inference", "counter_8"),
    "learning": Page("Learn it", "Machine learning", "counter_9"),
    "effects": Page("Learn it", "Effects and probit", "add_circle"),
    "formulas": Page("Learn it", "Formula sheet", "function"),
    "data": Page("Fit my data", "Data", "table"),
    "fit": Page("Fit my data", "Fit", "show_chart"),
    "exercises": Page("Fit my data", "Find an exercise", "search"),
    "given": Page("Fit my data", "Given coefficients", "calculate"),
    "mistakes": Page("Test myself", "Common mistakes", "quiz"),
    "revise": Page("Test myself", "Revise", "target"),
    "review": Page("Test myself", "Review questions", "checklist"),
    "working": Page("Test myself", "Check my working", "edit_note"),
    "worksheets": Page("Teach it", "Worksheets", "print"),
    "homework": Page("Teach it", "Homework", "assignment"),
    "assignment": Page("Teach it", "Assignment", "assignment_return", is_listed=False),
}


@cache
def entry(name: str) -> st.Page:
    """Making one takes several looks at the disk, which is too slow for every run."""
    own = PAGES[name]
    return st.Page(
        f"pages/{name}.py",
        title=own.title,
        icon=f":material/{own.icon}:",
        default=name == "start",
        visibility="visible" if own.is_listed else "hidden",
    )


def link(name: str, label: str | None = None, *, icon: str | None = None, **query: str) -> None:
    page = PAGES[name]
    st.page_link(entry(name), label=label or page.title, icon=f":material/{icon or page.icon}:", query_params=query)


def chapter_link(name: str, label: str | None = None, *, icon: str | None = None, step: str = "") -> None:
    """With no step, it opens where the reader was."""
    link(name, label, icon=icon, step=step)


def view_link(name: str, view: str, label: str) -> None:
    """To one view of a page, on the data in use."""
    link(name, label, icon="arrow_forward", view=view)


def explorer_link(name: str, label: str | None = None) -> None:
    usual, icon = ("Quiz", "quiz") if name == "mistakes" else ("Explore your data", "explore")
    link(name, label or usual, icon=icon, explore="1")

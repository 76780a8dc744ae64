"""What the address says. A lesson's bare address is its chapter, and one with data or a view is its explorer."""

from typing import Literal

import streamlit as st

from logitcore.course.chapter import CHAPTERS, COURSE, chapter
from logitcore.homework.assignment import PARAMETER
from logitcore.storage import keys, links
from logitcore.storage.key import Holder
from logitcore.storage.work import Work
from logitcore.visit import assigned
from logitcore.visit.visit import Visit

type Mode = Literal["page", "steps", "whole"]  # the page's own script, or its chapter


def linked_work() -> links.Query:
    return {name: st.query_params[name] for name in links.PARAMETERS if name in st.query_params}


def assignment_link(holder: Holder) -> str:
    """The one in the address, even if it is damaged, and otherwise the one that was last opened."""
    return st.query_params.get(PARAMETER) or assigned.last_link(holder)


def follow(visit: Visit, page: str) -> Mode:
    """The sidebar's links are bare, so they go on in the way that the visitor last chose."""
    query, group = st.query_params, "lessons" if page in COURSE else page
    if page == "start":
        visit.exploring.clear()
    if page == "assignment":
        assigned.open_link(visit, assignment_link(visit))
        visit.assignment_is = "shown"
    elif visit.assignment_is != "closed":
        visit.assignment_is = "closed" if page in ("start", "homework") else "left"
    if page in keys.VIEWS and keys.VIEWS[page].accepts(query.get("view")):
        keys.VIEWS[page].set(visit, query["view"])
    if (page, query.get("view")) == ("data", "transforms"):  # a fold, and not a stored view
        st.session_state["open.transforms"] = True
    if page not in CHAPTERS:
        return "page"
    if "step" in query or "read" in query:
        visit.exploring.discard(group)
    elif "explore" in query or "view" in query or linked_work():
        visit.exploring.add(group)
    if group in visit.exploring:
        return "page"
    if query.get("step") in chapter(page).steps:
        keys.CHAPTER_STEP.at(page).set(visit, query["step"])
    if keys.CHAPTER_STEP.at(page).is_set(visit) or not keys.LAST_CHAPTER.is_set(visit):  # a glance is not a place
        keys.LAST_CHAPTER.set(visit, page)
    return "whole" if query.get("read") == "all" else "steps"


def write(work: Work, page: str, mode: Mode) -> None:
    query: links.Query = {"read": "all"} if mode == "whole" else {}
    if mode == "page" and page in CHAPTERS:
        query = links.example_query(work) or {"explore": "1"}
    elif page == "assignment":
        query = {PARAMETER: link} if (link := assignment_link(work)) else {}
    elif mode == "page" and page != "start":
        query = links.example_query(work)
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)

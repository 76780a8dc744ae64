"""What the address says. A lesson's bare address is its chapter, and one with data or `explore` is its explorer."""

from typing import Literal

import streamlit as st

from logitcore.course.chapter import CHAPTERS, chapter
from logitcore.storage import keys, links
from logitcore.storage.work import Work
from logitcore.visit.visit import Visit

Mode = Literal["page", "steps", "whole"]  # the page's own script, or its chapter


def linked_work() -> links.Query:
    return {name: st.query_params[name] for name in links.PARAMETERS if name in st.query_params}


def follow(visit: Visit, page: str) -> Mode:
    """The sidebar's links are bare, so they go on in the way that the visitor last chose."""
    query = st.query_params
    if page == "start":
        visit.is_exploring = False
    if page not in CHAPTERS:
        return "page"
    if "step" in query or "read" in query:
        visit.is_exploring = False
    elif "explore" in query or linked_work():
        visit.is_exploring = True
    if visit.is_exploring:
        return "page"
    keys.LAST_CHAPTER.set(visit, page)
    if query.get("step") in chapter(page).steps:
        keys.CHAPTER_STEP.at(page).set(visit, query["step"])
    return "whole" if query.get("read") == "all" else "steps"


def write(work: Work, page: str, mode: Mode) -> None:
    query: links.Query = {"read": "all"} if mode == "whole" else {}
    if mode == "page" and page in CHAPTERS:
        query = links.example_query(work) or {"explore": "1"}
    elif mode == "page" and page != "start":
        query = links.example_query(work)
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)

"""Where the visit lives: in the visitor's session, until their browser leaves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from typing import Any
from weakref import ref

import streamlit as st

from logitcore import budget, footprint
from logitcore.interruption import checkpoint, interruptible
from logitcore.visit.visit import Visit
from pages.widgets.memory import return_memory_soon

_in_turn: ContextVar[Visit | None] = ContextVar("in_turn", default=None)  # far quicker to read than the session


def visit() -> Visit:
    if current := _in_turn.get():
        return current
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
    kept: Visit = st.session_state.visit
    return kept


def handler(name: str, action: Callable[..., Any]) -> Callable[..., Any]:
    """A stand-in for `action` to give to Streamlit. It calls the latest action of that name, and holds no data."""
    handlers = visit().handlers
    handlers[name] = action
    return lambda *values: handlers[name](*values) if name in handlers else None


def turn() -> Lock:
    """Whoever holds this may use the visitor's working space."""
    lock: Lock = st.session_state.setdefault("turn", Lock())
    return lock


@contextmanager
def own_turn(page: str) -> Iterator[None]:
    """One run at a time for each visitor. A run that they have moved on from stops at its next checkpoint."""
    current, lock = visit(), turn()
    if not current.has_begun:
        _end_on_disconnect(current)
    with interruptible(lambda: "turn" in st.session_state):  # any look at the state raises in such a run
        while not lock.acquire(timeout=0.02):
            checkpoint()
        token = _in_turn.set(current)
        try:
            if current.dataset.study.is_large and st.session_state.get("last page") != page:
                st.session_state["last page"] = page
                _leave_page(current)
            yield
        finally:
            if not current.has_begun:  # the browser left during this run, which may have put data to use since
                current.end()
            _tidy(current)
            _in_turn.reset(token)
            lock.release()


def _tidy(current: Visit) -> None:
    if current.files.incoming or current.files.outgoing:
        budget.collect()  # each earlier run still holds its piece of the file
    elif current.dataset.study.is_large:
        budget.trim()
    else:
        return
    return_memory_soon()


def _leave_page(current: Visit) -> None:
    """The next page needs the room that the last one's results take."""
    current.handlers.clear()
    current.dataset.study.lighten()
    budget.collect()


def _end(held: tuple[ref[Visit], budget.Lease]) -> None:
    if current := held[0]():
        current.end()
        return_memory_soon()


@st.cache_resource(scope="session", on_release=_end, show_spinner=False)
def _end_on_disconnect(_visit: Visit) -> tuple[ref[Visit], budget.Lease]:
    """Streamlit releases this as the connection closes, whereas it keeps the last session for an unbounded time."""
    return ref(_visit), budget.record(footprint.PER_VISITOR)

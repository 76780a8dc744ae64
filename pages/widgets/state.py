"""Where the visit lives: in the visitor's session, until their browser leaves."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any
from weakref import ref

import streamlit as st

from logitcore.interruption import checkpoint, interruptible
from logitcore.visit.visit import Visit
from pages.widgets.memory import return_memory_soon


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit()
    current: Visit = st.session_state.visit
    return current


def _end(held: "ref[Visit]") -> None:
    if current := held():
        current.end()
        return_memory_soon()


@st.cache_resource(scope="session", on_release=_end, show_spinner=False)
def end_on_disconnect(_visit: Visit) -> "ref[Visit]":
    """Streamlit releases this as the connection closes, whereas it keeps the session itself for an unbounded time."""
    return ref(_visit)


def handler(name: str, action: Callable[..., Any]) -> Callable[..., Any]:
    """A stand-in for `action` to give to Streamlit. It calls the latest action of that name, and holds no data."""
    handlers = visit().handlers
    handlers[name] = action
    return lambda *values: handlers[name](*values) if name in handlers else None


@contextmanager
def own_turn() -> Iterator[None]:
    """One run at a time for each visitor. A run that they have moved on from stops at its next checkpoint."""
    turn = st.session_state.setdefault("turn", Lock())
    with interruptible(lambda: "turn" in st.session_state):  # any look at the state raises in such a run
        while not turn.acquire(timeout=0.02):
            checkpoint()
        try:
            yield
        finally:
            turn.release()

"""Widgets whose values are kept by the visit, so that they survive page switches, reloads and links.

A kept value may come from a link, so each widget checks it and falls back to its default.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from pages.widgets.state import visit

T = TypeVar("T")
N = TypeVar("N", int, float)


class Slot(NamedTuple):
    key: str
    value: Any  # None if there is none yet
    save: Callable[[Any], None]


def shared(key: str) -> Slot:
    """A value that travels in links. Start the key with "m." if it makes sense only for the current model."""
    return Slot(key, visit().view.get(key), lambda value: visit().view.__setitem__(key, value))


def private(key: str) -> Slot:
    """An answer. Start the key with "draft." if it has not been handed in."""
    return Slot(key, visit().answers.get(key), lambda value: visit().answers.__setitem__(key, value))


def _bound(slot: Slot, value: Any, labels: Mapping[Any, str] | None = None) -> dict[str, Any]:
    # Setting an unchanged value would wipe out what the user is typing. But the browser knows a choice by its label,
    # so it must be sent again whenever the labels change.
    state, shown = st.session_state, hash(tuple((labels or {}).items()))
    if slot.key not in state or state[slot.key] != value or state.get(f"{slot.key} labels") != shown:
        state[slot.key], state[f"{slot.key} labels"] = value, shown
    return {"key": slot.key, "persist_state": "session", "on_change": lambda: slot.save(st.session_state[slot.key])}


def _among(slot: Slot, options: Sequence[T], default: T | None) -> Any:
    return next((option for option in options if option == slot.value), default)


def switch(label: str, options: Mapping[T, str], slot: Slot, default: T | None = None, **look: Any) -> T:
    """A row of buttons. The labels are Markdown."""
    keys = list(options)
    value: T = _among(slot, keys, keys[0] if default is None else default)
    st.segmented_control(
        label, keys, format_func=options.__getitem__, required=True, wrap=True, **look, **_bound(slot, value, options)
    )
    return value


def select(label: str, options: Mapping[T, str], slot: Slot, default: T | None = None, **look: Any) -> T:
    """A drop-down list. The labels are shown as they are."""
    keys = list(options)
    value: T = _among(slot, keys, keys[0] if default is None else default)
    labels = {_NONE if key is None else key: name for key, name in options.items()}
    slot = slot._replace(save=lambda own, save=slot.save: save(None if own == _NONE else own))  # type: ignore[misc]
    st.selectbox(
        label,
        list(labels),
        format_func=labels.__getitem__,
        **look,
        **_bound(slot, _NONE if value is None else value, labels),
    )
    return value


_NONE = "\0"  # to Streamlit, None means that nothing is chosen


def several(label: str, options: Mapping[T, str], slot: Slot, default: Sequence[T] = (), **look: Any) -> list[T]:
    kept = slot.value if isinstance(slot.value, list | tuple) else default
    known = {key: key for key in options}
    value = list(dict.fromkeys(known[item] for item in kept if item in known))
    st.multiselect(
        label, list(options), format_func=options.__getitem__, wrap=True, **look, **_bound(slot, value, options)
    )
    return value


def radio(label: str, options: Mapping[str, str], slot: Slot) -> str:
    """Starts with nothing chosen, and gives "" until something is."""
    value = _among(slot, list(options), None)
    st.radio(
        label,
        list(options),
        index=None,
        format_func=options.__getitem__,
        label_visibility="collapsed",
        **_bound(slot, value, options),
    )
    return value or ""


def within(slot: Slot, low: N, high: N, default: N) -> N:
    valid = isinstance(slot.value, int | float) and low <= slot.value <= high
    return type(default)(slot.value) if valid else default


def slider(label: str, low: N, high: N, default: N, slot: Slot, **look: Any) -> N:
    value = within(slot, low, high, default)
    if low < high:
        st.slider(label, low, high, **look, **_bound(slot, value))
    return value


def whole_number(label: str, low: int, high: int, default: int, slot: Slot, **look: Any) -> int:
    value = within(slot, low, high, default)
    st.number_input(label, low, high, **look, **_bound(slot, value))
    return value


def toggle(label: str, slot: Slot, default: bool = False, widget: Callable[..., Any] = st.toggle) -> bool:
    value = slot.value if isinstance(slot.value, bool) else default
    widget(label, wrap=True, **_bound(slot, value))
    return value


def text(label: str, slot: Slot, default: str = "", widget: Callable[..., Any] = st.text_input, **look: Any) -> str:
    value = slot.value if isinstance(slot.value, str) else default
    widget(label, **look, **_bound(slot, value))
    return value

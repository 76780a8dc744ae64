"""Widgets whose values are kept by the visit, so that they survive page switches, reloads and links."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import streamlit as st

from logitcore.storage.key import Choice, Key, Number
from pages.widgets.state import handler, visit

_NONE = "\0"  # to Streamlit, None means that nothing is chosen


class Slot(NamedTuple):
    """A widget's value that is not a stored key of its own, such as a part of the model."""

    name: str
    value: Any
    save: Callable[[Any], None]


type Place = Key[Any] | Slot


def get[T](key: Key[T]) -> T:
    return key.get(visit())


def put[T](key: Key[T], value: T) -> None:
    key.set(visit(), value)


def draft_over(key: Key[str], handed_in: str) -> Key[str]:
    """The key of a box that shows the last answer until something else is typed. That answer is a draft no longer."""
    draft = key.otherwise(handed_in)
    if get(draft) == handed_in:
        draft.clear(visit())
    return draft


def as_shown(key: Key[Any]) -> Any:
    """The widget's own value, for a button's callback. That may run before the callback of a box just left."""
    generation, _ = st.session_state.widgets[key.name]
    return st.session_state.get(f"{key.name}#{generation}")


def as_typed(key: Key[str]) -> str:
    return as_shown(key) or ""


def _slot(place: Place) -> Slot:
    return place if isinstance(place, Slot) else Slot(place.name, get(place), lambda value: put(place, value))


def _bound(slot: Slot, value: Any, offered: Mapping[Any, object] | None = None) -> dict[str, Any]:
    """When anything but the widget itself changes its value or what it offers, a new widget takes its place.

    The browser sends every widget's value with each action. Until it has heard of a change it sends the old value,
    which the old widget would take for the user's choice.
    """
    state, shown = st.session_state, hash(tuple((offered or {}).items()))
    generation, shown_before = state.setdefault("widgets", {}).get(slot.name, (0, shown))
    key = f"{slot.name}#{generation}"
    if shown != shown_before or state.get(key, value) != value:
        generation += 1
        key = f"{slot.name}#{generation}"
    state.widgets[slot.name] = generation, shown

    def save(changed: str) -> None:
        if changed == key:
            slot.save(state[key])

    return {"key": key, "on_change": handler(slot.name, save), "args": [key]}


def _offered[T](place: Place, options: Mapping[T, str]) -> T:
    """The value, if it is among the options. Otherwise the default if that is, and otherwise the first."""
    if isinstance(place, Choice) and not all(map(place.accepts, options)):
        raise KeyError(f"{place.name} is offered a value that storage/keys.py does not list")
    wanted = [place.value] if isinstance(place, Slot) else [get(place), place.default]
    return next((option for value in wanted for option in options if option == value), next(iter(options)))


def switch[T](label: str, options: Mapping[T, str], place: Place, **look: Any) -> T:
    """A row of buttons. The labels are Markdown."""
    value = _offered(place, options)
    bound = _bound(_slot(place), value, options)
    st.segmented_control(
        label, list(options), format_func=options.__getitem__, default=value, required=True, wrap=True, **look, **bound
    )
    return value


def select[T](label: str, options: Mapping[T, str], place: Place, **look: Any) -> T:
    """A drop-down list. The labels are shown as they are."""
    value, slot = _offered(place, options), _slot(place)
    labels = {_NONE if key is None else key: name for key, name in options.items()}
    translated = slot._replace(save=lambda own: slot.save(None if own == _NONE else own))
    shown = _NONE if value is None else value
    bound = _bound(translated, shown, labels)
    st.selectbox(label, list(labels), list(labels).index(shown), format_func=labels.__getitem__, **look, **bound)
    return value


def several[T](label: str, options: Mapping[T, str], place: Place, **look: Any) -> list[T]:
    slot = _slot(place)
    chosen: Sequence[T] = slot.value or ()
    value = [item for item in dict.fromkeys(chosen) if item in options]
    bound = _bound(slot, value, options)
    st.multiselect(label, list(options), value, format_func=options.__getitem__, wrap=True, **look, **bound)
    return value


def radio(label: str, options: Mapping[str, str], key: Key[str]) -> str:
    """Starts with nothing chosen, and gives "" until something is."""
    value = get(key) if get(key) in options else None
    bound = _bound(_slot(key), value, options)
    index = None if value is None else list(options).index(value)
    st.radio(label, list(options), index, format_func=options.__getitem__, label_visibility="collapsed", **bound)
    return value or ""


def slider[N: (int, float)](label: str, key: Number[N], last: N | None = None, **look: Any) -> N:
    """`last` is an upper end that depends on the data. A value beyond it stops there."""
    high = key.high if last is None else last
    value = min(get(key), high)
    if key.low < high:
        st.slider(label, key.low, high, value, **look, **_bound(_slot(key), value, {key.low: high}))
    return value


def whole_number(label: str, key: Number[int], save: Callable[[int], None] | None = None, **look: Any) -> int:
    slot = _slot(key)
    st.number_input(
        label,
        key.low,
        key.high,
        get(key),
        **look,
        **_bound(slot._replace(save=save or slot.save), get(key), {key.low: key.high}),
    )
    return get(key)


def toggle(label: str, place: Key[bool] | Slot, widget: Callable[..., Any] = st.toggle) -> bool:
    slot = _slot(place)
    widget(label, slot.value, wrap=True, **_bound(slot, slot.value))
    return bool(slot.value)


def text(label: str, place: Key[str] | Slot, widget: Callable[..., Any] = st.text_input, **look: Any) -> str:
    slot = _slot(place)
    widget(label, slot.value, **look, **_bound(slot, slot.value))
    return str(slot.value)

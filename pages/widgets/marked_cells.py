"""Boxes that each have a mark under them.

Leaving a box reruns the page, between the press and the release of a click. So nothing here changes height when a mark
comes or goes. And the server hears nothing while a box is being typed in, so it is the browser that hides an old mark.
"""

import zlib
from collections.abc import Iterable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logitcore.practice.cell_marks import State
from logitcore.storage.key import Key
from pages.widgets import controls

MARKS: dict[State, str] = {
    "right": ":green[✓ right]",
    "follows": ":blue[↳ follows on]",
    "rough": ":orange[≈ too rough]",
    "unsure": ":orange[? can't tell]",
    "wrong": ":red[✗ wrong]",
    "unreadable": ":orange[? unreadable]",
}
_STYLE = """
[class*="st-key-mark-"] p { visibility: hidden; }
[class*="st-key-mark-"] p { height: 1.4rem; line-height: 1.4rem; font-size: 0.85rem; white-space: nowrap; }
[class*="st-key-box-"]:not(:has([class*="st-key-mark-"])) { padding-bottom: 1.65rem; } /* room for a mark */
.st-key-checked { min-height: 100vh; }
"""


def box(label: str, key: Key[str], state: State | None) -> None:
    with st.container(gap="xxsmall", key=_box_name(key)):
        controls.text(label, key, autocomplete="off")
        if state:
            st.container(key=_mark_name(key)).markdown(MARKS[state])


def below_the_button(*, is_checked: bool) -> DeltaGenerator:
    """Once there is feedback it is a screen tall, since a page that got shorter would scroll and move the button."""
    return st.container(key="checked" if is_checked else "unchecked")


def all_clear() -> DeltaGenerator:
    """For a message that is true only while no box has been changed."""
    return st.container(key="all-clear")


def tie_marks_to_text(keys: Iterable[Key[str]]) -> None:
    """Shows each mark only while its box holds the text that was marked."""
    rules = [_STYLE]
    for key in keys:
        own, holds_it = f".st-key-{_box_name(key)}", f'[value="{_escaped(controls.get(key))}"]'
        rules.append(f"{own}:has(input{holds_it}) .st-key-{_mark_name(key)} p {{ visibility: visible; }}")
        rules.append(f"body:has({own} input:not({holds_it})) .st-key-all-clear {{ visibility: hidden; }}")
    st.html(f"<style>{''.join(rules)}</style>")


def _box_name(key: Key[str]) -> str:
    return f"box-{key.name.replace('.', '-')}"


def _mark_name(key: Key[str]) -> str:
    """It changes with the text, so that a rule from one run cannot show the mark from another."""
    return f"mark-{zlib.crc32(_escaped(controls.get(key)).encode())}-{_box_name(key)}"


def _escaped(text: str) -> str:
    """Every character by its code, so that none of them can be read as CSS."""
    return "".join(f"\\{ord(character):06x}" for character in text)

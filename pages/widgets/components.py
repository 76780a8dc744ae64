"""Mounting the app's own scripts, from the folder `browser`, as Streamlit components."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from secrets import token_hex
from typing import Any

import streamlit as st

_FOLDER = Path(__file__).with_name("browser")


def has_browser() -> bool:
    """False for a client that runs no scripts, such as a test or a load generator."""
    return bool(st.context.url)


@cache
def _text(*names: str) -> str | None:
    return "\n".join(path.read_text(encoding="utf-8") for name in names if (path := _FOLDER / name).exists()) or None


def mount(name: str, key: str, data: Any, listen: Callable[[Any], None] | None = None) -> None:
    """`listen` is called before the next run, with whatever the script gave to `setStateValue("said", …)`."""

    def on_change() -> None:
        if listen and (said := st.session_state[key].get("said")) is not None:
            listen(said)

    component = st.components.v2.component(name, js=_text(f"{name}.js"), css=_text(f"{name}.css"))
    component(key=key, data=data, on_said_change=on_change)


@cache
def _scripts_for_later() -> list[str]:
    """Streamlit's own, for charts and formulas. Their names change with each of its releases."""
    folder = Path(st.__file__).parent / "static" / "static" / "js"
    return [path.name for name in ("ArrowVegaLiteChart", "rehype-katex") for path in folder.glob(f"{name}.*.js")]


def mount_preloader() -> None:
    if has_browser():
        mount("preloader", "preloader", _scripts_for_later())


def mount_greeter(*, asking: bool) -> dict[str, Any] | None:
    """It comes first, and holds what the other scripts share. It answers each new question with what it kept."""
    component = st.components.v2.component("greeter", js=_text("store.js", "manners.js", "greeter.js"))
    said = st.session_state.get("greeter", {})
    question = token_hex(4) if asking and not said.get("hello") else None
    data = {"question": question, "echo": said.get("ping")}
    result = component(key="greeter", data=data, on_hello_change=lambda: None, on_ping_change=lambda: None)
    hello: dict[str, Any] | None = result.hello
    return hello

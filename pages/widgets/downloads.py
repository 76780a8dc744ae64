"""Files that are made when they are asked for, and kept only until the browser has had time to fetch them.

Left to itself, Streamlit drops such a file once any two runs have ended. In a class that takes a few hundredths of a
second, so the browser would come too late. On a quiet server it never happens, so the memory would not come back.
"""

import mimetypes
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from secrets import token_hex
from threading import Lock, Timer
from typing import Any

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import ScriptRunContext, add_script_run_ctx, get_script_run_ctx

from logitcore import budget
from logitcore.interruption import interruptible
from logitcore.visit.visit import Visit
from pages.widgets.state import handler, turn, visit

COPIES = 3  # of a file, while the web server sends it
SECONDS_KEPT, SECONDS_KEPT_IN_TURN = 10, 4


def download(label: str, name: str, make: Callable[[], bytes | str], size: int = 0, **look: Any) -> None:
    """Give a forecast of the file's `size` if it may be far larger than the data that were loaded."""
    further = max(COPIES * size - visit().dataset.working_space, 0) if size > budget.MB else 0
    if further and not budget.has_room(further):
        st.warning(
            f"{label}: this file could have {size // budget.MB} MB, and the server has no room to make it. "
            "Try again later, use fewer rows or columns, or run Logit Lab on your own computer."
        )
        return
    file = _File(name, mimetypes.guess_type(name)[0] or "text/plain", make, further)
    made = handler(f"download {name}", file.made)
    st.download_button(label, made, name, file.mime, icon=":material/download:", on_click="ignore", **look)


@dataclass
class _File:
    name: str
    mime: str
    make: Callable[[], bytes | str]
    further: int  # the memory that it needs beyond the visitor's working space
    owner: Visit = field(default_factory=visit)
    owners_turn: Lock = field(default_factory=turn)
    session: ScriptRunContext | None = field(default_factory=get_script_run_ctx)

    def made(self) -> bytes:
        """Streamlit calls this in a thread of its own. With large data it takes the visitor's turn, as a run does."""
        with ExitStack() as held, interruptible(self._stop_if_gone):
            if self.owner.dataset.study.is_large:
                held.enter_context(self.owners_turn)
            lease = budget.reserve(self.further)
            content = made.encode() if isinstance(made := self.make(), str) else made
            seconds = SECONDS_KEPT_IN_TURN
            with suppress(budget.NoRoom):  # then it stays in the working space, and the visitor's next run waits
                lease, seconds = budget.reserve(COPIES * len(content), in_place_of=lease), SECONDS_KEPT
                held.close()
            held.enter_context(lease)
            place, add = token_hex(8), runtime.get_instance().media_file_mgr.add
            self._in_session(0, add, content, self.mime, place, self.name, True).join()
            self._in_session(seconds, _drop, place, held.pop_all())
        return content

    def _stop_if_gone(self) -> None:
        if not self.owner.has_begun:
            raise ConnectionAbortedError("The visitor has left.")

    def _in_session(self, seconds: float, action: Callable[..., object], *arguments: object) -> Timer:
        timer = Timer(seconds, action, arguments)
        timer.daemon = True
        add_script_run_ctx(timer, self.session).start()
        return timer


def _drop(place: str, held: ExitStack) -> None:
    with held:
        files = runtime.get_instance().media_file_mgr
        files.add(b"", "text/plain", place)
        for _ in range(2):  # the first only marks it
            files.remove_orphaned_files()

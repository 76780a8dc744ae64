"""Giving memory back to the system, often enough for a small host and seldom enough for a whole class."""

import ctypes
import gc
import platform
import time

SECONDS_BETWEEN_COLLECTIONS = 10

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_collected = time.monotonic()


def return_memory(*, large: bool) -> None:
    """Call after a run. `large` says that it worked on large data."""
    global _collected
    due = time.monotonic() - _collected > SECONDS_BETWEEN_COLLECTIONS
    if due:
        _collected = time.monotonic()
        gc.collect()  # an ended session is a reference cycle, and holds its visitor's data until this
    if _GLIBC is not None and (due or large):
        _GLIBC.malloc_trim(0)  # each run has its own thread, and glibc keeps what each has freed

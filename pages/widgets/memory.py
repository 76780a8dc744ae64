"""Giving freed memory back to the system."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def return_memory() -> None:
    """Each run has its own thread, and glibc keeps what each has freed. A host counts that against the app's limit."""
    if _GLIBC is not None:
        _GLIBC.malloc_trim(0)

"""One memory budget for the whole process. Whatever holds a visitor's data takes a lease on it first."""

import ctypes
import gc
import os
import platform
from dataclasses import dataclass
from threading import Lock
from weakref import WeakSet

from logitcore.errors import InputError

MB = 2**20
SETTING, DEFAULT_MB = "LOGIT_LAB_MEMORY_MB", 690  # Community Cloud's smallest allowance
IDLE = 215 * MB  # the process with every library loaded and no visitor
LARGE, KEPT_FOR_SMALL = 10 * MB, 30 * MB  # so that a large upload cannot shut out a class

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


@dataclass(eq=False)
class Lease:
    """It ends when it is garbage, so keep it on the object that holds the memory."""

    size: int


class NoRoom(InputError):
    def __init__(self, size: int, short_by: int) -> None:
        self.short_by = short_by
        need = f"These data need about {-(-size // MB):,} MB of memory"
        if size > _available(size):
            cause = f"{need}, which is more than this server has. Use fewer rows or columns"
        else:
            cause = f"{need}, and this server has too little free just now. Try again in a few minutes"
        super().__init__(f"{cause}, or run Logit Lab on your own computer.")


_leases: WeakSet[Lease] = WeakSet()
_admitting = Lock()


def reserve(size: int, in_place_of: Lease | None = None) -> Lease:
    """Raises NoRoom if that would pass the budget. The lease that it replaces is not counted, and must be dropped."""
    with _admitting:
        if size > LARGE or _shortfall(size, in_place_of) > 0:
            collect()
        if (short_by := _shortfall(size, in_place_of)) > 0:
            raise NoRoom(size, short_by)
        _leases.add(lease := Lease(size))
        return lease


def _available(size: int) -> int:
    return int(os.environ.get(SETTING, DEFAULT_MB)) * MB - IDLE - (KEPT_FOR_SMALL if size > LARGE else 0)


def _shortfall(size: int, ignored: Lease | None) -> int:
    return size + sum(lease.size for lease in _leases if lease is not ignored) - _available(size)


def collect() -> None:
    """Free whatever only reference cycles hold, as a page's last run does."""
    gc.collect()
    trim()


def trim() -> None:
    """Each run has its own thread, and glibc keeps what each has freed until it is told otherwise."""
    if _GLIBC is not None:
        _GLIBC.malloc_trim(0)

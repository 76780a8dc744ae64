"""One memory budget for the whole process. Whatever holds a visitor's data takes a lease on it first."""

import ctypes
import gc
import os
import platform
from dataclasses import dataclass
from threading import Lock
from weakref import WeakSet

import pyarrow as pa

from logitcore.errors import InputError

MB = 2**20
SETTING, DEFAULT_MB = "LOGIT_LAB_MEMORY_MB", 690  # Community Cloud's smallest allowance
IDLE = 235 * MB  # the process with every library loaded and no visitor
LARGE, KEPT_FOR_SMALL = 10 * MB, 30 * MB  # so that a large upload cannot shut out a class
SPARE_IN_A_HEAP = 8 * MB

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from malloc.h


@dataclass(eq=False)
class Lease:
    """It ends when it is garbage, so keep it on the object that holds the memory."""

    size: int

    def __enter__(self) -> Lease:
        return self

    def __exit__(self, *_: object) -> None:
        self.size = 0


class NoRoom(InputError):
    def __init__(self, size: int, short_by: int) -> None:
        self.short_by = short_by
        need = f"These data need about {-(-size // MB):,} MB of memory"
        self.may_pass = size <= _available(size)
        if self.may_pass:
            cause = f"{need}, and this server has too little free just now. Try again in a few minutes"
        else:
            cause = f"{need}, which is more than this server has. Use fewer rows or columns"
        super().__init__(f"{cause}, or run Logit Lab on your own computer.")


_leases: WeakSet[Lease] = WeakSet()
_admitting = Lock()


def reserve(size: int, in_place_of: Lease | None = None) -> Lease:
    """Raises NoRoom if that would pass the budget. The lease that it replaces is not counted, and must be dropped."""
    if not size:
        return Lease(0)
    with _admitting:
        if size > LARGE or _shortfall(size, in_place_of) > 0:
            collect()
        if (short_by := _shortfall(size, in_place_of)) > 0:
            raise NoRoom(size, short_by)
        _leases.add(lease := Lease(size))
        return lease


def has_room(size: int) -> bool:
    with _admitting:
        return _shortfall(size, None) <= 0


def record(size: int) -> Lease:
    """For memory that is already taken, and so cannot be refused."""
    with _admitting:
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


def limit_heaps() -> None:
    """Each run has its own thread. glibc would make many heaps for them, and keep up to 64 MB spare in each."""
    pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps what a finished thread has used
    if _GLIBC is not None:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, SPARE_IN_A_HEAP)
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, SPARE_IN_A_HEAP)


def trim() -> None:
    """glibc keeps what has been freed until it is told otherwise."""
    if _GLIBC is not None:
        _GLIBC.malloc_trim(0)

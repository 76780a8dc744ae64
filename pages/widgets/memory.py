"""Giving memory back to the system, often enough for a small host and seldom enough for a whole class."""

import gc
from functools import cache
from threading import Lock, Timer

from threadpoolctl import threadpool_limits

from logitcore import budget

SECONDS_BETWEEN_COLLECTIONS = 10
OBJECTS_BETWEEN_COLLECTIONS = 10_000  # Python's 2,000 would have every run look for cycles several times

_waiting = Lock()


@cache
def prepare_process() -> None:
    """Call before any visitor has data."""
    budget.limit_heaps()
    threadpool_limits(1, "blas")  # on a busy host its threads spin for seconds, waiting for each other
    gc.freeze()  # collections then skip the libraries, which were most of their work
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)


def return_memory_soon() -> None:
    """It needs no further visitor, so the last one to leave gets their memory returned too."""
    if _waiting.acquire(blocking=False):
        timer = Timer(SECONDS_BETWEEN_COLLECTIONS, _collect)
        timer.daemon = True
        timer.start()


def _collect() -> None:
    _waiting.release()
    budget.collect()

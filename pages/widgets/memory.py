"""Giving memory back to the system, often enough for a small host and seldom enough for a whole class."""

from threading import Lock, Timer

from logitcore import budget

SECONDS_BETWEEN_COLLECTIONS = 10

_waiting = Lock()


def return_memory_soon() -> None:
    """It needs no further visitor, so the last one to leave gets their memory returned too."""
    if _waiting.acquire(blocking=False):
        timer = Timer(SECONDS_BETWEEN_COLLECTIONS, _collect)
        timer.daemon = True
        timer.start()


def _collect() -> None:
    _waiting.release()
    budget.collect()

"""Letting a caller stop long work that nobody is waiting for any more."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_check: ContextVar[Callable[[], object] | None] = ContextVar("check", default=None)


@contextmanager
def interruptible(check: Callable[[], object]) -> Iterator[None]:
    """Inside this, `check` is called at every checkpoint. It stops the work by raising."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def checkpoint() -> None:
    """Call once for each pass over data that may be large."""
    if check := _check.get():
        check()


def with_checkpoints[T](items: Iterable[T], every: int = 1) -> Iterator[T]:
    """The same items, for a loop that may be long."""
    for at, item in enumerate(items):
        if at % every == 0:
            checkpoint()
        yield item

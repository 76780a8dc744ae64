"""One BLAS thread while fitting.

A second costs more in handing cache-sized blocks over than it saves, and NumPy's and SciPy's pools compete for cores.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)
_limiting = Lock()  # the setting is process-wide, so two fits at once could restore each other's value


@contextmanager
def one_thread() -> Iterator[None]:
    if not _limiting.acquire(blocking=False):
        yield
        return
    try:
        with _controller().limit(limits=1, user_api="blas"):
            yield
    finally:
        _limiting.release()

"""Sharing a large fit between cores: whole blocks of rows to each, with BLAS held to one thread.

BLAS's own threads lose more in handing a cache-sized block about than they gain, and NumPy's and SciPy's pools compete.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache, partial
from threading import Event, Lock
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from logitcore.interruption import with_checkpoints

WORKERS = min(os.cpu_count() or 1, 4)
BLAS_STAYS_SERIAL = 20_000  # cells of X, below which BLAS starts no threads anyway
WORTH_SHARING = 8e6  # multiplications; handing over less takes longer than doing it

_controller = cache(ThreadpoolController)
_limiting = Lock()  # the limit is process-wide, so two fits at once could restore each other's value
_has_cores = ContextVar("has_cores", default=False)


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since a forked child has none of its parent's threads."""
    return ThreadPoolExecutor(max(WORKERS - 1, 1), initializer=partial(np.seterr, all="ignore"))


def climbing(X: Any) -> AbstractContextManager[Any]:
    """Surrounds any climb on X. Overflow is silent inside it, since a wild step is simply halved."""
    return np.errstate(all="ignore") if X.size < BLAS_STAYS_SERIAL else _sharing_cores()


@contextmanager
def _sharing_cores() -> Iterator[None]:
    with np.errstate(all="ignore"):
        if not _limiting.acquire(blocking=False):  # another fit has the cores, or an outer call of this one
            yield
            return
        token = _has_cores.set(True)
        try:
            with _controller().limit(limits=1, user_api="blas"):
                yield
        finally:
            _has_cores.reset(token)
            _limiting.release()


def each[T, R](function: Callable[[T], R], items: Sequence[T], work: float) -> list[R]:
    """The results in order, so that sums come out the same however many cores there are."""
    if work < WORTH_SHARING:
        return [function(item) for item in items]
    size = -(-len(items) // WORKERS) if _has_cores.get() else len(items)
    abandoned = Event()

    def share(start: int) -> list[R]:
        return [function(item) for item in items[start : start + size] if not abandoned.is_set()]

    handed_over = [_pool(os.getpid()).submit(share, start) for start in range(size, len(items), size)]
    try:
        results = [function(item) for item in with_checkpoints(items[:size])]
        for run in handed_over:
            results += run.result()
    finally:
        abandoned.set()
    return results

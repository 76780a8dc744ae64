"""Sharing a large fit between cores: a whole block of rows to each, with BLAS held to one thread.

BLAS's own threads lose more in handing a cache-sized block about than they gain, and NumPy's and SciPy's pools compete.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from threading import Lock
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")

WORKERS = min(os.cpu_count() or 1, 4)

_controller = cache(ThreadpoolController)
_limiting = Lock()  # the limit is process-wide, so two fits at once could restore each other's value
_pool: ContextVar[ThreadPoolExecutor | None] = ContextVar("pool", default=None)


@contextmanager
def sharing_cores(rows: int, columns: int) -> Iterator[None]:
    if not _limiting.acquire(blocking=False):  # another fit has the cores
        yield
        return
    pool = ThreadPoolExecutor(WORKERS, initializer=partial(np.seterr, all="ignore"))
    token = _pool.set(pool if rows * (columns**2 + 60) > 2e7 else None)  # about a millisecond a pass
    try:
        with pool, _controller().limit(limits=1, user_api="blas"):
            yield
    finally:
        _pool.reset(token)
        _limiting.release()


def each(function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """The results in order, so that sums come out the same however many cores there are."""
    pool = _pool.get()
    if pool is None or len(items) < 2:
        return list(map(function, items))
    size = -(-len(items) // WORKERS)
    runs = [pool.submit(list, map(function, items[at : at + size])) for at in range(size, len(items), size)]
    return [*map(function, items[:size]), *(result for run in runs for result in run.result())]

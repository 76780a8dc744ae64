"""Side-by-side timing."""

import time
from statistics import median


def seconds(call, budget=1.0):
    """The median time of repeated calls, after one to warm up."""
    time.sleep(0.2)  # lets the previous call's worker threads stop spinning
    call()
    times, deadline = [], time.perf_counter() + budget
    while len(times) < 3 or time.perf_counter() < deadline:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return median(times)

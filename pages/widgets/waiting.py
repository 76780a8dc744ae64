"""Work that may be long: it waits to be asked for, shows its progress, and stops if the visitor moves on."""

from time import monotonic
from typing import Any

import streamlit as st

from logitcore.display.inference.jobs import Job

BETWEEN_REPORTS = 0.25  # seconds


def may_start(job: Job[Any], request: str, why: str) -> bool:
    """`request` labels the button, and `why` says what takes the time."""
    if not job.needs_asking or st.button(request, type="primary"):
        return True
    st.caption(f"{why}, which may take a while. You can leave at any time.")
    return False


def result[T](job: Job[T], doing: str) -> T:
    bar, last = st.empty(), monotonic()

    def report(done: float) -> None:
        nonlocal last
        if monotonic() - last > BETWEEN_REPORTS:
            bar.progress(done, doing)
            last = monotonic()

    if job.needs_asking:
        bar.progress(0.0, doing)
    found = job.result(report)
    bar.empty()
    return found

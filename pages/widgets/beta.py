"""The one beta that all lessons share, and the choice of which coefficients to draw."""

import math

import numpy as np
import streamlit as st

from logitcore.display import formulas
from logitcore.display.charts.live import slider_ranges
from logitcore.display.escaping import markdown
from logitcore.display.verdict import no_maximum
from logitcore.model.arrays import Array
from logitcore.model.exact import LogSum
from logitcore.practice.expressions import exact_value
from logitcore.practice.grammar import Unreadable
from logitcore.practice.marking import read_numbers
from logitcore.study import Point, Study
from pages.widgets import controls, show
from pages.widgets.controls import shared

MODES = {"zero": "Zero", "mle": "MLE", "newton": "Newton step", "sliders": "Sliders", "typed": "Typed"}


def choose_beta(study: Study) -> Point:
    modes = {key: label for key, label in MODES.items() if key != "mle" or study.fit.has_maximum}
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            default = "mle" if "mle" in modes else "newton"
            mode = controls.switch("Coefficients β", modes, shared("m.beta"), default, label_visibility="collapsed")
            summary = st.empty()
        point = _point(study, mode)
        summary.markdown(f"${formulas.beta(point)}$", width="content")
        if not study.fit.has_maximum:
            st.caption(f"{no_maximum(study)}, so this β is not an estimate.")
        elif point.is_mle and study.fit.aliased:
            st.caption("This is one of many maxima: the one with 0 for each redundant column.")
    return point


def _point(study: Study, mode: str) -> Point:
    if mode == "mle" and (best := study.mle()):
        return best
    if mode == "newton":
        last = len(study.fit.path) - 1
        return study.point(
            study.fit.path[controls.slider("Iteration", 0, last, min(2, last), shared("m.iterate"))].beta
        )
    if mode == "sliders":
        return study.point(_sliders(study))
    if mode == "typed":
        return study.point(*typed_vector(study, "β", "m.typed", ["0"] * len(study.design.terms)))
    return study.point(np.zeros(len(study.design.terms)))


def _cells(count: int) -> "st.delta_generator.DeltaGenerator":
    return st.grid(4, min_column_width=130, height=260 if count > 12 else "content", gap=("small", "medium"))


def _sliders(study: Study) -> Array:
    values = []
    with _cells(len(study.design.terms)):
        for j, own in enumerate(study.remember("ranges", None, lambda: slider_ranges(study))):
            start = own.nearest(study.fit.coef[j]) if np.isfinite(study.fit.coef[j]) else 0.0
            # A slider cannot step through very small or very large numbers, so those get a unit.
            unit = 1.0 if 1e-3 < own.limit < 1e6 else 10.0 ** math.floor(math.log10(own.limit))
            label = markdown(study.label(j) + f", in units of {unit:g}" * (unit != 1))
            limit, step, start = (float(f"{value / unit:.6g}") for value in (own.limit, own.step, start))
            values.append(
                unit * controls.slider(label, -limit, limit, start, shared(f"m.slider.{j}"), step=step, format="%g")
            )
    return np.array(values)


def typed_vector(study: Study, letter: str, key: str, defaults: list[str]) -> tuple[Array, list[LogSum] | None]:
    """One box for each column. Stops the page if one cannot be read."""
    with _cells(len(defaults)):
        labels = [markdown(f"{study.symbol(j, letter)} ({name})") for j, name in enumerate(study.design.terms)]
        texts = [
            controls.text(label, shared(f"{key}.{j}"), default, placeholder="such as log 2 or -1/3")
            for j, (label, default) in enumerate(zip(labels, defaults, strict=True))
        ]
    values, exact = [], []
    for j, typed in enumerate(texts):
        value, own = typed_number(study.symbol(j, letter), typed.strip() or "0")
        values.append(value)
        exact.append(own)
    known = [own for own in exact if own is not None]
    return np.array(values), known if len(known) == len(exact) else None


def typed_number(name: str, typed: str) -> tuple[float, LogSum | None]:
    try:
        reading = read_numbers(typed)
        if abs(reading.values) > 1e30:
            raise Unreadable("That is too large.")
    except Unreadable as error:
        show.pointer(typed, f"{name}: {error}", error.at)
        st.stop()
    return float(reading.values), exact_value(reading.tree)


def choose_column(study: Study, label: str, key: str, default: int, without: int | None = None) -> int:
    options = {j: study.label(j) for j in range(len(study.design.terms)) if j != without}
    return controls.select(label, options, shared(key), default if default in options else None, width=280)


def choose_pair(study: Study, held: str = "at the chosen β") -> list[int]:
    """Two coefficients to draw, or the only one."""
    p = len(study.design.terms)
    if p <= 2:
        return list(range(p))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = choose_column(study, "First coefficient", "m.first", 0)
        second = choose_column(study, "Second coefficient", "m.second", 1, without=first)
        st.caption(f"The others are held {held}.", width="content")
    return [first, second]

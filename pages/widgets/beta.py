"""The one β that all lessons share, and the choice of which coefficients to draw."""

import streamlit as st

from logitcore.display import formulas
from logitcore.display.charts.sliders import slider_ranges
from logitcore.display.escaping import markdown
from logitcore.lessons.logsum import LogSum
from logitcore.lessons.point import Point
from logitcore.practice.grammar import Unreadable
from logitcore.practice.marking import read_value
from logitcore.storage import keys
from logitcore.storage.key import Key, Number
from logitcore.study import Study
from pages.widgets import controls, show

MODES = {"zero": "Zero", "mle": "MLE", "newton": "Newton step", "sliders": "Sliders", "typed": "Typed"}
MLE = "A [maximum likelihood estimate], or MLE, is a β that makes the observed outcomes as probable as they can be. "
ONE_OF_MANY = "This is one of many maxima: the one with 0 for each [redundant column]."


def choose_beta(study: Study) -> Point:
    modes, key = dict(MODES), keys.BETA
    if not study.fit.has_maximum:
        del modes["mle"]
        key = key.otherwise("newton")
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            mode = controls.switch("Coefficients β", modes, key)
            value = st.empty()
        point = _point(study, mode)
        value.markdown(f"${formulas.beta(point)}$", width="content")
        if mode == "mle":
            show.aside(MLE + (ONE_OF_MANY if study.fit.aliased else ""))
        elif point.is_mle and study.fit.aliased:
            show.aside(ONE_OF_MANY)
    return point


def _point(study: Study, mode: str) -> Point:
    if mode == "mle" and study.mle:
        return study.mle
    if mode == "newton":
        label = "Steps of Newton's method, starting from zero"
        return study.iterate(controls.slider(label, keys.BETA_ITERATE, len(study.fit.path) - 1))
    if mode == "sliders":
        return study.point(_sliders(study))
    if mode == "typed":
        return study.point(*typed_vector(study, "β", [keys.BETA_TYPED.at(j) for j in range(study.width)]))
    return study.zero()


def _cells(count: int) -> st.delta_generator.DeltaGenerator:
    return st.grid(4, min_column_width=130, height=260 if count > 12 else "content", gap=("small", "medium"))


def _sliders(study: Study) -> list[float]:
    values = []
    with _cells(study.width):
        for j, own in enumerate(study.remember("ranges", None, lambda: slider_ranges(study))):
            label = study.label(j) if own.unit == 1 else f"{study.label(j)}, in units of {own.unit:g}"
            limit, start = own.in_units(own.limit), own.in_units(own.nearest(study.fit.coef[j]))
            key = keys.BETA_SLIDER.at(j).otherwise(start).within(-limit, limit)
            values.append(own.unit * controls.slider(markdown(label), key, step=own.in_units(own.step), format="%g"))
    return values


def typed_vector(study: Study, letter: str, entries: list[Key[str]]) -> tuple[list[float], list[LogSum] | None]:
    """One box for each column. Gives the values, and the same exactly if all are exact."""
    with _cells(len(entries)):
        texts = [
            controls.text(markdown(study.label(j, letter)), key, placeholder="such as log 2 or -1/3")
            for j, key in enumerate(entries)
        ]
    numbers = [typed_number(study.symbol(j, letter), typed.strip() or "0") for j, typed in enumerate(texts)]
    exact = [own for _, own in numbers if own is not None]
    return [value for value, _ in numbers], exact if len(exact) == len(numbers) else None


def typed_number(name: str, typed: str) -> tuple[float, LogSum | None]:
    """Stops the page if it cannot be read."""
    try:
        return read_value(typed)
    except Unreadable as error:
        show.pointer(typed, f"{name}: {error}", error.at)
        st.stop()


def choose_column(study: Study, label: str, key: Number[int], without: int | None = None) -> int:
    options = {j: study.label(j) for j in range(study.width) if j != without}
    return controls.select(label, options, key, width=280)


def choose_pair(study: Study, held: str = "at the chosen β") -> list[int]:
    """Two coefficients to draw, or the only one."""
    if study.width <= 2:
        return list(range(study.width))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        first = choose_column(study, "First coefficient", keys.FIRST_COLUMN)
        second = choose_column(study, "Second coefficient", keys.SECOND_COLUMN, without=first)
        st.caption(f"The others are held {held}.", width="content")
    return [first, second]

"""A live demonstration for each review question."""

import streamlit as st

from logitcore.dataset import example
from logitcore.display import formulas
from logitcore.display.charts.balance import score_bars
from logitcore.display.charts.likelihood import one_row
from logitcore.display.charts.live import live
from logitcore.display.charts.sliders import Search
from logitcore.display.sentences import definiteness
from logitcore.storage import keys
from pages.widgets import controls, show


def _one_row(derivatives: bool) -> None:
    y = controls.switch("Outcome", {0: "y = 0", 1: "y = 1"}, keys.REVIEW_OUTCOME) if derivatives else 0
    show.chart(one_row(y, controls.slider("Move η", keys.REVIEW_ETA, step=0.1), derivatives))


def _intercept() -> None:
    study = example("two-groups").study
    show.chart(live(study, Search.of(study, [1.0, 0.0], [0, 1])))
    st.caption("U₀ is the plain sum of the residuals. Bring it near zero: the sticks do not vanish.")


def _rank() -> None:
    study = example("two-groups").study
    columns = [0, 1, 1] if controls.toggle("Repeat the column x", keys.REVIEW_REPEAT) else [0, 1]
    st.latex(formulas.hessian_value(study.zero(), columns))
    st.markdown(f"This is the two-group example, at β = 0. {definiteness(study.fit.rank, len(columns))}")


def _no_intercept() -> None:
    on = controls.toggle("Intercept", keys.REVIEW_INTERCEPT)
    study = example("two-groups").study.with_intercept(on)
    if study.mle:
        show.chart(score_bars(study, study.mle, with_plain_sum=not on))


DEMONSTRATIONS = (lambda: _one_row(False), _intercept, lambda: _one_row(True), _rank, _no_intercept)

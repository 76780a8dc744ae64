"""A live demonstration for each review question."""

import numpy as np
import streamlit as st

from logitcore.dataset import example
from logitcore.display import formulas
from logitcore.display.charts.balance import score_bars
from logitcore.display.charts.likelihood import one_row
from logitcore.display.charts.live import live
from logitcore.display.verdict import definiteness
from logitcore.model.balance import plain_sums
from pages.widgets import controls, show
from pages.widgets.controls import shared


def _one_row(derivatives: bool) -> None:
    y = controls.switch("Outcome", {0: "y = 0", 1: "y = 1"}, shared("review.y")) if derivatives else 0
    show.chart(one_row(y, controls.slider("Move η", -4.0, 4.0, 1.0, shared("review.eta"), step=0.1), derivatives))


def _intercept() -> None:
    show.chart(live(example("two-groups").study, np.array([1.0, 0.0]), [0, 1]))
    st.caption("U₀ is the plain sum of the residuals. Bring it to zero: the sticks do not vanish.")


def _rank() -> None:
    study = example("two-groups").study
    columns = [0, 1, 1] if controls.toggle("Repeat the column x", shared("review.repeat")) else [0, 1]
    st.latex(formulas.hessian_value(study.point(np.zeros(2)), columns))
    st.markdown(f"This is the two-group example, at β = 0. {definiteness(study.fit.rank, len(columns))}")


def _no_intercept() -> None:
    study = example("two-groups").study
    on = controls.toggle("Intercept", shared("review.intercept"))
    study = study if on else study.toggled_intercept()
    if best := study.mle():
        show.chart(score_bars(study, best, plain=None if on else plain_sums([best.shown.residual])))


DEMONSTRATIONS = (lambda: _one_row(False), _intercept, lambda: _one_row(True), _rank, _no_intercept)

from functools import partial

import numpy as np
import streamlit as st

from logitcore.display import derivations, exports, formulas, tables
from logitcore.display.charts.balance import residual_bars, score_bars
from logitcore.display.charts.live import live
from logitcore.model.balance import plain_sums, residual_kinds
from logitcore.notation import equals, tex
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta, choose_pair
from pages.widgets.controls import shared
from pages.widgets.router import ensure_routed

ensure_routed()

study = show.heading("Score")
NO_MAXIMUM = "This view needs an MLE, and none was found here. The two-group example has one."


def balance() -> None:
    point = choose_beta(study)
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        show.chart(score_bars(study, point))
    with right:
        st.latex(formulas.score(study, point))
        balanced = point.is_mle or (point.is_exact and not point.balance.total.any())
        st.markdown(
            "Every sum is zero, so this β is a maximum."
            if balanced
            else "At a maximum, every one of these sums is zero."
        )
    grid = tables.balance_table(study, point, show.rows_to_show(study))
    show.table(grid)
    st.caption(
        f"The totals cover all {len(study.design.y):,} rows. Fractions are exact, and decimals are rounded. "
        f"A wide table scrolls sideways."
    )
    with st.container(horizontal=True):
        count = exports.residual_rows(study)
        show.download(
            "All rows, CSV" if count == len(study.design.y) else f"The first {count:,} rows, CSV",
            "residual_balance.csv",
            partial(exports.residuals_csv, study, point),
        )
        show.download("This table, LaTeX", "residual_balance.tex", partial(exports.grid_latex, grid))
    show.try_this(
        "At an MLE, look for a row whose residual is zero.",
        "There is none, since π is never 0 or 1. The residuals cancel in each column's sum without vanishing.",
    )


def yourself() -> None:
    picture = st.container(border=True)
    pair = choose_pair(study)
    point = choose_beta(study)
    start = point.beta.copy()
    if point.is_mle:
        start[pair] = 0
    with picture:
        show.chart(live(study, start, pair))
    st.caption("The sliders start from this β, or from zero where that would give the answer away.")
    show.try_this(
        "Balance the first sum, then the second. What happens to the first?",
        "It usually tips again, because both sums use the same residuals. "
        "Newton's method moves all coefficients at once.",
    )


def chain_rule() -> None:
    if show.derivation("score", derivations.SCORE):
        point = choose_beta(study)
        st.latex(formulas.cancelling(point, controls.slider("Row", 1, len(study.design.y), 1, shared("m.row")) - 1))
        st.latex(formulas.score(study, point))


def intercept() -> None:
    design = study.design
    if design.has_intercept and len(design.terms) == 1:
        st.info("The intercept is this model's only column, so it cannot be switched off. Try the two-group example.")
        return
    on = controls.toggle("Intercept (in this view only)", shared("m.intercept"), design.has_intercept)
    own = study if on == design.has_intercept else study.toggled_intercept()
    if (best := own.mle()) is None:
        st.info(NO_MAXIMUM)
        return
    sums = plain_sums([best.shown.residual])
    total = sums.total[0]
    show.chart(score_bars(own, best, plain=None if on else sums))
    st.latex(
        formulas.lines(formulas.beta(best).replace(" ", " &", 1), rf"\sum_i (y_i-\pi_i) &{equals(total)} {tex(total)}")
    )
    if on:
        st.markdown("The intercept's column is all ones, so its equation says that the residuals sum to zero.")
    elif total:
        st.markdown("Each column still balances. But none is a column of ones, so the plain sum is no longer zero.")
    else:
        st.markdown("The plain sum is still zero here. Either the columns can make a column of ones, or it is chance.")
    show.try_this(
        "With no intercept, can the residuals still be forced to sum to zero?",
        "Yes, if some combination of the columns is all ones. One indicator for every group does that.",
    )


def other_residuals() -> None:
    if (best := study.mle()) is None:
        st.info(NO_MAXIMUM)
        return
    kinds = residual_kinds(best.at, study.design.y)
    with np.errstate(invalid="ignore"):
        show.chart(residual_bars(list(kinds), plain_sums(list(kinds.values()))))
    st.markdown("Only y − π is in the score, so only it must balance. The others do so only by symmetry or by chance.")
    st.latex(formulas.lines(*derivations.RESIDUALS))
    if not study.design.has_intercept:
        st.caption("This model has no intercept, so even y − π need not sum to zero.")
    show.try_this(
        "R's `sum(resid(fit))` is not zero. Is the fit wrong?",
        'No: those are deviance residuals. Ask for `type = "response"`.',
    )


show.views(
    "score",
    {
        "balance": ("Residual balance", balance),
        "live": ("Balance it yourself", yourself),
        "derive": ("Derivation", chain_rule),
        "intercept": ("No intercept", intercept),
        "residuals": ("Other residuals", other_residuals),
    },
)

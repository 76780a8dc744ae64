from functools import partial

import streamlit as st

from logitcore.display import exports, formulas, tables
from logitcore.display.charts.balance import residual_bars, score_bars
from logitcore.display.charts.live import live_from
from logitcore.storage import keys
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta, choose_pair
from pages.widgets.router import ensure_routed

ensure_routed()

study = show.heading("Score")
design = study.design
NO_MAXIMUM = "This view needs an MLE, and none was found here. The two-group example has one."


def balance() -> None:
    point = choose_beta(study)
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        show.chart(score_bars(study, point))
    with right:
        st.latex(formulas.score(study, point))
        if point.is_balanced:
            st.markdown("Every sum is zero, so this β is a maximum.")
        else:
            st.markdown("At a maximum, every one of these sums is zero.")
    if design.has_counts:
        st.markdown(
            "A row of n trials expects nπ events. Its **residual** is what it had less what it expected, y − nπ."
        )
    show.if_fitted_exactly(point, "Choose another β to see them pull against each other.")
    listing = tables.balance(study, point, show.rows_to_show(study))
    show.table(listing)
    st.caption(
        f"The totals cover all {design.row_count:,} rows. Fractions are exact, and decimals are rounded. "
        f"A wide table scrolls sideways."
    )
    with st.container(horizontal=True):
        count = exports.residual_rows(study)
        label = "All rows, CSV" if count == design.row_count else f"The first {count:,} rows, CSV"
        show.download(label, "residual_balance.csv", partial(exports.residuals_csv, study, point))
        show.download("This table, LaTeX", "residual_balance.tex", partial(exports.listing_latex, listing))
    if design.has_counts:
        show.try_this(
            "At an MLE, can a row of counts have a residual of zero?",
            "Yes, if it has both outcomes and π is its own share, as in a 2 × 2 table. Its individuals' residuals, "
            "1 − π and −π, are still not zero. They cancel within the row.",
        )
    else:
        show.try_this(
            "At an MLE, look for a row whose residual is zero.",
            "There is none, since π is never 0 or 1. The residuals cancel in each column's sum without vanishing.",
        )


def yourself() -> None:
    picture = st.container(border=True)
    pair = choose_pair(study)
    point = choose_beta(study)
    with picture:
        show.chart(live_from(study, point, pair))
    st.caption("The sliders start from this β, or from zero where that would give the answer away.")
    show.try_this(
        "Balance the first sum, then the second. What happens to the first?",
        "It usually tips again, because both sums use the same residuals. "
        "Newton's method moves all coefficients at once.",
    )


def chain_rule() -> None:
    if show.derivation("score"):
        show.from_individuals_to_counts(study)
        point = choose_beta(study)
        st.latex(formulas.cancelling(point, show.choose_row(study)))
        st.latex(formulas.score(study, point))


def intercept() -> None:
    if design.has_intercept and study.width == 1:
        st.info("The intercept is this model's only column, so it cannot be switched off. Try the two-group example.")
        return
    on = controls.toggle("Intercept (in this view only)", keys.INTERCEPT.otherwise(design.has_intercept))
    own = study.with_intercept(on)
    if (best := own.mle) is None:
        st.info(NO_MAXIMUM)
        return
    show.chart(score_bars(own, best, with_plain_sum=not on))
    st.latex(formulas.residual_sum(best))
    show.if_fitted_exactly(best)
    if own.fit.aliased:
        st.caption("This is one of many maxima: the one with 0 for each redundant column.")
    if on:
        st.markdown("The intercept's column is all ones, so its equation says that the residuals sum to zero.")
    elif best.plain_sum.total[0]:
        st.markdown("Each column still balances. But none is a column of ones, so the plain sum is no longer zero.")
    else:
        st.markdown("The plain sum is still zero here. Either the columns can make a column of ones, or it is chance.")
    show.try_this(
        "With no intercept, can the residuals still be forced to sum to zero?",
        "Yes, if some combination of the columns is all ones. One indicator for every group does that.",
    )


def other_residuals() -> None:
    if (best := study.mle) is None:
        st.info(NO_MAXIMUM)
        return
    show.chart(residual_bars(best))
    show.if_fitted_exactly(best, "The four kinds differ only where the rows outnumber the coefficients.")
    name = tables.residual_name(study)
    st.markdown(
        f"Only {name} is in the score, so only it must balance. The others do so only by symmetry or by chance."
    )
    st.latex(formulas.residual_kinds(best))
    if not design.has_intercept:
        st.caption(f"This model has no intercept, so even {name} need not sum to zero.")
    show.try_this(
        "R's `sum(resid(fit))` is not zero. Is the fit wrong?",
        'No: those are deviance residuals. Ask for `type = "response"`, and for counts multiply by the trials.',
    )


show.views(
    keys.SCORE_VIEW,
    {
        "balance": ("Residual balance", balance),
        "live": ("Balance it yourself", yourself),
        "derive": ("Derivation", chain_rule),
        "intercept": ("No intercept", intercept),
        "residuals": ("Other residuals", other_residuals),
    },
)

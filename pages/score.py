from functools import partial

import streamlit as st

from logitcore.display import exports, formulas, tables
from logitcore.display.charts.balance import residual_bars, score_bars
from logitcore.display.charts.live import live
from logitcore.display.charts.sliders import Search
from logitcore.display.sentences import no_maximum
from logitcore.storage import keys
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta, choose_pair
from pages.widgets.router import ensure_routed

ensure_routed()

study = show.heading("Score")
design = study.design
NEEDS_ONE = "so this view has nothing to show. The two-group example has one."


def balance() -> None:
    show.say(
        "The [score] U is the slope of the [log-likelihood], with one entry for each column. Each entry adds up the "
        "rows' [residuals], each times that column's x. Look for a β at which each bar's two sides [balance]."
    )
    point = choose_beta(study)
    left, right = st.columns(2, vertical_alignment="center")
    with left:
        show.chart(score_bars(study, point))
    with right:
        st.latex(formulas.score(study, point))
        if point.is_balanced:
            st.markdown("Every sum is zero, so this β is a maximum.")
        elif study.fit.separated is not None:
            st.markdown("Here these sums can be too small to tell from zero, but no β makes them all exactly zero.")
        else:
            st.markdown("At a maximum, every one of these sums is zero.")
    if design.has_counts:
        st.markdown("A row of n trials expects nπ events. Its residual is what it had less what it expected, y − nπ.")
    else:
        st.markdown("A row's residual, y − π, is its outcome less the probability that this β gave to the event.")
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
        make = partial(exports.residuals_csv, study, point)
        show.download(label, "residual_balance.csv", make, exports.residuals_size(study))
        show.download("This table, LaTeX", "residual_balance.tex", partial(exports.listing_latex, listing))
    if (box := show.folded("The chain rule in one row", "chain")).open:
        with box:
            show.say(
                "The [chain rule] multiplies three slopes. See how π(1 − π) cancels, and leaves x times the residual."
            )
            st.latex(formulas.cancelling(point, show.choose_row(study)))


def yourself() -> None:
    upset = " Mending one bar usually upsets the other, since they share the same residuals." if study.width > 1 else ""
    show.say(
        "Each stick is a row's [residual], and each bar is an entry of the [score]. Use the sliders to bring the bars "
        f"towards zero.{upset}"
    )
    picture, notes = st.container(border=True), st.container()
    pair = choose_pair(study)
    point = choose_beta(study)
    start = point.beta.copy()
    if point.is_mle and notes.toggle("Start the sliders at zero, and look for this β yourself", value=True):
        start[pair] = 0
    search = Search.of(study, start, pair)
    with picture:
        place = st.empty()
        released = None if search.is_live else sliders(search)
        with place:
            show.chart(live(study, search, released))
    if study.fit.has_maximum and not search.can_arrive:
        notes.markdown(
            "The sliders cannot reach a maximum from this β, even where their own sums are zero. Choose MLE below."
        )


def sliders(search: Search) -> list[float]:
    values = [
        st.select_slider(study.symbol(j), track.settings, track.start, format_func="{:.15g}".format)
        for j, track in zip(search.pair, search.tracks, strict=True)
    ]
    st.caption("With this many rows, the picture and the sums follow when you let go of a slider.")
    return values


def chain_rule() -> None:
    show.say("These lines find the [score] by the [chain rule]. Watch for the factor that cancels.")
    if show.derivation("score"):
        show.from_individuals_to_counts(study)
        point = choose_beta(study)
        st.latex(formulas.cancelling(point, show.choose_row(study)))
        st.latex(formulas.score(study, point))


def intercept() -> None:
    show.say(
        "At a maximum, each column's terms in the [score] add up to zero. Switch the intercept off to fit "
        "the model without it, and see whether the [residuals] themselves still add up to zero."
    )
    if design.has_intercept and study.width == 1:
        st.info("The intercept is this model's only column, so it cannot be switched off. Try the two-group example.")
        return
    on = controls.toggle("Intercept (in this view only)", keys.INTERCEPT.otherwise(design.has_intercept))
    own = study.with_intercept(on)
    if own is not study and {own.fit.status, study.fit.status} != {"finite"}:
        show.the_verdict(own, "With an intercept" if on else "Without the intercept")
    if (best := own.mle) is None:
        st.info(f"{no_maximum(own)}, {NEEDS_ONE}")
        return
    show.chart(score_bars(own, best, with_plain_sum=not on))
    st.latex(formulas.residual_sum(best))
    show.if_fitted_exactly(best)
    if on:
        st.markdown("The intercept's column is all ones, so its equation says that the residuals sum to zero.")
    elif best.plain_sum.total[0]:
        st.markdown("Each column still balances. But none is a column of ones, so the plain sum is no longer zero.")
    else:
        st.markdown("The plain sum is still zero here. Either the columns can make a column of ones, or it is chance.")


def other_residuals() -> None:
    show.say(
        "Statistical programs print four kinds of [residual], and only the first, the response residual, is the one "
        "in the [score]. Compare their sums at the maximum, before you conclude from a printout that a fit is wrong."
    )
    if (best := study.mle) is None:
        st.info(f"{no_maximum(study)}, {NEEDS_ONE}")
        return
    show.chart(residual_bars(best))
    show.if_fitted_exactly(best, "The four kinds differ only where the rows outnumber the coefficients.")
    name = tables.residual_name(study)
    show.say(
        f"The others rescale {name} row by row, so they balance only in special cases. Below, w is the row's [weight] "
        "and ℓᵢ is its term in the [log-likelihood]. R's `resid()` gives the deviance kind unless you ask for another."
    )
    st.latex(formulas.residual_kinds(best))
    if not design.has_intercept:
        st.caption(f"This model has no intercept, so even {name} need not sum to zero.")


show.lesson(
    study,
    keys.SCORE_VIEW,
    {
        "balance": ("Residual balance", balance),
        "live": ("Balance it yourself", yourself),
        "derive": ("Derivation", chain_rule),
        "intercept": ("No intercept", intercept),
        "residuals": ("Other residuals", other_residuals),
    },
    unlisted=("derive",),
)

from functools import partial

import streamlit as st

from logitcore.display import formulas, tables
from logitcore.display.charts import landscape
from logitcore.display.charts import likelihood as charts
from logitcore.storage import keys
from pages.widgets import odds_views, show
from pages.widgets.beta import choose_beta, choose_pair
from pages.widgets.router import ensure_routed

ensure_routed()

study = show.heading("Likelihood")


def rows() -> None:
    one = "individual" if study.design.has_counts else "row"
    show.say(
        f"Each {one} gives one factor: the probability, at this β, of what really happened. The [likelihood] L is "
        "their product, and the [log-likelihood] ℓ is its logarithm. Look for low marks, which this β explains badly."
    )
    point = choose_beta(study)
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        show.chart(charts.factors(point))
    with right:
        st.latex(formulas.likelihood(point))
        st.latex(formulas.loglik(point))
    if study.design.has_counts:
        st.markdown("In the table, a row's factor is the product of those of its n individuals.")
    show.table(tables.factors(study, point, show.rows_to_show(study)))
    if study.design.form == "grouped":
        st.caption(
            "R, and the Fit page, add log C(n, y) for each row, which counts the orders that its outcomes could have "
            "come in. That constant does not depend on β, so the lessons leave it out."
        )


def surface() -> None:
    if study.width == 1:
        picture = "The curve is the [log-likelihood] ℓ at each value of the coefficient."
    else:
        picture = "This is a map of the [log-likelihood] ℓ, on which each [contour] joins the βs that fit equally well."
    show.say(f"{picture} Choose Sliders and climb. You will never find a second hill, because ℓ is [concave].")
    point = choose_beta(study)
    show.chart(landscape.where(study, point, choose_pair(study)))
    st.latex(formulas.loglik(point))


def derive() -> None:
    show.say(
        "These lines lead from one row's probability to the [log-likelihood]. Try to foresee each before you show it."
    )
    if show.derivation("likelihood"):
        show.from_individuals_to_counts(study)
        st.latex(formulas.loglik(choose_beta(study)))


show.lesson(
    study,
    keys.LIKELIHOOD_VIEW,
    {
        "rows": ("Row by row", rows),
        "surface": ("The surface", surface),
        "derive": ("Derivation", derive),
        "odds": ("Odds", partial(odds_views.odds, study)),
        "latent": ("Latent variable", partial(odds_views.latent_and_distribution, study)),
    },
    unlisted=("derive", "odds", "latent"),
)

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
    point = choose_beta(study)
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        show.chart(charts.factors(point))
    with right:
        if study.design.has_counts:
            st.markdown(
                "Each individual gives the probability of what happened to them. A row's factor multiplies those of "
                "its n individuals, and the likelihood multiplies the rows' factors."
            )
        else:
            st.markdown("Each row gives the probability of what happened. The likelihood multiplies them.")
        st.latex(formulas.likelihood(point))
        st.latex(formulas.loglik(point))
    show.table(tables.factors(study, point, show.rows_to_show(study)))
    if study.design.form == "grouped":
        st.caption(
            "R, and the Fit page, add log C(n, y) for each row, which counts the orders that its outcomes could have "
            "come in. That constant does not depend on β, so the lessons leave it out."
        )
    show.try_this(
        "Set β to zero. What is ℓ, for any data at all?",
        r"Every $\pi_i$ is $1/2$, so $\ell$ is $-\log 2$ times the number of individuals.",
    )


def surface() -> None:
    point = choose_beta(study)
    show.chart(landscape.where(study, point, choose_pair(study)))
    st.latex(formulas.loglik(point))
    show.try_this(
        "Use the sliders to climb as high as you can. Can you get stuck on a lower hill?",
        r"No. $\ell$ is concave, so it has no second hill. The Hessian lesson shows why.",
    )


def derive() -> None:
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
        "odds": ("Odds", odds_views.odds),
        "latent": ("Latent variable", partial(odds_views.latent_and_distribution, study)),
    },
    unlisted=("odds", "latent"),
)

import streamlit as st

from logitcore.display import formulas, tables
from logitcore.display.charts import landscape
from logitcore.display.charts import likelihood as charts
from logitcore.storage import keys
from pages.widgets import controls, show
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


def odds() -> None:
    pi = controls.slider("Probability π", keys.PROBABILITY)
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        show.chart(charts.odds(pi))
    right.latex(formulas.odds(pi))
    right.markdown(r"Log-odds can be any number, so they can be a line: $\eta = x^\top\beta$.")
    show.try_this(
        "Double the odds at π = 0.5, then again. Does π double?",
        r"No: it goes to $2/3$, then $4/5$. It is $\eta$ that takes equal steps, of $\log 2$.",
    )


def latent() -> None:
    point = choose_beta(study)
    left, right = st.columns(2, gap="large")
    with left:
        i = show.choose_row(study)
        show.chart(charts.latent(point.at.eta[i]))
        st.latex(formulas.latent(point, i))
        st.markdown("The hidden error is logistic. The outcomes are not: each is Bernoulli, with its own π.")
    with right:
        with st.container(horizontal=True):
            mu = controls.slider("Location μ", keys.LOCATION, step=0.5)
            s = controls.slider("Scale s", keys.SCALE, step=0.25)
        show.chart(charts.distribution(mu, s))
        st.latex(formulas.distribution(mu, s))
    show.try_this(
        "The model fixes μ = 0 and s = 1. Why not estimate them?",
        "Only the sign of the hidden value is seen. Changing s just rescales β, "
        "and changing μ just moves the intercept.",
    )


show.lesson(
    study,
    keys.LIKELIHOOD_VIEW,
    {
        "rows": ("Row by row", rows),
        "surface": ("The surface", surface),
        "derive": ("Derivation", derive),
        "odds": ("Odds", odds),
        "latent": ("Latent variable", latent),
    },
)

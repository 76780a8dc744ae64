from fractions import Fraction

import streamlit as st

from logitcore.display import derivations, formulas, tables
from logitcore.display.charts import landscape
from logitcore.display.charts import likelihood as charts
from logitcore.notation import equals, tex
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta, choose_pair
from pages.widgets.controls import shared
from pages.widgets.router import ensure_routed

ensure_routed()

study = show.heading("Likelihood")


def rows() -> None:
    point = choose_beta(study)
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        show.chart(charts.factors(point, study.design.y))
    with right:
        st.markdown("Each row gives the probability of what happened. The likelihood multiplies them.")
        st.latex(formulas.likelihood(point))
        st.latex(formulas.loglik(point))
    show.table(tables.factor_table(study, point, show.rows_to_show(study)))
    show.try_this("Set β to zero. What is ℓ, for any data at all?", r"Every $\pi_i$ is $1/2$, so $\ell = -n\log 2$.")


def surface() -> None:
    point = choose_beta(study)
    show.chart(landscape.where(study, point, choose_pair(study)))
    st.latex(formulas.loglik(point))
    show.try_this(
        "Use the sliders to climb as high as you can. Can you get stuck on a lower hill?",
        r"No. $\ell$ is concave, so it has no second hill. The Hessian lesson shows why.",
    )


def derive() -> None:
    if show.derivation("likelihood", derivations.LIKELIHOOD):
        st.latex(formulas.loglik(choose_beta(study)))


def odds() -> None:
    pi = controls.slider("Probability π", 0.01, 0.99, 0.8, shared("likelihood.pi"))
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        show.chart(charts.odds(pi))
    right.latex(formulas.odds(Fraction(round(100 * pi), 100)))
    right.markdown(r"Log-odds can be any number, so they can be a line: $\eta = x^\top\beta$.")
    show.try_this(
        "Double the odds at π = 0.5, then again. Does π double?",
        r"No: it goes to $2/3$, then $4/5$. It is $\eta$ that takes equal steps, of $\log 2$.",
    )


def latent() -> None:
    point = choose_beta(study)
    left, right = st.columns(2, gap="large")
    with left:
        i = controls.slider("Row", 1, len(study.design.y), 1, shared("m.row")) - 1
        show.chart(charts.latent(point.at.eta[i]))
        pi = point.shown.pi[i]
        st.latex(
            formulas.lines(
                r"P(\eta_i + \varepsilon > 0) &= F(\eta_i)",
                rf"&{equals(pi)} F({tex(point.shown.eta[i])}) {equals(pi)} {tex(pi)}",
            )
        )
        st.markdown("The hidden error is logistic. The outcomes are not: each is Bernoulli, with its own π.")
    with right:
        with st.container(horizontal=True):
            mu = controls.slider("Location μ", -5.0, 5.0, 0.0, shared("likelihood.mu"), step=0.5)
            s = controls.slider("Scale s", 0.25, 3.0, 1.0, shared("likelihood.s"), step=0.25)
        show.chart(charts.distribution(mu, s))
        st.latex(formulas.distribution(mu, s))
    show.try_this(
        "The model fixes μ = 0 and s = 1. Why not estimate them?",
        "Only the sign of the hidden value is seen. Changing s just rescales β, "
        "and changing μ just moves the intercept.",
    )


show.views(
    "likelihood",
    {
        "rows": ("Row by row", rows),
        "surface": ("The surface", surface),
        "derive": ("Derivation", derive),
        "odds": ("Odds", odds),
        "latent": ("Latent variable", latent),
    },
)

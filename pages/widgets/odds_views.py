"""The views of the Odds lesson. Links can ask the Likelihood lesson for them too."""

import streamlit as st

from logitcore.display import formulas
from logitcore.display.charts import likelihood as charts
from logitcore.storage import keys
from logitcore.study import Study
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta


def odds() -> None:
    pi = controls.slider("Probability π", keys.PROBABILITY)
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        show.chart(charts.odds(pi))
    right.latex(formulas.odds(pi))
    right.markdown(r"Log-odds can be any number, so they can be a line: $\eta = x^\top\beta$.")


def distribution() -> None:
    with st.container(horizontal=True):
        mu = controls.slider("Location μ", keys.LOCATION, step=0.5)
        s = controls.slider("Scale s", keys.SCALE, step=0.25)
    show.chart(charts.distribution(mu, s))
    st.latex(formulas.distribution(mu, s))


def latent(study: Study) -> None:
    point = choose_beta(study)
    i = show.choose_row(study)
    show.chart(charts.latent(point.at.eta[i]))
    st.latex(formulas.latent(point, i))
    st.markdown("The hidden error is logistic. The outcomes are not: each is Bernoulli, with its own π.")


def latent_and_distribution(study: Study) -> None:
    latent(study)
    distribution()

"""The views of the Odds lesson. Links can ask the Likelihood lesson for them too."""

import streamlit as st

from logitcore.display import formulas, tables
from logitcore.display.charts import likelihood as charts
from logitcore.storage import keys
from logitcore.study import Study
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta


def odds(study: Study) -> None:
    show.say(
        "A probability π, its [odds] and its [log-odds] η are three ways to state one chance. Move π towards 0 or 1, "
        "where it has to stop, and see that the log-odds keep going. That is why they can follow a straight line."
    )
    pi = controls.slider("Probability π", keys.PROBABILITY)
    left, right = st.columns([3, 2], vertical_alignment="center")
    with left:
        show.chart(charts.odds(pi))
    right.latex(formulas.odds(pi))

    st.subheader("The same three numbers for your rows", anchor=False)
    show.say(
        "The [coefficients] β give each row its log-odds, which are also called the [linear predictor]. "
        "Look for η near 0, where the odds are near 1 and the probability is near one half."
    )
    point = choose_beta(study)
    show.table(tables.three_scales(study, point, show.rows_to_show(study)))


def distribution() -> None:
    show.say(
        "In the [logistic distribution], the [cumulative distribution function] (cdf) F(t) is the chance of a value up "
        "to t, and the [density] f is its slope. Move the sliders, and see that f always peaks where F is one half."
    )
    with st.container(horizontal=True):
        mu = controls.slider("Location μ, which slides both curves", keys.LOCATION, step=0.5)
        s = controls.slider("Scale s, which stretches them", keys.SCALE, step=0.25)
    show.chart(charts.distribution(mu, s))
    st.latex(formulas.distribution(mu, s))
    show.say(
        "With μ = 0 and s = 1, F is the model's own [logistic curve]. The model need not estimate them, because "
        "another μ would only move the intercept, and another s would only rescale β."
    )


def latent(study: Study) -> None:
    show.say(
        "Imagine a hidden value, or [latent variable]: a row's [log-odds] η plus a random error ε. The event happens "
        "when it is above 0, so the area to the right of 0 is π. Change the row, and watch the bell slide past 0."
    )
    point = choose_beta(study)
    i = show.choose_row(study)
    show.chart(charts.latent(point.at.eta[i]))
    st.latex(formulas.latent(point, i))
    show.say(
        "F is the [cumulative distribution function] of the error, which has the [logistic distribution]. The outcomes "
        "do not: each is [Bernoulli], which means that it is 1 with its own probability π, and otherwise 0."
    )


def latent_and_distribution(study: Study) -> None:
    latent(study)
    distribution()

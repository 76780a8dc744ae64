import streamlit as st

from logitcore.dataset import example
from logitcore.display.charts.live import live
from logitcore.display.charts.sliders import Search
from pages.widgets import show
from pages.widgets.router import PAGES, ensure_routed, link

ensure_routed()

ROUTE = {
    "data": "Pick an example, or bring your own table.",
    "fit": "See the curve, and what its numbers mean.",
    "likelihood": "How well does a β explain the outcomes?",
    "score": "At the best β, the residuals balance.",
    "hessian": "Curvature: why there is one top, and how sure it is.",
    "convergence": "Newton's method, one step at a time.",
    "existence": "When there is no best β at all.",
    "linear_model": "Why not just fit a straight line?",
    "mistakes": "A quiz that names each slip.",
    "review": "Five questions, checked as you go.",
    "working": "Find the first wrong cell in your own working.",
    "worksheets": "A numbered sheet for every student.",
}

st.title("Logit Lab", anchor=False)
st.markdown("Learn how logistic regression is fitted, with your own numbers in every step.")

with st.container(border=True):
    study = example("study-hours").study
    show.chart(live(study, Search.of(study, [0.0, 0.0], [0, 1])))
st.caption(
    "The log-likelihood ℓ says how well the curve fits. When both bars reach zero it is at its maximum, and a tick "
    "says that you have found the maximum likelihood estimate (MLE) by hand."
)

st.header("The route", anchor=False)
route = st.grid(4, min_column_width=230, border=True)
for at, (page, promise) in enumerate(ROUTE.items(), 1):
    with route.container(gap=None):
        link(page, f"**{at}. {PAGES[page].title}**")
        st.caption(promise)

from functools import partial

import numpy as np
import streamlit as st

from logitcore.display import exports, tables
from logitcore.display.charts import curves
from logitcore.display.escaping import markdown
from logitcore.display.verdict import odds_ratio_meanings
from logitcore.model.inference import RatioTest, predict, term_tests
from logitcore.notation import probability
from pages.widgets import controls, show
from pages.widgets.controls import shared
from pages.widgets.router import ensure_routed, link
from pages.widgets.variables import choose_values, show_sweep

ensure_routed()

study = show.heading("Fit")
design, result = study.design, study.fit


def meaning() -> None:
    st.markdown("\n".join(f"- {markdown(sentence)}" for sentence in odds_ratio_meanings(study)))
    st.caption("An odds ratio describes an association. It is not a ratio of probabilities, and not proof of a cause.")


def drop_each_term() -> dict[str, RatioTest]:
    terms: dict[str, list[int]] = {}
    for j, column in list(enumerate(design.columns))[design.has_intercept :]:
        terms.setdefault(column.term, []).append(j)
    found, bar = {}, st.empty()
    for term, test in zip(terms, term_tests(design.X, design.y, result, list(terms.values())), strict=True):
        found[term] = test
        bar.progress(len(found) / len(terms), "Refitting without each term…")
    bar.empty()
    return found


def tests() -> None:
    left, right = st.columns(2)
    with left:
        show.table(tables.summary(study))
        st.caption("These are for individual 0/1 rows. Software that keeps counts grouped prints another deviance.")
    with right:
        show.table(tables.ratio_tests(study, study.remember("term tests", None, drop_each_term)))
        rough = " Under separation the χ² law is only a rough guide." * (not result.has_maximum)
        st.caption("Likelihood-ratio tests. Each drops one term and keeps all the others." + rough)


def prediction() -> None:
    if result.estimate is None:
        st.info("There is no estimate, so there is no prediction.")
        return
    values = choose_values(study, list(design.variables), "m.predict")
    pi, low, high = (float(value[0]) for value in predict(result.estimate, design.new_rows(values)))
    if np.isnan(pi):
        st.info(
            "The data do not determine a probability at these values: it depends on a coefficient that has no estimate."
        )
        return
    st.metric(markdown(f"Probability that {design.meaning}"), probability(pi))
    st.markdown(f"95% interval: {probability(low)} to {probability(high)}.")
    if any(not design.values(v).min() <= values[v.name] <= design.values(v).max() for v in design.variables):
        st.caption("This lies outside the data, so it trusts the curve's shape where nothing has tested it.")


def downloads() -> None:
    for name, grid in (("coefficients", tables.coefficients(study)), ("summary", tables.summary(study))):
        with st.container(horizontal=True):
            show.download(f"{grid.caption}, CSV", f"{name}.csv", partial(exports.grid_csv, grid))
            show.download(f"{grid.caption}, LaTeX", f"{name}.tex", partial(exports.grid_latex, grid))
    show.download("The coded data, for the code below", exports.DATA_FILE, lambda: exports.data_csv(study))
    language = controls.switch(
        "Language", {"r": "R", "python": "Python"}, shared("fit.language"), label_visibility="collapsed"
    )
    st.code(exports.r_code(study) if language == "r" else exports.python_code(study), language=language)


def disagreement() -> None:
    st.markdown(
        """
| You see | The usual cause |
|---|---|
| Smaller slopes in scikit-learn | It penalises by default. Use `C=np.inf`. |
| Every sign flipped | It models the other outcome. statsmodels' formula GLM takes "no" as the event. |
| Other intercept and group terms | Another reference level. The fitted probabilities agree. |
| Residuals that do not sum to 0 | R's `resid()` gives deviance residuals. jamovi and JASP save working ones. |
| A gradient of −U/n | Machine-learning texts minimise the mean of −ℓ. |
| A huge slope, marked converged | The data are separated, and it printed where it stopped. |
| Another deviance for counts | It compares with a model for each group, not for each individual. |
| Other intervals in R | `confint()` profiles the likelihood. `confint.default()` gives these Wald intervals. |
"""
    )


show.the_verdict(study)
show_sweep(study, partial(curves.fitted, study))
show.table(tables.coefficients(study))
if not result.has_maximum:
    link("existence", "Why there is no estimate, and what to do")
if result.status != "undetermined":
    show.views(
        "fit",
        {
            "meaning": ("Odds ratios", meaning),
            "tests": ("Tests", tests),
            "predict": ("Predict", prediction),
            "downloads": ("Downloads and code", downloads),
            "software": ("Why does my software disagree?", disagreement),
        },
    )

from functools import partial

import streamlit as st

from logitcore.display import derivations, exports
from logitcore.display.charts import curves
from logitcore.display.escaping import markdown
from logitcore.notation import probability
from logitcore.results import tables, wording
from logitcore.storage import keys
from pages.widgets import controls, show
from pages.widgets.router import ensure_routed, link
from pages.widgets.variables import choose_inputs, show_sweep

ensure_routed()

study = show.heading("Fit")
summary, design, result = study.summary, study.design, study.fit


MEASURES = """
- The **log-likelihood** is the logarithm of the probability that the fitted model gives to these data.
- The **deviance** is twice what the log-likelihood would gain if every row were fitted perfectly. Smaller is better.
- **Pearson's statistic** adds up each row's squared residual, divided by its variance.
- The **df**, or degrees of freedom, are the rows less the coefficients. If each row of counts expects at least about
  five events and five non-events, and the model is right, the deviance and Pearson's statistic are each near their df.
- The **null deviance** is the deviance with no predictor.
- **AIC** and **BIC** (Akaike's and the Bayesian information criterion) are minus twice the log-likelihood, plus a
  charge for each coefficient. Between models of the same data in the same form, the smaller is preferred.
- **McFadden's R²** is the share of the individuals' null deviance that the predictors remove.
"""


def meaning() -> None:
    st.markdown("\n".join(f"- {markdown(sentence)}" for sentence in wording.odds_ratio_meanings(design, result)))
    st.caption("An odds ratio describes an association. It is not a ratio of probabilities, and not proof of a cause.")


def effects() -> None:
    if not result.has_maximum:
        st.info("There is no MLE, so there are no marginal effects.")
        return
    if not design.variables:
        st.info("This model has no predictor, so it has no marginal effects.")
        return
    st.markdown(
        "A **marginal effect** says how much the probability of the event changes when one predictor changes and the "
        "others stay as they are. It differs from one individual to the next, so the table gives the average."
    )
    show.table(tables.effects({"Change in probability": summary.effects}))
    st.markdown(markdown(wording.effect_meaning(design, summary.effects)))
    st.markdown(
        "For a number t, the effect is the slope of the fitted curve. The chain rule below gives it, and the last "
        "factor takes in every column that is made from t: its own, and any square, logarithm or product."
    )
    st.latex(derivations.MARGINAL_EFFECT)
    st.caption(
        "For a category, or a number that is only ever 0 or 1, everyone is moved from the one value to the other, "
        "and the changes in π are averaged."
    )
    if result.aliased:
        st.caption("These are for the model without its redundant columns. A dash marks an effect that needs one.")


def tests() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown("**Measures of fit**")
        show.table(summary.measures_table)
        if not result.has_maximum:
            st.caption("With no maximum, these are the limits that the measures approach.")
    with right:
        st.markdown("**Likelihood-ratio tests**")
        tests_place = st.container()
    st.markdown(markdown(summary.measures_note))
    st.expander("What each measure means").markdown(MEASURES)
    with tests_place:  # last, since it may be slow
        ratio_tests()


def ratio_tests() -> None:
    place, found = st.empty(), [("All predictors", summary.model_test)]
    with place:
        show.table(tables.ratio_tests(found))
    st.caption(
        "Each test drops what its row names and keeps the rest. χ² is the rise in the deviance, and df (degrees of "
        "freedom) counts the coefficients that are lost. A small p is evidence that what was dropped matters."
    )
    if not result.has_maximum:
        st.caption("Under separation these p-values are only a rough guide.")
    if study.tests_need_asking:
        count = len(design.term_columns)
        if not st.button(f"Test each of the {count} terms", type="primary"):
            st.caption("That fits the model again for each term, which may take a while. You can leave at any time.")
            return
    bar = st.empty()
    found += study.term_tests(lambda done: bar.progress(done, "Fitting again without each term…"))
    bar.empty()
    with place:
        show.table(tables.ratio_tests(found))


def prediction() -> None:
    if result.estimate is None:
        st.info("There is no estimate, so there is no prediction.")
        return
    values = choose_inputs(study)
    if (predicted := summary.predict(values)) is None:
        st.info(
            "The data do not determine a probability at these values: it depends on a coefficient that has no estimate."
        )
        return
    pi, low, high = map(probability, predicted)
    st.metric(markdown(f"Probability that {design.meaning}"), pi)
    st.markdown(f"95% interval: {low} to {high}.")
    if not result.has_maximum:
        st.caption("With no maximum, this is the value at which the probability settles as β runs away.")
    if not design.covers(values):
        st.caption("This lies outside the data, so it trusts the curve's shape where nothing has tested it.")


def downloads() -> None:
    for stem, listing in (("coefficients", summary.coefficient_table), ("summary", summary.measures_table)):
        show.table_downloads(listing, stem, listing.caption)
    show.download("The coded data, for the code below", exports.DATA_FILE, lambda: exports.data_csv(study))
    language = controls.switch("Language", {"r": "R", "python": "Python"}, keys.LANGUAGE, label_visibility="collapsed")
    st.code(exports.code(study, language), language=language)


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
| Another deviance or AIC | It has the data in another form: counts in place of 0/1 rows, or the reverse. |
| Other intervals in R | `confint()` profiles the likelihood. `confint.default()` gives these Wald intervals. |
"""
    )


show.the_verdict(study)
show_sweep(study, partial(curves.fitted, study))
show.table(summary.coefficient_table)
if not result.has_maximum:
    link("existence", "Why there is no estimate, and what to do")
if result.status != "undetermined":
    show.views(
        keys.FIT_VIEW,
        {
            "meaning": ("Odds ratios", meaning),
            "effects": ("Marginal effects", effects),
            "tests": ("Tests", tests),
            "predict": ("Predict", prediction),
            "downloads": ("Downloads and code", downloads),
            "software": ("Why does my software disagree?", disagreement),
        },
    )

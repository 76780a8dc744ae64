from functools import partial

import streamlit as st

from logitcore.display.charts import curves
from logitcore.display.escaping import markdown
from logitcore.notation import probability
from logitcore.results import aloud, tables
from logitcore.results.equation import equation
from logitcore.storage import keys
from pages.widgets import controls, handing_in, show, testing
from pages.widgets.contents import link, view_link
from pages.widgets.marginal import marginal_effects
from pages.widgets.router import ensure_routed
from pages.widgets.variables import choose_inputs, has_chosen_a_sweep, show_sweep

ensure_routed()

study = show.heading("Fit")
summary, design, result = study.summary, study.design, study.fit

FIRST_READ = 3  # sentences above the picture


def bullets(sentences: list[str]) -> None:
    st.markdown("\n".join(f"- {markdown(sentence)}" for sentence in sentences if sentence))


def in_words() -> None:
    """The opening of the first view, kept short enough to stand above the picture."""
    sentences = study.read_aloud(FIRST_READ + 1) or [aloud.intercept(design, result)]
    bullets(sentences[:FIRST_READ])
    more = "The other comparisons are under Odds ratios, below the table." if len(sentences) > FIRST_READ else ""
    show.aside(f"Read about [odds], [log-odds] and [odds ratios]. {aloud.caveat(design, result)} {more}")


def picture() -> None:
    """With several predictors the data stray from any one predictor's curve, so they are first drawn against η."""
    if len(design.variables) > 1 and result.has_maximum:
        key = keys.FIT_PICTURE.otherwise("predictor" if has_chosen_a_sweep(study) else "log-odds")
        if (
            controls.switch("Draw against", {"log-odds": "All predictors", "predictor": "One predictor"}, key)
            == "log-odds"
        ):
            show.chart(study.remember("on one curve", None, lambda: curves.on_one_curve(study)))
            st.caption(
                "A bar is the 95% interval for a share. If the model is right, the curve passes through most bars."
            )
            return
    show_sweep(study, partial(curves.fitted, study))


def coefficients() -> None:
    table = study.remember("coefficient table", None, lambda: summary.coefficient_table)
    show.table(table)
    ratio = "The [odds ratio] is e to the power of the estimate, so it is for one whole unit."
    if tables.CHANGE in table.header:
        ratio = "The [odds ratio] is for the change beside it. Most programs print it for a change of 1."
    show.aside(
        "An estimate is in [log-odds], and Std. error is its [standard error]. The 95% interval runs from low to high. "
        "z is the estimate divided by its standard error, and p is the chance of a z so far from 0 if the true "
        f"coefficient were 0. {ratio}"
    )
    if any(len(column.factors) > 1 for column in design.columns):
        st.caption("A predictor in a square or a product moves several terms at once, so read none of them alone.")


def meaning() -> None:
    show.say(
        "An [odds ratio] compares the [odds] of two individuals who differ in one predictor. A category is compared "
        "with its [reference level]. Look at whether each interval includes 1, which would mean no difference."
    )
    bullets([*study.read_aloud(with_interval=True), aloud.intercept(design, result)])
    st.caption(
        f"{aloud.caveat(design, result)} An odds ratio describes an association. It is not a ratio of probabilities, "
        "and not proof of a cause."
    )
    with st.container(horizontal=True):
        view_link("effects", "change", "Odds ratio for a change that I choose")
        view_link("effects", "probit", "Compare with probit and least squares")


def prediction() -> None:
    show.say(
        "Give a value for each predictor. The equation turns them into [log-odds], and the [logistic function] turns "
        "those into a probability. The wider its interval, the less the data have to say about such an individual."
    )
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


def prediction_both_ways() -> None:
    prediction()
    view_link("effects", "dose", "Find the x for a probability (LD50, ED50)")


def disagreement() -> None:
    show.say(
        "Two programs that find the same [maximum likelihood estimate] can still print different numbers. "
        "Find what you see on the left, and try the cause on the right."
    )
    show.say(
        """
| You see | The usual cause |
|---|---|
| Smaller slopes in scikit-learn | It adds a [penalty]. Use `alpha=0`, or match it under Machine learning. |
| Every sign flipped | It models the other outcome. Given a formula, statsmodels' `glm` takes "no" as the event. |
| Other intercept and group terms | Another [reference level]. The fitted probabilities agree. |
| [Residuals] that do not sum to 0 | R's `resid()` gives deviance residuals. jamovi and JASP save working ones. |
| A gradient of −U/n | It is the slope of the [cross-entropy], −ℓ/n. Machine learning has the dictionary. |
| A huge slope, marked converged | The data are [separated], and it printed where it stopped. |
| Another deviance or information criterion | It has counts in place of 0/1 rows, or the reverse. |
| Other intervals in R | `confint.default()` gives these. Inference has the [profile intervals] of `confint()`. |
| Another p for the same term | It uses a [score test] or a [likelihood-ratio test]. Inference has all three. |
| Another odds ratio | It is for a change of 1. The table says so where ours is for another change. |
| Slopes about 0.6 times as large | It fitted a [probit]. |
"""
    )
    with st.container(horizontal=True):
        view_link("inference", "intervals", "Inference: profile intervals")
        view_link("inference", "one", "Inference: the three tests")
        view_link("learning", "loss", "Machine learning: the loss")
        view_link("learning", "penalty", "Machine learning: scikit-learn's fit")


if result.status != "finite":
    show.the_verdict(study)
st.html(study.remember("equation", None, lambda: equation(design, result).html()))
if result.has_maximum:
    in_words()
else:
    link("existence", "Why there is no estimate, and what to do")
picture()
if result.status == "finite":
    show.the_verdict(study)
coefficients()
if result.status != "undetermined":
    with st.container(key="led-to"):
        show.views(
            keys.FIT_VIEW,
            {
                "meaning": ("Odds ratios", meaning),
                "effects": ("Marginal effects", partial(marginal_effects, study)),
                "tests": ("Tests", partial(testing.tests, study)),
                "predict": ("Predict", prediction_both_ways),
                "downloads": ("Downloads and code", partial(handing_in.downloads, study)),
                "software": ("Why does my software disagree?", disagreement),
            },
        )
link("exercises", "Looking for something else? Find it from the words of your exercise")
show.symbols()

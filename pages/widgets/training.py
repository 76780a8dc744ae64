"""The Machine learning page's views of the loss: its gradient, its descent, and its penalty."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import replace

import streamlit as st

from logitcore import budget
from logitcore.display import training
from logitcore.display.charts import training as charts
from logitcore.lessons.point import Point
from logitcore.results.learning import Descent, Loss
from logitcore.storage import keys
from logitcore.storage.key import Key
from logitcore.study import ASCENT_STEPS_IF_LARGE, Study
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta, choose_pair, typed_number, typed_vector

BOX = 100  # pixels
QUICK = 2_000_000  # cells of the design times passes over it, below which a progress bar would only flicker
WRITTEN_OUT = keys.UPDATE_SHOWN.high


def row_of_controls() -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom", gap="small")


def number_box(label: str, key: Key[str]) -> str:
    """While it is empty its default stands in."""
    return controls.text(label, key, placeholder=key.default, width=BOX, autocomplete="off").strip() or key.default


def _remembered(study: Study, loss: Loss) -> Loss:
    """A standardised loss holds a copy of the design, so it takes the place of any other what-if."""
    return study.remember("what if", _settings(loss), lambda: loss)


def _settings(loss: Loss) -> tuple[float, bool, bool]:
    return loss.penalty, loss.mean, loss.standardise


@contextmanager
def _progress(study: Study, passes: int, words: str) -> Iterator[Callable[[float], None]]:
    bar, shown = st.empty(), 0.0
    is_slow = (study.design.matrix.size + 1000) * passes > QUICK

    def report(done: float) -> None:
        nonlocal shown
        if is_slow and done >= shown + 0.02:
            shown = done
            bar.progress(done, f"{words} You can leave at any time.")

    yield report
    bar.empty()


def _choose_mean() -> bool:
    return controls.switch("Loss", {"mean": "Mean", "sum": "Sum"}, keys.LOSS_FORM) == "mean"


def _choose_standardise() -> bool:
    return controls.toggle("Standardise", keys.STANDARDISE)


def _how_standardised(study: Study, loss: Loss) -> None:
    if loss.standardise and (box := show.folded("How the features are standardised", "scales")).open:
        with box:
            how = "Each feature has its mean subtracted, and is divided by its standard deviation."
            if not study.design.has_intercept:
                how = "Each feature is divided by its standard deviation. With no intercept, nothing is subtracted."
            st.markdown(f"{how} As in scikit-learn, the variance divides by n, and 0/1 columns are included.")
            show.table(training.scales(study, loss))


def loss_and_gradient(study: Study) -> None:
    show.say(
        "Machine learning lowers a loss J where statistics raises the [log-likelihood] ℓ. The usual loss is the "
        "[cross-entropy], −ℓ/n. Its gradient is −U/n, where U is the [score] and n counts the individuals, of whom "
        f"there are {study.design.individuals:,} here."
    )
    point = choose_beta(study)
    loss = Loss(study.design, study.fit, mean=_choose_mean())
    left, right = st.columns([3, 2])
    left.latex(training.cross_entropy(loss, point))
    right.latex(training.gradient(loss, point))
    listing = training.rows(study, loss, point, show.rows_to_show(study))
    show.table(listing)
    show.legend(study)
    st.subheader("A dictionary", anchor=False)
    st.markdown(training.DICTIONARY)


def descent(study: Study) -> None:
    show.say(
        "[Gradient descent] subtracts the gradient, times a [learning rate] α, again and again. Raise the rate and see "
        "the loss fall faster, until the updates overshoot. The Hessian's largest [eigenvalue] says when they will."
    )
    with row_of_controls():
        rate_box = st.container(width=BOX)  # filled last, since its default depends on the others
        usual = ASCENT_STEPS_IF_LARGE if study.is_large else keys.UPDATES.default
        steps = controls.whole_number("Updates", keys.UPDATES.otherwise(usual), width=BOX)
        penalty = number_box("L2 penalty λ", keys.DESCENT_PENALTY)
        mean, standardise = _choose_mean(), _choose_standardise()
        is_typed = controls.toggle("Type the start", keys.TYPE_THE_START)
    with rate_box:
        safe = study.remember("safe rate", (mean, standardise), lambda: _safe_rate(study, mean, standardise))
        typed_rate = number_box("Learning rate α", keys.RATE.otherwise(f"{safe:g}"))
    start = study.zero().beta
    if is_typed:
        values, _ = typed_vector(study, "β", [keys.DESCENT_START.at(j) for j in range(study.width)])
        start = study.point(values).beta
    rate, strength = typed_number("The learning rate", typed_rate)[0], typed_number("λ", penalty)[0]
    loss = _remembered(study, Loss(study.design, study.fit, strength, mean, standardise))

    key = _settings(loss), rate, steps, start.tobytes()
    with _progress(study, steps, "Descending…") as report:
        run, _ = study.remember("descent", key, lambda: _leased(loss.descend(rate, steps, start, report)))
    _pictures(study, loss, run, key)
    st.markdown(training.outcome(loss, run))
    show.table(training.ends(study, loss, run))
    if loss.standardise:
        st.caption("These are the coefficients of the standardised features.")
    _how_standardised(study, loss)
    _which_rates(loss, rate)
    _first_updates(study, loss, run, key)


def _leased(run: Descent) -> tuple[Descent, budget.Lease]:
    return run, budget.record(run.betas.nbytes)


def _safe_rate(study: Study, mean: bool, standardise: bool) -> float:
    return _remembered(study, Loss(study.design, study.fit, 0.0, mean, standardise)).safe_rate


def _pictures(study: Study, loss: Loss, run: Descent, key: Hashable) -> None:
    left, right = st.columns(2)
    pair = choose_pair(study, f"at the {'minimum' if loss.minimum else 'last update'} for the contours")
    with left:
        show.chart(charts.losses(loss, run))
    with right:
        if len(pair) == 1:
            show.chart(charts.coefficient(study, loss, run, 0))
        else:
            show.chart(study.remember("route", (key, tuple(pair)), lambda: charts.route(study, loss, run, pair)))


def _which_rates(loss: Loss, rate: float) -> None:
    st.subheader("Which rates work", anchor=False)
    left, right = st.columns(2, gap="large")
    with left:
        st.markdown(
            "The largest eigenvalue κ (kappa) of the loss's Hessian is the curvature in the direction that bends most "
            "sharply. Near the minimum, an update multiplies the distance left in that direction by 1 − ακ, so it "
            "needs α < 2/κ. The curvature is greatest at β = 0, where every π is one half."
        )
    with right:
        show.table(training.limits(loss))
    st.markdown(training.judgement(loss, rate))


def _first_updates(study: Study, loss: Loss, run: Descent, key: Hashable) -> None:
    count = min(WRITTEN_OUT, len(run.betas) - 1)
    updates = study.remember("updates", key, lambda: loss.updates(run.rate, run.betas[0], count))
    st.subheader("The first updates", anchor=False)
    st.latex(training.rule(loss))
    if loss.penalty and study.design.has_intercept:
        st.caption("The intercept has no penalty, so its entry in λβ counts as 0.")
    st.latex(training.updates(loss, run.rate, updates))
    if updates and (box := show.folded("Each row's part in an update", "update")).open:
        with box:
            k = controls.slider("Update", keys.UPDATE_SHOWN, len(updates)) - 1
            show.table(training.rows(study, loss, Point(loss.data, updates[k].beta), show.rows_to_show(study)))
            if loss.penalty:
                st.caption("The penalty belongs to no row, so it is added after these totals.")


def choose_penalty(study: Study) -> Callable[[], Loss]:
    """Draws the controls. What it gives reads them, which stops the page if they cannot be read."""
    forms = {"C": "C, the inverse strength", "mean": "λ, for the mean loss", "sum": "λ, for the summed loss"}
    form = controls.select("Strength given as", forms, keys.PENALTY_FORM, width=210)
    name, key = ("C", keys.PENALTY_C) if form == "C" else ("λ", keys.PENALTY_LAMBDA)
    typed, standardise = number_box(name, key), _choose_standardise()

    def read() -> Loss:
        value, design = typed_number(name, typed)[0], study.design
        if form == "C":
            return _remembered(study, Loss.with_c(design, study.fit, value, standardise=standardise))
        return _remembered(study, Loss(design, study.fit, value, form == "mean", standardise))

    return read


def penalty(study: Study) -> None:
    show.say(
        "Regularisation adds a [penalty] for large slopes to the loss. The L2, or ridge, penalty is λ/2 times the sum "
        "of their squares. It gives even [separated] data a minimum, and scikit-learn uses it by default, with C = 1."
    )
    with row_of_controls():
        read = choose_penalty(study)
    loss = read()
    if (best := loss.minimum) is None:
        st.info(loss.why_no_minimum)
        return
    left, right = st.columns(2, gap="large")
    with right:
        show.table(training.shrinkage(study, loss, best, replace(loss, penalty=0.0).minimum if loss.penalty else None))
        st.latex(training.penalised_loss(loss, best))
        st.markdown(training.effect_of_penalty(loss))
    if loss.penalty and loss.is_penalised.any():
        _beside_other_software(loss)
        with left:  # last, since it may be slow
            _shrinking(study, loss)
    if loss.standardise and (box := show.folded("The same fit in the original units", "raw")).open:
        with box:
            show.table(training.in_raw_units(study, best))
    _how_standardised(study, loss)


def _beside_other_software(loss: Loss) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Converting λ and C", anchor=False)
        show.table(training.conventions(loss))
        st.caption(f"Each sum leaves out the intercept, and n = {loss.design.individuals:,}.")
    with right:
        st.subheader("The same fit in scikit-learn", anchor=False)
        st.code(training.in_scikit_learn(loss), wrap_lines=True)
        st.markdown("Its `alpha` is 1/C, and is not a learning rate. Versions before 1.10 take `C` in its place.")
        st.markdown(
            "Give it one row for each individual, and the same columns as here without the intercept's. Its default "
            "solver seeks the same minimum, but stops once it is fairly close, so its later figures differ. On large "
            "unscaled features, such as incomes or years, it can stop far short, and may give no warning. The solver "
            "above can fail there too, so centre such features first. With an intercept, that changes no slope."
        )


def _shrinking(study: Study, loss: Loss) -> None:
    if study.is_large and not show.folded("The slopes at other values of λ, which needs more fits", "shrinking").open:
        return
    with _progress(study, 200, "Fitting at other values of λ…") as report:
        penalties, coefs = study.remember("shrinking", _settings(loss), lambda: loss.neighbours(report))
    show.chart(charts.shrinking(study, loss, penalties, coefs))

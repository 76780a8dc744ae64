import inspect
from functools import partial

import numpy as np
import streamlit as st

from logitcore.display import derivations, exports, formulas, tables
from logitcore.display.charts import climb, landscape
from logitcore.display.charts.plot import Axis
from logitcore.display.verdict import ending
from logitcore.model import likelihood, newton
from logitcore.model.routes import correct_digits, gradient_ascent, irls_update, newton_from
from logitcore.notation import tex, text
from logitcore.study import Point
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta, choose_pair
from pages.widgets.controls import shared
from pages.widgets.router import ensure_routed

ensure_routed()

study = show.heading("Convergence")
X, y = study.design.X, study.design.y
Path = tuple[newton.Iterate, ...]
MOST_CHARTS = 6
HELD = "at the MLE for the contours" if study.fit.has_maximum else "at the start for the contours"


def choose_path() -> tuple[Point, Path]:
    """The start, and Newton's iterates from it."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        usual = "beta" if shared("m.beta").value in ("typed", "sliders") else "zero"
        starts = {"zero": "Start at zero", "beta": "Choose the start"}
        chosen = controls.switch("Start", starts, shared("m.start"), usual, label_visibility="collapsed")
        halve = controls.toggle("Halve a step if ℓ would fall", shared("convergence.halve"), True)
    start = choose_beta(study) if chosen == "beta" else study.point(np.zeros(X.shape[1]))
    if halve and not start.beta.any():
        return start, study.fit.path
    compute = partial(newton_from, X, y, study.fit.basis, start.beta, halve=halve)
    return start, study.remember("path", (start.key, halve), compute)


def choose_step(start: Point, path: Path) -> tuple[int, Point]:
    if len(path) < 2:
        st.info(ending(study, path))
        st.stop()
    k = controls.slider("Step", 1, len(path) - 1, 1, shared("m.step")) - 1
    return k, study.point(path[k].beta) if k else start


def overview() -> None:
    _, path = choose_path()
    left, right = st.columns(2)
    with left:
        show.chart(climb.heights(path))
    with right:
        show.chart(climb.score_sizes(path))
    st.markdown(ending(study, path))
    grid = tables.iterations(study, path)
    show.table(grid)
    show.legend(study)
    if (box := show.folded("A chart of each coefficient", "coefficients")).open:
        with box:
            options = {j: study.label(j) for j in range(X.shape[1])}
            chosen = (
                list(options)
                if len(options) <= MOST_CHARTS
                else controls.several("Coefficients", options, shared("m.charts"), range(MOST_CHARTS))
            )
            with st.grid(3, min_column_width=280):
                for j in chosen:
                    show.chart(climb.coefficient(study, path, j))
    with st.container(horizontal=True):
        show.download("CSV", "iterations.csv", partial(exports.grid_csv, grid))
        show.download("LaTeX", "iterations.tex", partial(exports.grid_latex, grid))
    show.try_this(
        "On the intercept-only example, type 3 as the start and switch halving off.",
        "ℓ is nearly straight there, so the parabola's top is far away. Each step overshoots more than the last.",
    )


def steps() -> None:
    start, path = choose_path()
    pair = choose_pair(study, HELD)
    k, point = choose_step(start, path)
    left, right = st.columns(2)
    with left:
        show.chart(climb.route(study, path, k + 1, pair))
    with right:
        show.chart(landscape.parabola(study, point, path[k].step, 0.5 ** path[k + 1].halvings))
    st.latex(formulas.newton_update(point, path[k], path[k + 1], k))
    halvings = path[k + 1].halvings
    how = f"The full step would lower ℓ, so it is halved {halvings}×." if halvings else "The full step is taken."
    st.markdown(f"{how} ℓ goes from {text(path[k].loglik, 6)} to {text(path[k + 1].loglik, 6)}.")
    show.try_this(
        "Step forwards, and watch the parabola. Why do the last steps gain so much accuracy?",
        "Near the top, ℓ is almost exactly its parabola.",
    )


def race() -> None:
    start, path = choose_path()
    pair = choose_pair(study, HELD)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        sizes = {size: f"{size:g}×" for size in (0.1, 1.0, 2.0, 4.0, 10.0)}
        size = controls.switch("Step size, as a multiple of the safe one", sizes, shared("convergence.size"), 1.0)
        possible = study.fit.basis.constant is not None and X.shape[1] > 1
        centre = possible and controls.toggle("Centre the predictors first", shared("convergence.centre"))
    count = 40 if study.is_large else 100
    compute = partial(gradient_ascent, X, y, start.beta, size, count, study.fit.basis.constant if centre else None)
    betas, heights, rate = study.remember("ascent", (start.key, size, centre), compute)
    left, right = st.columns(2)
    with left:
        show.chart(climb.race(path, heights, "Gradient ascent"))
    if len(pair) > 1:
        with right:
            show.chart(climb.both_routes(study, path, betas, pair))
    st.latex(rf"\beta_{{\text{{new}}}} = \beta + \alpha\,U, \quad \alpha \approx {tex(rate)}")
    st.markdown(
        f"After {count} steps gradient ascent has ℓ = {text(heights[-1], 6)}. "
        f"After {len(path) - 1}, Newton has {text(path[-1].loglik, 6)}."
        + " Centring needs an intercept and a predictor."
        * (not possible)
    )
    show.try_this(
        "On the Challenger data, centre the predictors. Which method changes?",
        "Only gradient ascent. Centring widens the narrow valley that slows it. "
        "Newton's steps do not depend on units or offsets.",
    )


def irls() -> None:
    start, path = choose_path()
    k, point = choose_step(start, path)
    found = study.remember("irls", point.key, lambda: irls_update(X, point.at, study.fit.basis))
    if found is None:
        st.info("Some weights here are too small for the working response to be formed. Choose an earlier step.")
    else:
        both = {
            "Weighted least squares": found[1],
            "Full Newton step": study.fit.basis.reduced(point.beta + path[k].step),
        }
        show.table(
            tables.by_term(study, "The same update", {name: study.cleaned(beta) for name, beta in both.items()}, 7)
        )
        st.markdown("Each Newton step is a weighted least-squares fit, which is why R calls it IRLS.")
        if (box := show.folded("The working responses z", "irls")).open:
            with box:
                rows = show.rows_to_show(study)
                columns = {"η": point.shown.eta, "w": point.shown.weight, "z = η + (y − π)/w": found[0]}
                show.table(
                    tables.by_row(
                        study, rows, "Working responses", {name: tables.part(v, rows) for name, v in columns.items()}
                    )
                )
    show.derivation("irls", derivations.IRLS)


def digits() -> None:
    _, path = choose_path()
    if not study.fit.has_maximum:
        st.info("There is no MLE, so there are no correct digits to count.")
        return
    counts = correct_digits(path, study.fit)
    show.chart(climb.by_iteration("Correct digits in β", Axis("Digits", (0, 16)), counts))
    st.latex(
        r"\text{digits} = -\log_{10}(\text{relative error}) \approx "
        + ",\\; ".join(f"{count:.1f}" for count in counts[-8:])
    )
    st.markdown("Near the top each step squares the error, so the digits double, until floating point runs out at 15.")
    show.try_this("You have 3 correct digits. How many more steps give 12?", "About two: 6, then 12.")


def derive() -> None:
    show.derivation("newton", derivations.NEWTON)
    if (box := show.folded("The code that this app runs", "source")).open:
        functions = likelihood.row_terms, likelihood.score, likelihood.hessian, newton.newton_step, newton.iterates
        box.code("\n\n".join(inspect.getsource(function) for function in functions))


show.views(
    "convergence",
    {
        "overview": ("Iterations", overview),
        "steps": ("Step by step", steps),
        "race": ("Race", race),
        "irls": ("IRLS", irls),
        "digits": ("Digits", digits),
        "derive": ("Derivation", derive),
    },
)

import streamlit as st

from logitcore.display import formulas, tables
from logitcore.display.charts import iterations, landscape
from logitcore.display.sentences import ending, no_maximum, one_step, the_maximum
from logitcore.display.source import method_files
from logitcore.lessons.point import Point
from logitcore.notation import text
from logitcore.storage import keys
from logitcore.study import Iterates
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta, choose_pair
from pages.widgets.router import ensure_routed

ensure_routed()

study = show.heading("Convergence")
MOST_CHARTS = 6
HELD = f"at {the_maximum(study) if study.fit.has_maximum else 'the start'} for the contours, but move along the path"


def choose_path() -> tuple[Point, Iterates]:
    """The start, and Newton's iterates from it."""
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        usual = "beta" if controls.get(keys.BETA) in ("typed", "sliders") else "zero"
        starts = {"zero": "Start at zero", "beta": "Choose the start"}
        chosen = controls.switch("Start", starts, keys.START.otherwise(usual), label_visibility="collapsed")
        halve = controls.toggle("Halve a step if ℓ would fall", keys.HALVE)
    start = choose_beta(study) if chosen == "beta" else study.zero()
    return start, study.path(start, halve)


def choose_step(start: Point, path: Iterates) -> tuple[int, Point]:
    if len(path) < 2:
        st.info(ending(study, path))
        st.stop()
    k = controls.slider("Step", keys.STEP, len(path) - 1) - 1
    return k, study.point(path[k].beta) if k else start


def coefficient_charts(path: Iterates) -> None:
    chosen = list(range(study.width))
    if study.width > MOST_CHARTS:
        key = keys.CHARTED_COLUMNS.otherwise(tuple(range(MOST_CHARTS)))
        chosen = controls.several("Coefficients", {j: study.label(j) for j in chosen}, key)
    with st.grid(3, min_column_width=280):
        for j in chosen:
            show.chart(iterations.coefficient(study, path, j))


def overview() -> None:
    _, path = choose_path()
    left, right = st.columns(2)
    with left:
        show.chart(iterations.heights(path))
    with right:
        show.chart(iterations.score_sizes(path))
    st.markdown(ending(study, path))
    listing = tables.iterations(study, path)
    show.table(listing)
    show.legend(study)
    if (box := show.folded("A chart of each coefficient", "coefficients")).open:
        with box:
            coefficient_charts(path)
    show.table_downloads(listing, "iterations")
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
        show.chart(iterations.route(study, path, k + 1, pair))
    with right:
        show.chart(landscape.parabola(study, point, path[k].step, path[k + 1].halvings))
    st.latex(formulas.newton_update(point, path[k], path[k + 1], k))
    st.markdown(one_step(study, path[k], path[k + 1]))
    if k + 2 == len(path):
        st.markdown(ending(study, path))
    show.try_this(
        "Step forwards, and watch the parabola. Where there is a top, why do the last steps gain so much accuracy?",
        "Near the top, ℓ is almost exactly its parabola.",
    )


def race() -> None:
    start, path = choose_path()
    pair = choose_pair(study, HELD)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        sizes = {size: f"{size:g}×" for size in keys.ASCENT_SIZE.values}
        size = controls.switch("Step size, as a multiple of the safe one", sizes, keys.ASCENT_SIZE)
        centre = study.can_centre and controls.toggle("Centre the predictors first", keys.CENTRE)
    ascent = study.ascent(start, size, centre)
    left, right = st.columns(2)
    with left:
        show.chart(iterations.race(path, ascent.logliks))
    if len(pair) > 1:
        with right:
            show.chart(iterations.both_routes(study, path, ascent.betas, pair))
    st.latex(formulas.ascent(ascent.rate))
    st.markdown(f"**Newton** ends at ℓ = {text(path[-1].loglik, 6)}. {ending(study, path)}")
    st.markdown(f"**Gradient ascent** is at ℓ = {text(ascent.logliks[-1], 6)} after {len(ascent.logliks) - 1} steps.")
    if not study.can_centre:
        st.caption("Centring needs an intercept and a predictor.")
    show.try_this(
        "On the Challenger data, centre the predictors. Which method changes?",
        "Only gradient ascent. Centring widens the narrow valley that slows it. "
        "Newton's steps do not depend on units or offsets.",
    )


def irls() -> None:
    start, path = choose_path()
    k, point = choose_step(start, path)
    if (found := study.irls(point)) is None:
        st.info("Some weights here are too small for the working response to be formed. Choose an earlier step.")
    else:
        responses, update = found
        show.table(tables.same_update(study, update, point, path[k].step))
        st.markdown(
            "Each full Newton step is a weighted least-squares fit, with new weights each time. So the method is also "
            "called iteratively reweighted least squares, or IRLS."
        )
        if path[k + 1].halvings:
            st.markdown("This full step would lower ℓ, so the next iterate goes only part of the way.")
        if (box := show.folded("The working responses z", "irls")).open:
            with box:
                show.table(tables.working_responses(study, point, responses, show.rows_to_show(study)))
    show.derivation("irls")


def digits() -> None:
    _, path = choose_path()
    if not study.fit.has_maximum:
        st.info(f"{no_maximum(study)}, so there are no correct digits to count.")
        return
    show.chart(iterations.digits(study, path))
    st.latex(formulas.digits(study, path))
    st.markdown(ending(study, path))
    st.markdown("Near the top each step squares the error, so the digits double, until floating point runs out at 15.")
    show.try_this("You have 3 correct digits. How many more steps give 12?", "About two: 6, then 12.")


def derive() -> None:
    show.derivation("newton")
    if (box := show.folded("The code that this app runs", "source")).open:
        box.markdown(
            "These three files are the whole method. They are written for a row with y events in n trials. "
            "For single outcomes of 0 or 1, put n = 1 and you have the formulas of the lessons."
        )
        for title, code in method_files().items():
            box.markdown(f"**{title}**")
            box.code(code)


show.lesson(
    study,
    keys.CONVERGENCE_VIEW,
    {
        "overview": ("Iterations", overview),
        "steps": ("Step by step", steps),
        "race": ("Race", race),
        "irls": ("IRLS", irls),
        "digits": ("Digits", digits),
        "derive": ("Derivation", derive),
    },
)

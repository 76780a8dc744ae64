import streamlit as st

from logitcore.display import derivations, formulas, sentences, tables
from logitcore.display.charts import curves, iterations, separation
from logitcore.display.escaping import markdown
from logitcore.storage import keys
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta
from pages.widgets.router import ensure_routed
from pages.widgets.state import visit
from pages.widgets.variables import choose_sweep, show_sweep

ensure_routed()

original = show.heading("Existence")


def offer_example() -> None:
    st.button("Open a separated example", on_click=visit().use_example, args=["three-points"])


def the_verdict() -> None:
    result = study.fit
    if result.direction is None or result.separated is None:
        show_sweep(study, lambda over: curves.fitted(study, over))
        if result.has_maximum:
            st.markdown(
                "The outcomes overlap. Every direction that changes the fit ends up badly wrong on some row, "
                "so ℓ has a top."
            )
            offer_example()
    else:
        simple = len(study.design.variables) == 1 and study.width <= 2
        show.chart(curves.fitted(study, choose_sweep(study)) if simple else separation.separating(study))
        st.latex(formulas.separating_direction(study))
        st.markdown(markdown(sentences.improved_rows(study)))
        show.table(study.summary.coefficient_table)
    show.try_this(
        "On the three-point example, flip one outcome so that a maximum appears.",
        r"Flip row 3, to give 0, 1, 0. No line can split that. Flipping rows 1 and 2 works too, "
        r"with $\hat\beta = (\log 2, 0)$.",
    )


def for_ever() -> None:
    if study.fit.direction is None:
        st.info("No separating direction was found in these data, so there is none to follow.")
        offer_example()
        return
    point = choose_beta(study)
    left, right = st.columns(2)
    with left:
        show.chart(separation.rising(study, point))
    with right:
        show.chart(iterations.score_sizes(study.fit.path))
    st.markdown(
        "The score shrinks towards zero all the same. So a small score, or a report of convergence, proves nothing."
    )
    show.try_this(
        "Why does other software print a slope here?",
        "It stops when ℓ barely changes. The number says where it stopped, and nothing about the data.",
    )


def remedy() -> None:
    show_sweep(study, lambda over: curves.firth(study, over))
    st.latex(derivations.FIRTH)
    st.markdown(
        "The penalty falls without limit as the weights vanish, so the top is always finite. **This is not the MLE.**"
    )
    show.table(tables.firth(study))
    if study.fit.aliased:
        st.caption("The redundant columns are left out, since with them det(−H) is 0 at every β.")
    show.try_this(
        "For two groups, Firth's estimate has a simple recipe. Can you guess it?",
        "Add 1/2 to each of the four counts, and then take log-odds.",
    )


offered = sentences.flips(original.design, controls.get(keys.FLIPPED))
label = "Flip outcomes (on this page only)"
study = original.flipped(controls.several(label, offered, keys.FLIPPED, placeholder="Choose rows", select_all=False))
show.the_verdict(study)
show.views(
    keys.EXISTENCE_VIEW,
    {
        "verdict": ("The verdict", the_verdict),
        "rising": ("Rising for ever", for_ever),
        "derive": ("Derivation", lambda: show.derivation("separation")),
        "firth": ("Firth's remedy", remedy),
    },
)

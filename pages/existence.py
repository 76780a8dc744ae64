import numpy as np
import streamlit as st

from logitcore.display import derivations, formulas, tables
from logitcore.display.charts import climb, curves
from logitcore.display.escaping import markdown
from logitcore.display.verdict import boundary, limit
from logitcore.model.firth import firth
from logitcore.model.surface import sample
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta
from pages.widgets.controls import shared
from pages.widgets.router import ensure_routed
from pages.widgets.state import visit
from pages.widgets.variables import choose_sweep, show_sweep

ensure_routed()

original = show.heading("Existence")
MOST_FLIPS = 300


def describe(i: int) -> str:
    design = original.design
    values = [f"{name}: {value:g}" for name, value in zip(design.terms, design.X[i], strict=True)]
    return f"Row {i + 1}, {design.y[i]:g} → {1 - design.y[i]:g}" + "".join(
        f" · {own}" for own in values[design.has_intercept :][:2]
    )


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
        simple = len(study.design.variables) == 1 and len(study.design.terms) <= 2
        show.chart(curves.fitted(study, choose_sweep(study)) if simple else climb.separating(study))
        b, split = result.direction, boundary(study)
        b = b if split is None else np.sign(b[1]) * np.array([-split, 1])
        st.latex(rf"b \approx {formulas.vector(b)}")
        rows = (result.separated.nonzero()[0] + 1).tolist()
        which = (
            "every row"
            if result.separated.all()
            else "rows " + ", ".join(map(str, rows[:20])) + f" and {len(rows) - 20:,} more" * (len(rows) > 20)
        )
        st.markdown(markdown(f"Moving along b improves the fit of {which}, and harms none. So no β is best."))
        show.table(tables.coefficients(study))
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
        show.chart(climb.rising(study, point))
    with right:
        show.chart(climb.score_sizes(study.fit.path))
    st.markdown(
        "The score shrinks towards zero all the same. So a small score, or a report of convergence, proves nothing."
    )
    show.try_this(
        "Why does other software print a slope here?",
        "It stops when ℓ barely changes. The number says where it stopped, and nothing about the data.",
    )


def remedy() -> None:
    estimate = study.remember("firth", None, lambda: firth(study.design.X, study.design.y, study.fit.basis))
    if estimate is None:
        st.info("Firth's estimate could not be found for these data.")
        return
    show_sweep(study, lambda over: curves.comparison(over, estimate, "Firth (not the MLE)", "Firth's curve"))
    st.latex(r"\text{maximise}\quad \ell(\beta) + \tfrac12 \log\det\left(-H(\beta)\right)")
    st.markdown(
        "The penalty falls without limit as the weights vanish, so the top is always finite. **This is not the MLE.**"
    )
    mle = [
        value if error == error else limit(study, j)
        for j, (value, error) in enumerate(zip(study.coef, study.fit.std_err, strict=True))
    ]
    show.table(
        tables.by_term(
            study, "Firth's estimate", {"Firth (not the MLE)": study.cleaned(estimate.reported()[0]), "MLE": mle}
        )
    )
    show.try_this(
        "For two groups, Firth's estimate has a simple recipe. Can you guess it?",
        "Add 1/2 to each of the four counts, and then take log-odds.",
    )


rows = {int(i): describe(i) for i in sample(len(original.design.y), MOST_FLIPS)}
study = original.flipped(
    controls.several(
        "Flip outcomes (on this page only)", rows, shared("m.flip"), placeholder="Choose rows", select_all=False
    )
)
show.the_verdict(study)
show.views(
    "existence",
    {
        "verdict": ("The verdict", the_verdict),
        "rising": ("Rising for ever", for_ever),
        "derive": ("Derivation", lambda: show.derivation("separation", derivations.SEPARATION)),
        "firth": ("Firth's remedy", remedy),
    },
)

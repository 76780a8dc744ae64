import numpy as np
import streamlit as st

from logitcore.display import derivations, formulas, tables
from logitcore.display.charts import landscape
from logitcore.display.charts.likelihood import weights
from logitcore.display.charts.matrix import heat_map
from logitcore.display.verdict import definiteness, limit
from logitcore.model.curvature import movement
from logitcore.model.exact import as_fractions
from logitcore.notation import tex
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta, choose_column, choose_pair, typed_vector
from pages.widgets.controls import shared
from pages.widgets.router import ensure_routed

ensure_routed()

study = show.heading("Hessian")
p = len(study.design.terms)
small = p <= formulas.TYPESET_COLUMNS


def the_matrix() -> None:
    point = choose_beta(study)
    found = study.curvature(point)
    left, right = st.columns(2, vertical_alignment="center")
    with left:
        show.chart(
            weights(point) if small else heat_map("The Hessian", point.at.hessian, list(map(study.symbol, range(p))))
        )
    with right:
        st.latex(formulas.hessian_value(point))
        st.markdown(formulas.eigenvalues(found))
        st.markdown(definiteness(study.fit.rank, p))
    show.legend(study)
    if not small and (box := show.folded("The entries and all eigenvalues", "entries")).open:
        with box:
            show.table(tables.matrix_table(study, "The Hessian", point.at.hessian))
            show.table(tables.Grid("Eigenvalues", ["Number", "Eigenvalue"], list(enumerate(found.eigenvalues, 1))))
    if (box := show.folded("Each row's weight", "weights")).open:
        with box:
            show.table(tables.weight_table(study, point, show.rows_to_show(study)))
    st.subheader("The inverse", anchor=False)
    if found.inverse is None:
        st.markdown("H has no inverse here." if study.fit.aliased else "H is too near singular here to be inverted.")
    elif small:
        st.latex(formulas.inverse(point, found.inverse))
    else:
        show.table(tables.matrix_table(study, "The inverse of −H", found.inverse))
    if point.is_mle:
        standard_errors()
    else:
        st.caption("Only at an MLE do the square roots of its diagonal become standard errors.")
    show.try_this(
        "Flip one outcome, and keep β as it is. What happens to H?",
        "Nothing. H uses only X and the weights, and y is in neither.",
    )


def standard_errors() -> None:
    errors = [value if np.isfinite(value) else limit(study, j) for j, value in enumerate(study.fit.std_err)]
    variances = [value if isinstance(value, str) else value**2 for value in errors]
    show.table(tables.by_term(study, "Standard errors", {"Diagonal of (−H)⁻¹": variances, "Standard error": errors}))
    if study.fit.aliased:
        st.caption("These are for the model without its redundant columns.")


def row_by_row() -> None:
    point = choose_beta(study)
    columns = list(range(p)) if p <= 3 else choose_pair(study, "out of view")
    n = len(study.design.y)
    i = controls.slider("Rows added so far", 1, n, 1, shared("m.row")) - 1
    left, right = st.columns(2, vertical_alignment="center")
    with left:
        show.chart(weights(point, i))
    with right:
        st.latex(formulas.hessian_so_far(point, i, columns))
        st.markdown(
            "That is every row. Put a minus sign in front, and it is H."
            if i == n - 1
            else "Each row adds its weight times $x x^\\top$."
        )
    show.try_this(
        "Why is the sum singular after one row, with two or more columns?",
        "One row bends ℓ in one direction only, its own x. It takes p independent rows to bend all p.",
    )


def direction() -> None:
    point = choose_beta(study)
    a, exact = typed_vector(study, "a", "m.direction", ["0"] * (p - 1) + ["1"])
    move = movement(study.design.X, a)
    show.chart(landscape.slice_and_tangent(study, point, a, move))
    fractions = as_fractions(a) if point.is_exact and exact else None
    st.latex(
        formulas.quadratic_form(
            *(point.at.weight, move) if fractions is None else (point.shown.weight, point.shown_X @ fractions)
        )
    )
    if not move.any():
        st.markdown("No row's η moves along this direction, so the slice is flat.")
    show.try_this(
        "Find a direction in which the slice curves upwards.",
        "There is none: a sum of weighted squares cannot be negative.",
    )


def duplicate() -> None:
    point = choose_beta(study)
    j = choose_column(study, "Column to duplicate (in this view only)", "m.copy", p - 1)
    show.chart(landscape.ridge(study, point, j))
    null = np.eye(p + 1, dtype=int)[j] - np.eye(p + 1, dtype=int)[p]
    left, right = st.columns(2, vertical_alignment="center")
    left.latex(formulas.hessian_value(point, [*range(p), j]))
    right.latex(formulas.lines(f"a &= {formulas.vector(null)}", r"Xa &= 0, \quad a^\top H a = 0"))
    st.markdown(
        f"Add to {study.symbol(j)} what you take from {study.symbol(p)}, and no η changes. "
        f"{definiteness(study.fit.rank, p + 1)}"
    )
    st.caption("Any other coefficients are held at the chosen β.")
    show.try_this("Are the fitted probabilities affected?", "No. They depend only on the sum of the two coefficients.")


def errors() -> None:
    best = study.mle()
    if best is None or study.fit.aliased:
        st.info("A confidence ellipse needs one finite maximum, and these data do not have one.")
        return
    show.chart(
        landscape.confidence(
            study, best, choose_pair(study, "at the MLE for the contours, but are free for the ellipse")
        )
    )
    st.latex(
        formulas.lines(
            r"\mathrm{SE}_j &= \sqrt{[(-H)^{-1}]_{jj}}",
            rf"\mathrm{{SE}}_{{{study.index(p - 1)}}} &\approx \sqrt{{{tex(study.fit.std_err[-1] ** 2)}}} \approx "
            rf"{tex(study.fit.std_err[-1])}",
        )
    )
    st.markdown(
        "Where ℓ falls away sharply, the data pin β down. "
        "The standard errors come from a parabola with the same curvature."
    )
    standard_errors()
    show.try_this(
        "Suppose that every row appeared four times. What happens to the standard errors?",
        "H is four times as large, so they halve.",
    )


def derive() -> None:
    if show.derivation("hessian", derivations.HESSIAN):
        st.latex(formulas.hessian_value(choose_beta(study)))
        st.subheader("Why there is at most one top", anchor=False)
        show.derivation("concavity", derivations.CONCAVITY)


show.views(
    "hessian",
    {
        "matrix": ("The matrix", the_matrix),
        "rows": ("Row by row", row_by_row),
        "direction": ("A direction", direction),
        "duplicate": ("Duplicate a column", duplicate),
        "errors": ("Standard errors", errors),
        "derive": ("Derivation", derive),
    },
)

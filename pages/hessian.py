import streamlit as st

from logitcore.display import formulas, tables
from logitcore.display.charts import landscape
from logitcore.display.charts.likelihood import weights
from logitcore.display.charts.matrix import heat_map
from logitcore.display.sentences import definiteness, no_maximum
from logitcore.lessons.curvature import Direction
from logitcore.storage import keys
from pages.widgets import show
from pages.widgets.beta import choose_beta, choose_column, choose_pair, typed_vector
from pages.widgets.router import ensure_routed

ensure_routed()

study = show.heading("Hessian")
p = study.width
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
            show.table(tables.matrix(study, "The Hessian", point.at.hessian))
            show.table(tables.eigenvalues(found.eigenvalues))
    if (box := show.folded("Each row's weight", "weights")).open:
        with box:
            show.table(tables.weights(study, point, show.rows_to_show(study)))
    st.subheader("The inverse", anchor=False)
    if found.inverse is None:
        st.markdown(
            "H is singular, so it has no inverse."
            if study.fit.aliased
            else "H is too near singular here to be inverted."
        )
    elif small:
        st.latex(formulas.inverse(point, found.inverse))
    else:
        show.table(tables.matrix(study, "The inverse of −H", found.inverse))
    if point.is_mle:
        standard_errors()
    elif found.inverse is not None:
        st.caption("Only at an MLE do the square roots of its diagonal become standard errors.")
    show.try_this(
        "Flip one outcome, and keep β as it is. What happens to H?",
        "Nothing. H uses only X and the weights, and y is in neither.",
    )


def standard_errors() -> None:
    show.table(tables.standard_errors(study))
    if study.fit.aliased:
        st.caption("These come from the smaller H of the model without its redundant columns.")


def row_by_row() -> None:
    point = choose_beta(study)
    columns = list(range(p)) if p <= 3 else choose_pair(study, "out of view")
    i = show.choose_row(study, "Rows added so far")
    left, right = st.columns(2, vertical_alignment="center")
    with left:
        show.chart(weights(point, i))
    with right:
        st.latex(formulas.hessian_so_far(point, i, columns))
        if i < study.design.row_count - 1:
            st.markdown("Each row adds its weight times $x x^\\top$.")
        elif len(columns) == p:
            st.markdown("That is every row. Put a minus sign in front, and it is H.")
        else:
            st.markdown("That is every row. Put a minus sign in front, and it is the block of H for these two columns.")
    show.try_this(
        "Why is the sum singular after one row, with two or more columns?",
        "One row bends ℓ in one direction only, its own x. It takes p independent rows to bend all p.",
    )


def direction() -> None:
    point = choose_beta(study)
    entries = [keys.DIRECTION.at(j) for j in range(p)]
    entries[-1] = entries[-1].otherwise("1")
    along = Direction.of(study.design.matrix, typed_vector(study, "a", entries)[0])
    show.chart(landscape.slice_and_tangent(study, point, along))
    st.latex(formulas.quadratic_form(point, along))
    if along.is_flat:
        st.markdown("No row's η moves along this direction, so the slice is flat.")
    show.try_this(
        "Find a direction in which the slice curves upwards.",
        "There is none: a sum of weighted squares cannot be negative.",
    )


def duplicate() -> None:
    point = choose_beta(study)
    j = choose_column(study, "Column to duplicate (in this view only)", keys.COPIED_COLUMN.otherwise(p - 1))
    show.chart(landscape.ridge(study, point, j))
    left, right = st.columns(2, vertical_alignment="center")
    left.latex(formulas.hessian_value(point, [*range(p), j]))
    right.latex(formulas.flat_direction(p, j))
    st.markdown(
        f"Add to {study.symbol(j)} what you take from {study.symbol(p)}, and no η changes. "
        f"{definiteness(study.fit.rank, p + 1)}"
    )
    st.caption("Any other coefficients are held at the chosen β.")
    show.try_this("Are the fitted probabilities affected?", "No. They depend only on the sum of the two coefficients.")


def errors() -> None:
    best = study.mle
    if best is None or study.fit.aliased:
        why = "These data have many maxima" if best else no_maximum(study)
        st.info(f"{why}, so there is no confidence ellipse.")
        return
    show.chart(
        landscape.confidence(
            study, best, choose_pair(study, "at the MLE for the contours, but are free for the ellipse")
        )
    )
    st.latex(formulas.last_standard_error(study))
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
    if show.derivation("hessian"):
        show.from_individuals_to_counts(study)
        st.latex(formulas.hessian_value(choose_beta(study)))
        st.subheader("Why full rank allows at most one top", anchor=False)
        show.derivation("concavity")


show.lesson(
    study,
    keys.HESSIAN_VIEW,
    {
        "matrix": ("The matrix", the_matrix),
        "rows": ("Row by row", row_by_row),
        "direction": ("A direction", direction),
        "duplicate": ("Duplicate a column", duplicate),
        "errors": ("Standard errors", errors),
        "derive": ("Derivation", derive),
    },
)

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
    show.say(
        "The [Hessian] H holds the second derivatives of the [log-likelihood] ℓ, so it says how sharply ℓ bends. "
        "Change β and watch it change. The outcomes y are nowhere in it: it uses only the x values and the [weights]."
    )
    point = choose_beta(study)
    found = study.curvature(point)
    st.latex(formulas.hessian_value(point))
    if not small:
        show.chart(heat_map("The Hessian", point.at.hessian, list(map(study.symbol, range(p)))))
    show.legend(study)
    st.markdown(f"{formulas.eigenvalues(found)} {definiteness(study.fit.rank, p)}")
    show.aside(
        "Each eigenvalue is the bend of ℓ along one direction, and H is [negative definite] when all are below 0. "
        "The [rank] counts the columns that are not combinations of the others."
    )
    if not small and (box := show.folded("The entries and all eigenvalues", "entries")).open:
        with box:
            show.table(tables.matrix(study, "The Hessian", point.at.hessian))
            show.table(tables.eigenvalues(found.eigenvalues))

    st.subheader("The weights", anchor=False)
    show.chart(weights(point))
    if (box := show.folded("Each row's weight", "weights")).open:
        with box:
            show.table(tables.weights(study, point, show.rows_to_show(study)))

    st.subheader("The inverse", anchor=False)
    if found.inverse is None:
        st.markdown(
            "H is singular, which means that it has no inverse."
            if study.fit.aliased
            else "H is too near singular here to be inverted."
        )
        return
    show.say("A [Newton step] uses the inverse of −H. At a maximum, it also gives the [standard errors].")
    if small:
        st.latex(formulas.inverse(point, found.inverse))
    else:
        show.table(tables.matrix(study, "The inverse of −H", found.inverse))


def row_by_row() -> None:
    show.say(
        "The [Hessian] is built from one small matrix for each row: the products of its x values, times its [weight] "
        "w. Add the rows one at a time, and notice that no entry on the diagonal ever falls."
    )
    point = choose_beta(study)
    columns = list(range(p)) if p <= 3 else choose_pair(study, "out of view")
    i = show.choose_row(study, "Rows added so far")
    st.latex(formulas.hessian_so_far(point, i, columns))
    if i < study.design.row_count - 1:
        st.markdown(f"The last line is the running total, after row {i + 1:,} of {study.design.row_count:,}.")
    elif len(columns) == p:
        st.markdown("That is every row. Put a minus sign in front, and it is H.")
    else:
        st.markdown("That is every row. Put a minus sign in front, and it is the block of H for these two columns.")
    show.chart(weights(point, i))


def direction() -> None:
    show.say(
        "Type a direction a, with one number for each coefficient, to see the [log-likelihood] along that line through "
        "β. Try to make the slice bend upwards. You cannot, and that is what it means for ℓ to be [concave]."
    )
    point = choose_beta(study)
    entries = [keys.DIRECTION.at(j) for j in range(p)]
    entries[-1] = entries[-1].otherwise("1")
    along = Direction.of(study.design.matrix, typed_vector(study, "a", entries)[0])
    show.chart(landscape.slice_and_tangent(study, point, along))
    st.latex(formulas.quadratic_form(point, along))
    if along.is_flat:
        st.markdown("No row's η moves along this direction, so the slice is flat.")


def duplicate() -> None:
    show.say(
        "This map of the [log-likelihood] is for your model with one column entered twice. Only the sum of the two "
        "coefficients then matters, so look for [contours] that run straight along a level [ridge]."
    )
    point = choose_beta(study)
    j = choose_column(study, "Column to duplicate (in this view only)", keys.COPIED_COLUMN.otherwise(p - 1))
    show.chart(landscape.ridge(study, point, j))
    st.latex(formulas.hessian_value(point, [*range(p), j]))
    st.latex(formulas.flat_direction(p, j))
    st.markdown(
        f"Add to {study.symbol(j)} what you take from {study.symbol(p)}, and no η changes. That is the direction a. "
        f"{definiteness(study.fit.rank, p + 1)}"
    )
    st.caption("Any other coefficients are held at the chosen β.")


def errors() -> None:
    show.say(
        "A [standard error] (SE) says how much an estimate would vary from one sample to the next. It comes from the "
        "[curvature] at the top. Look at how sharply ℓ falls away: the sharper the fall, the smaller the SE."
    )
    best = study.mle
    if best is None:
        st.info(f"{no_maximum(study)}, so there is no top at which to measure the curvature.")
        return
    if study.fit.aliased:
        st.info("These data have many maxima. The table comes from the smaller H without the redundant columns.")
    else:
        pair = choose_pair(study, "at the MLE for the contours, but are free for the ellipse")
        show.chart(landscape.confidence(study, best, pair))
        drawn = "The ellipse holds the pairs of values that the data leave plausible, at 95% confidence. "
        show.aside(f"{drawn if len(pair) > 1 else ''}MLE is the [maximum likelihood estimate].")
        st.latex(formulas.last_standard_error(study))
    show.table(tables.standard_errors(study))


def derive() -> None:
    show.say("These lines differentiate the [score] to find the [Hessian]. Watch for where the outcomes drop out.")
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
    unlisted=("derive",),
)

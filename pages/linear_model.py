import numpy as np
import streamlit as st

from logitcore.data.table import counted
from logitcore.display import derivations, formulas, tables
from logitcore.display.charts import curves
from logitcore.model.linear import least_squares, marginal_effects
from logitcore.notation import equals, tex, text
from pages.widgets import controls, show
from pages.widgets.beta import choose_beta
from pages.widgets.controls import shared
from pages.widgets.router import ensure_routed
from pages.widgets.variables import choose_sweep, choose_values

ensure_routed()

study = show.heading("Linear model")
design = study.design
line = study.remember("line", None, lambda: least_squares(design.X, design.y, study.fit.basis))
furthest = int(np.abs(line.fitted - 0.5).argmax())


def side_by_side() -> None:
    picture = st.container()
    over = choose_sweep(study, reach=0.25)
    if count := int(line.outside.sum()):
        P = line.shown[furthest]
        variance = P * (1 - P)
        st.markdown(
            f"The line leaves [0, 1] in {counted(count, 'row')}. "
            f"In row {furthest + 1} it gives $P {equals(P)} {tex(P)}$, "
            f"with “variance” $P(1-P) {equals(variance)} {tex(variance)}$."
        )
    else:
        st.markdown("Every row's fit lies inside [0, 1] here, but any sloping line leaves it further out.")
    point = choose_beta(study)
    plain = len(design.variables) == 1 and over.mark == "line"
    with picture:
        show.chart(curves.line_and_curve(over, line, point, design.values(design.variables[0]) if plain else None))
    if (box := show.folded("Try the line at other values", "line")).open:
        with box:
            row = design.new_rows(choose_values(study, list(design.variables), "m.predict"))
            st.markdown(f"Least squares predicts **{text(line.estimate.eta(row)[0])}**.")
    show.try_this(
        "On the Challenger data, try the line at 31 °F, the morning of the accident.",
        "It gives a “probability” well above 1. The logit curve cannot.",
    )


def error() -> None:
    show.chart(curves.error_variance(line))
    i = controls.slider("Row", 1, len(design.y), furthest + 1, shared("m.error row")) - 1
    P = line.shown[i]
    left, right = st.columns([2, 3], vertical_alignment="center")
    with left:
        show.table(
            tables.Grid(
                "The error's two values",
                ["Outcome", "Error ε", "Probability"],
                [["y = 1", 1 - P, P], ["y = 0", -P, 1 - P]],
            )
        )
    right.latex(formulas.two_valued_error(P))
    impossible = " This row's P is not a probability, so its “variance” is negative." * bool(line.outside[i])
    st.markdown("The error takes only two values, and its variance depends on x." + impossible)
    show.try_this(
        "Does the unequal variance bias the slopes?",
        "No. It spoils the usual standard errors, and robust ones mend that.",
    )


def slopes() -> None:
    columns = {"Least squares": line.coef, "Usual SE": line.std_err, "Robust SE (HC1)": line.robust_std_err}
    if best := study.mle():
        effects = marginal_effects(design.X, best.at.eta, best.beta, design.switches)
        effects[[*study.fit.aliased, *[0] * design.has_intercept]] = np.nan
        columns["Logit's average marginal effect"] = effects
    show.table(tables.by_term(study, "Slopes and marginal effects", columns, 4))
    if best:
        st.latex(
            rf"\text{{effect}}_j = \beta_j \cdot \frac1n \sum_i \pi_i(1-\pi_i) \approx \beta_j \cdot "
            rf"{tex(best.at.weight.mean())}"
        )
        st.markdown(
            "A logit slope is in log-odds. Its average effect is in probability, "
            "so it can be set beside the line's slope."
        )
        st.caption(
            "For a category or a 0/1 column it is the mean change in π on switching. "
            "Squares and products count as separate columns."
        )
    else:
        st.info("The logit has no MLE here, so it has no marginal effects. Least squares always gives an answer.")
    show.try_this(
        "When do the two agree exactly?",
        "With one indicator for each group but the reference: both models then fit each group's share.",
    )


show.views(
    "linear_model",
    {
        "line": ("Line and curve", side_by_side),
        "derive": ("Why not logit(y)?", lambda: show.derivation("logit of y", derivations.LOGIT_OF_Y)),
        "error": ("The error", error),
        "slopes": ("Slopes", slopes),
    },
)

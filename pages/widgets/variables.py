"""Choosing values of the predictors: one to vary in a picture, and values to hold the rest at."""

from collections.abc import Callable, Sequence

import streamlit as st

from logitcore.data.coding import Variable
from logitcore.display.charts.curves import Sweep, sweep
from logitcore.display.charts.plot import Figure
from logitcore.display.escaping import markdown
from logitcore.storage import keys
from logitcore.storage.key import Key, Number
from logitcore.study import Study
from pages.widgets import controls, show
from pages.widgets.beta import typed_number


def choose_inputs(study: Study) -> dict[str, float]:
    """A value of every predictor, to predict at."""
    return _choose_values(study, study.design.variables, keys.PREDICT_NUMBER, keys.PREDICT_LEVEL)


def _choose_values(
    study: Study, variables: Sequence[Variable], number: Key[str], level: Number[int]
) -> dict[str, float]:
    values = {}
    with st.grid(4, min_column_width=130):
        for variable in variables:
            at, name = study.design.variables.index(variable), variable.name
            if variable.levels:
                key = level.at(at).otherwise(int(study.typical[name]))
                values[name] = float(controls.select(markdown(name), dict(enumerate(variable.levels)), key))
            else:
                typed = controls.text(markdown(name), number.at(at).otherwise(f"{study.typical[name]:.15g}"))
                values[name] = typed_number(name, typed)[0]
    return values


def choose_sweep(study: Study, reach: float = 0.04) -> Sweep:
    """Draws the controls, if there is anything to choose, and states what is held."""
    variables = study.design.variables
    if len(variables) < 2:
        return sweep(study, variables[0] if variables else None, {}, reach)
    numeric = next((at for at, variable in enumerate(variables) if not variable.levels), 0)
    with st.expander("Choose the axis and the held values"):
        names = {at: variable.name for at, variable in enumerate(variables)}
        across = variables[controls.select("Across", names, keys.ACROSS.otherwise(numeric), width=280)]
        others = [variable for variable in variables if variable is not across]
        held = _choose_values(study, others, keys.HELD_NUMBER, keys.HELD_LEVEL)
    stated = [f"{v.name} = {v.levels[int(held[v.name])] if v.levels else format(held[v.name], '.15g')}" for v in others]
    st.caption(markdown(f"The curve holds {', '.join(stated)}."))
    return sweep(study, across, held, reach)


def show_sweep(study: Study, draw: Callable[[Sweep], Figure]) -> None:
    """The picture, above the controls that choose its axis."""
    picture = st.container()
    over = choose_sweep(study)
    with picture:
        show.chart(draw(over))

"""Choosing values of the predictors: one to vary in a picture, and values to hold the rest at."""

from collections.abc import Callable

import streamlit as st

from logitcore.data.coding import Variable
from logitcore.display.charts.curves import Sweep, sweep
from logitcore.display.charts.plot import Figure
from logitcore.display.escaping import markdown
from logitcore.study import Study
from pages.widgets import controls, show
from pages.widgets.beta import typed_number
from pages.widgets.controls import shared


def typical(study: Study) -> dict[str, float]:
    """Rounded, so that the value that is stated is the value that is used."""

    def compute() -> dict[str, float]:
        values = {}
        for variable in study.design.variables:
            own, usual = study.design.values(variable), study.design.typical(variable)
            rounded = (float(f"{usual:.{digits}g}") for digits in range(3, 18))
            values[variable.name] = next(value for value in rounded if abs(value - usual) <= own.std() / 100)
        return values

    return study.remember("typical", None, compute)


def choose_values(study: Study, variables: list[Variable], key: str) -> dict[str, float]:
    values = {}
    with st.grid(4, min_column_width=130):
        for variable in variables:
            slot, usual = shared(f"{key}.{study.design.variables.index(variable)}"), typical(study)[variable.name]
            if variable.levels:
                values[variable.name] = float(
                    controls.select(markdown(variable.name), dict(enumerate(variable.levels)), slot, int(usual))
                )
            else:
                typed = controls.text(markdown(variable.name), slot, f"{usual:.15g}")
                values[variable.name] = typed_number(variable.name, typed)[0]
    return values


def choose_sweep(study: Study, reach: float = 0.04) -> Sweep:
    """Draws the controls, if there is anything to choose, and states what is held."""
    variables = study.design.variables
    if len(variables) < 2:
        return sweep(study, variables[0] if variables else None, {}, reach)
    numeric = next((at for at, variable in enumerate(variables) if not variable.levels), 0)
    with st.expander("Choose the axis and the held values"):
        names = {at: variable.name for at, variable in enumerate(variables)}
        across = variables[controls.select("Across", names, shared("m.across"), numeric, width=280)]
        others = [variable for variable in variables if variable is not across]
        held = choose_values(study, others, "m.held")
    stated = [f"{v.name} = {v.levels[int(held[v.name])] if v.levels else format(held[v.name], '.15g')}" for v in others]
    st.caption(markdown(f"The curve holds {', '.join(stated)}."))
    return sweep(study, across, held, reach)


def show_sweep(study: Study, draw: Callable[[Sweep], Figure]) -> None:
    """The picture, above the controls that choose its axis."""
    picture = st.container()
    over = choose_sweep(study)
    with picture:
        show.chart(draw(over))

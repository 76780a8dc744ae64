"""Choosing values of the predictors: one to vary in a picture, and values to hold the rest at."""

from collections.abc import Callable, Sequence

import streamlit as st

from logitcore.data.coding import Variable
from logitcore.data.table import quoted
from logitcore.display.charts.curves import Sweep, sweep
from logitcore.display.charts.plot import Figure
from logitcore.display.escaping import markdown
from logitcore.errors import InputError
from logitcore.practice.marking import read_value
from logitcore.storage import keys
from logitcore.storage.key import Key, Number
from logitcore.study import Study
from pages.widgets import controls, show


def choose_inputs(study: Study) -> dict[str, float]:
    """A value of every predictor, to predict at."""
    variables = study.design.variables
    values = _choose_values(study, variables, keys.PREDICT_NUMBER, keys.PREDICT_LEVEL)
    if variables:
        st.caption(markdown(f"The prediction is for {_stated(study, variables, values)}."))
    return values


def _choose_values(
    study: Study, variables: Sequence[Variable], number: Key[str], level: Number[int]
) -> dict[str, float]:
    values = {}
    boxes = st.grid(4, min_column_width=130)
    for variable in variables:
        at, name = study.design.variables.index(variable), variable.name
        if variable.levels:
            key = level.at(at).otherwise(int(study.typical[name]))
            with boxes:
                values[name] = float(controls.select(markdown(name), dict(enumerate(variable.levels)), key))
        else:
            typical = study.design.scales[name].written(study.typical[name])
            box = number.at(at).otherwise(typical)
            with boxes:
                controls.text(markdown(name), box, placeholder=typical)
            values[name] = _typed_value(study, variable, box)
    return values


def _typed_value(study: Study, variable: Variable, box: Key[str]) -> float:
    """The typical value stands in while the box is empty, cannot be read, or could mean two things."""
    typed, scale, typical = controls.get(box), study.design.scales[variable.name], study.typical[variable.name]
    if not typed.strip():
        return typical
    meanwhile = f"For now the typical value, {scale.written(typical)}, is used."
    try:
        values = [read_value(reading)[0] for reading in scale.readings(typed)]
        for value in values:
            study.design.new_rows(study.typical | {variable.name: value})
    except InputError as error:
        show.pointer(typed, f"{variable.name}: {error} {meanwhile}", None)
        return typical
    if len(values) == 1:
        return values[0]
    st.warning(
        markdown(f"Which do you mean by {quoted(typed)} for {variable.name}? {meanwhile}"), icon=":material/help:"
    )
    with st.container(horizontal=True):
        for text in map(scale.written, values):
            st.button(markdown(text), key=f"{box.name} means {text}", on_click=controls.put, args=[box, text])
    return typical


def _stated(study: Study, variables: Sequence[Variable], values: dict[str, float]) -> str:
    parts = []
    for variable in variables:
        value = values[variable.name]
        shown = variable.levels[int(value)] if variable.levels else f"{value:.10g}"
        if variable.writing.unit == "%":
            shown += f" ({study.design.scales[variable.name].written(value)})"
        parts.append(f"{variable.name} = {shown}")
    return ", ".join(parts)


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
    st.caption(markdown(f"The curve holds {_stated(study, others, held)}."))
    return sweep(study, across, held, reach)


def show_sweep(study: Study, draw: Callable[[Sweep], Figure]) -> None:
    """The picture, above the controls that choose its axis."""
    picture = st.container()
    over = choose_sweep(study)
    with picture:
        show.chart(draw(over))

"""What every page draws: charts, tables, the user's words, derivations and "try this"."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa
import streamlit as st

from logitcore.data.table import counted
from logitcore.display.charts.plot import Figure
from logitcore.display.derivations import Step
from logitcore.display.escaping import markdown
from logitcore.display.tables import Grid
from logitcore.display.verdict import verdict
from logitcore.study import Study
from pages.widgets import controls
from pages.widgets.controls import shared
from pages.widgets.state import visit

PAGE_ROWS = 25


def heading(title: str) -> Study:
    """The title, and which data and event the page is about."""
    st.title(title, anchor=False)
    return data_in_use()


def data_in_use() -> Study:
    dataset = visit().dataset
    design = dataset.study.design
    event = "the event is y = 1" if design.meaning == "y is 1" else f"y = 1 when {design.meaning}"
    dropped = f" ({design.dropped:,} dropped for missing values)" * bool(design.dropped)
    st.caption(markdown(f"{dataset.title} · {counted(len(design.y), 'row')}{dropped} · {event}"))
    return dataset.study


def views(page: str, options: dict[str, tuple[str, Callable[[], object]]]) -> None:
    """Only the chosen view runs."""
    labels = {key: label for key, (label, _) in options.items()}
    options[controls.switch("View", labels, shared(f"{page}.view"), label_visibility="collapsed")][1]()


def chart(figure: Figure) -> None:
    datasets = {name: pa.table(columns) for name, columns in figure.datasets.items()}
    st.vega_lite_chart({**figure.spec, "datasets": datasets}, alt=figure.description, width="stretch")


def table(grid: Grid) -> None:
    st.html(grid.html())


def rows_to_show(study: Study) -> range:
    n = len(study.design.y)
    if n <= 2 * PAGE_ROWS:
        return range(n)
    label = f"Show {PAGE_ROWS} of {n:,} rows, from row"
    start = controls.whole_number(label, 1, n, 1, shared("m.from"), step=PAGE_ROWS, width=260) - 1
    return range(start, min(start + PAGE_ROWS, n))


def the_verdict(study: Study) -> None:
    if study.fit.status == "finite":
        st.success(markdown(verdict(study)), icon=":material/check_circle:")
    else:
        st.warning(markdown(verdict(study)), icon=":material/warning:")


def legend(study: Study, most: int = 8) -> None:
    """Which subscript is which column."""
    terms = study.design.terms
    names = [f"{study.index(j)}: {name}" for j, name in enumerate(terms[:most])]
    st.caption(markdown("Subscripts. " + " · ".join(names) + " · …" * (len(terms) > most)))


def folded(label: str, key: str, icon: str | None = None) -> Any:
    """An expander whose body need run only while `.open`."""
    return st.expander(label, key=f"open.{key}", icon=icon, on_change="rerun")


def derivation(name: str, steps: list[Step]) -> bool:
    """Unfolds a step at a time. Returns whether the end has been reached."""
    slot = shared(f"steps.{name}")
    count = controls.within(slot, 1, len(steps), 1)
    for at, (latex, reason) in enumerate(steps[:count], 1):
        st.markdown(f"**{at}.** {reason}")
        st.latex(latex)
    with st.container(horizontal=True):
        done = count == len(steps)
        label, target = ("Start again", 1) if done else ("Next step", count + 1)
        st.button(label, key=f"next.{name}", type="secondary" if done else "primary", on_click=slot.save, args=[target])
        if not done:
            st.button("Show all", key=f"all.{name}", on_click=slot.save, args=[len(steps)])
    return done


def try_this(task: str, answer: str) -> None:
    with st.container(border=True):
        st.markdown(f":material/lightbulb: **Try this.** {task}")
        st.expander("Answer", type="compact").markdown(answer)


def download(label: str, name: str, make: Callable[[], bytes | str], **look: Any) -> None:
    """The file is made only when it is asked for."""
    st.download_button(label, make, name, icon=":material/download:", on_click="ignore", **look)


def pointer(text: str, message: str, position: int | None) -> None:
    """Says why typed text cannot be read, and where."""
    st.warning(markdown(message), icon=":material/help:", title="That could not be read")
    if position is not None:
        start = max(0, position - 30)
        st.code(
            " ".join(text.splitlines())[start : position + 20] + "\n" + " " * (position - start) + "^", language=None
        )

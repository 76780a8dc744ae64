"""Carrying a visit in and out: links, saved work, and enough in the address bar for a reload to lose nothing."""

from dataclasses import replace

import streamlit as st

from logitcore.data.examples import EXAMPLES, FIRST
from logitcore.dataset import Dataset, Draft, example
from logitcore.errors import InputError
from logitcore.storage import keys
from logitcore.storage.migrations import upgraded
from logitcore.storage.work import Lost, Work, for_reload, from_file, from_link, to_link
from pages.widgets.state import Visit, opening_view

_LOST: dict[Lost, str] = {
    "data": "Your own data were not kept across the reload, so an example is shown. Load them again on the Data page.",
    "drafts": "Text that you had typed but not handed in was too long to keep across the reload.",
    "answers": "Your answers were too many to keep across the reload. Saved work keeps them all.",
}


def open_work(visit: Visit, work: Work) -> None:
    """Either all of it opens, or nothing changes."""
    if work.source and work.model:
        name = work.source.name
        stock = example(name) if work.source.kind == "example" else None
        unchanged = stock and (stock.source, stock.model) == (work.source, work.model)
        dataset = stock if stock and unchanged else Draft(work.source, work.model).attempt()
        if not isinstance(dataset, Dataset) or dataset.model != work.model:
            why = dataset.error if isinstance(dataset, Draft) else "Its model does not match its data."
            raise InputError(f"That work cannot be opened. {why} Nothing was changed.")
        work = upgraded(work, dataset.study)
        visit.use(dataset)
    visit.view = dict(work.view)
    visit.answers |= work.answers
    if keys.GRID.get(work):
        visit.grid = None
    visit.notice = " ".join(_LOST[part] for part in work.lost)


def open_file(visit: Visit) -> str:
    """Opens any saved work that is waiting, and gives the page that it was saved on."""
    content, visit.file = visit.file, None
    try:
        if content is not None:
            open_work(visit, work := from_file(content))
            return work.page
    except InputError as error:
        visit.notice = str(error)
    return ""


def read(visit: Visit) -> None:
    query = _query()
    if not query or query == visit.address:
        return
    try:
        # Later in a visit the address changes only by Back and Forward, which must not undo own data or answers.
        if "s" in query:
            if visit.address is None:
                open_work(visit, from_link(query["s"]))
        elif visit.address is None or _is_other_example(visit, query["example"]):
            visit.use_example(query["example"].strip().lower())
    except InputError as error:
        visit.notice = str(error)


def _is_other_example(visit: Visit, name: str) -> bool:
    return visit.dataset.source.kind == "example" and visit.dataset.source.name != name


def write(visit: Visit) -> None:
    work = visit.work()
    visit.address = plain_query(work) if not work.answers else None
    if visit.address is None:
        visit.address = {"s": for_reload(work)}
    elif visit.address == {"example": FIRST} and not _query():
        visit.address = {}
    if _query() != visit.address:
        st.query_params.from_dict(visit.address)


def plain_query(work: Work) -> dict[str, str] | None:
    """`example=ID`, if that says it all."""
    source = work.source
    if source is None or source.kind != "example" or source != example(source.name).source:
        return None
    untouched = (work.model, work.view) == (EXAMPLES[source.name].model, opening_view(source.name))
    return {"example": source.name} if untouched else None


def share_query(work: Work) -> dict[str, str] | None:
    """Without the answers. None if it is too long."""
    if plain := plain_query(work):
        return plain
    work = replace(work, answers={})
    if work.source and work.source.kind == "upload":  # the user has agreed, so it may stay in the reader's address
        work = replace(work, source=replace(work.source, kind="typed"))
    packed = to_link(work)
    return None if packed is None else {"s": packed}


def _query() -> dict[str, str]:
    return {name: st.query_params[name] for name in ("s", "example") if name in st.query_params}

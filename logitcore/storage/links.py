"""Work as the query of an address: `example=ID` where that says it all, and otherwise `s=` and the packed document."""

from dataclasses import replace

from logitcore.data.examples import EXAMPLES, example_source
from logitcore.dataset import is_stock
from logitcore.storage import keys
from logitcore.storage.key import Settings
from logitcore.storage.work import Work, from_link, to_link

type Query = dict[str, str]
PARAMETERS = ("s", "example")


def opening_view(name: str) -> Settings:
    typed: Settings = {keys.BETA_TYPED.at(j).name: text for j, text in enumerate(EXAMPLES[name].beta)}
    return typed | {keys.BETA.name: "typed"} if typed else {}


def from_query(query: Query) -> Work:
    if "s" in query:
        return from_link(query["s"])
    name = query["example"].strip().lower()
    return Work(example_source(name), EXAMPLES[name].model, opening_view(name))


def share_query(work: Work) -> Query | None:
    """The data in use, the model and the controls, and nothing else. None if that is too long."""
    source = work.source
    if source and work.setup and is_stock(work.setup) and work.view == opening_view(source.name):
        return {"example": source.name}
    if source and source.kind == "upload":  # its owner has agreed, so the reader need not be asked again
        source = replace(source, kind="typed")
    link = to_link(Work(source, work.model, work.view))
    return None if link is None else {"s": link}


def example_query(work: Work) -> Query:
    """For the address bar. The browser's history keeps that, so it is empty for a visitor's own data."""
    return (share_query(work) if work.source and work.source.kind == "example" else None) or {}

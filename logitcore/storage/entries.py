"""Work as the separate entries that the browser keeps.

Each tab has its own copy, and writes only what it changes into a copy that all tabs share. So answers and data from
two tabs are all there on the next day.
"""

from dataclasses import replace
from typing import Any

from logitcore.dataset import is_stock
from logitcore.storage.work import Work, from_browser, to_browser

HEAD, ANSWER, DATA = "head", "answer ", "data "

type Entries = dict[str, Any]


def to_entries(work: Work) -> Entries:
    """The data in use are listed with the shelf too, since another tab may write the head after this one."""
    own = [setup for setup in (work.setup, work.draft) if setup and not is_stock(setup)]
    kept = {setup.source.id: setup for setup in (*work.shelf, *own)}
    head = to_browser(replace(work, answers={}, shelf=tuple(kept.values())))
    entries = {DATA + name: stored for name, stored in zip(kept, head.pop("shelf", []), strict=True)}
    return {HEAD: head, **entries, **{ANSWER + name: value for name, value in work.answers.items()}}


def from_entries(entries: Entries) -> Work | None:
    if not isinstance(entries.get(HEAD), dict):
        return None
    answers = {name.removeprefix(ANSWER): value for name, value in entries.items() if name.startswith(ANSWER)}
    shelf = [value for name, value in entries.items() if name.startswith(DATA)]
    return from_browser({**entries[HEAD], "answers": answers, "shelf": shelf})

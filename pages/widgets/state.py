"""One visitor's data, model, controls and answers. All of it lives in their session and nowhere else."""

from dataclasses import dataclass, field

import streamlit as st

from logitcore.data.examples import EXAMPLES, FIRST
from logitcore.data.typed_table import TypedTable
from logitcore.dataset import Dataset, Draft, example
from logitcore.storage import keys
from logitcore.storage.key import Settings
from logitcore.storage.work import Work, model_free


@dataclass
class Visit:
    dataset: Dataset
    draft: Draft | None = None  # asked for, but not yet or not able to be fitted
    own: Draft | None = None  # the visitor's own data, while they look at an example
    view: Settings = field(default_factory=dict)  # travels in links
    answers: Settings = field(default_factory=dict)  # travels only in saved work and across a reload
    file: bytes | None = None  # saved work that is waiting to be opened
    notice: str = ""
    address: dict[str, str] | None = None  # the query that was last written
    grid: TypedTable | None = None

    def use(self, dataset: Dataset) -> None:
        old, self.dataset, self.draft, self.notice = self.dataset, dataset, None, ""
        if dataset.source.kind != "example":
            self.own = None
        elif old.source.kind != "example":
            self.own = Draft(old.source, old.model)
        self.view = model_free(self.view)

    def use_example(self, name: str) -> None:
        self.use(example(name))
        self.view |= opening_view(name)

    def settle(self) -> None:
        """Try the draft once. If it fails, the data in use stay as they are."""
        if self.draft and not self.draft.error:
            outcome = self.draft.attempt()
            if isinstance(outcome, Dataset):
                self.use(outcome)
            else:
                self.draft = outcome

    def work(self, page: str = "") -> Work:
        return Work(self.dataset.source, self.dataset.model, dict(self.view), dict(self.answers), page=page)


def opening_view(name: str) -> Settings:
    typed: Settings = {keys.BETA_TYPED.at(j).name: text for j, text in enumerate(EXAMPLES[name].beta)}
    return typed | {keys.BETA.name: "typed"} if typed else {}


def visit() -> Visit:
    if "visit" not in st.session_state:
        st.session_state.visit = Visit(example(FIRST))
    current: Visit = st.session_state.visit
    return current

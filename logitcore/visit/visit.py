"""One visitor's data, model, controls and answers. Data that are replaced go on a shelf, so nothing is lost."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal, NamedTuple

from logitcore.budget import NoRoom
from logitcore.data import limits
from logitcore.data.examples import FIRST
from logitcore.data.source import Source, new_id
from logitcore.data.typed_table import is_blank
from logitcore.dataset import Dataset, Draft, Setup, example, is_stock
from logitcore.edits import Origin, edited
from logitcore.errors import InputError
from logitcore.interruption import checkpoint
from logitcore.storage.key import Settings, model_free, of_the_model
from logitcore.storage.links import opening_view
from logitcore.storage.work import Work
from logitcore.visit.desk import Desk
from logitcore.visit.files import Files, by_name

SHELF = 10


class Undo(NamedTuple):
    done: str  # what it would take back, as a sentence
    work: Work  # from before that
    answers: frozenset[str] = frozenset()  # those that it changed


@dataclass
class Visit:
    dataset: Dataset = field(default_factory=lambda: example(FIRST))
    draft: Draft | None = None  # asked for, but not yet or not able to be fitted
    shelf: list[Setup] = field(default_factory=list)  # the latest last
    displaced: Setup | None = None  # shelved to make room for data that have not yet come into use
    view: Settings = field(default_factory=dict)  # travels in links
    answers: Settings = field(default_factory=dict)
    notice: str = ""
    undo: Undo | None = None
    files: Files = field(default_factory=Files)
    saved_file: Source | None = None  # saved work that is on its way
    resuming: list[Setup] = field(default_factory=list)  # stored data that are still to be fitted again, in order
    is_resuming: bool = False  # true while the data in use are only a stand-in for those
    exploring: set[str] = field(default_factory=set)  # the groups of pages that open without their chapters
    desk: Desk = field(default_factory=Desk)
    assignment_is: Literal["closed", "shown", "left"] = "closed"  # a student who has left it is offered the way back
    has_begun: bool = False  # whether the browser's work and any link have been opened
    may_store: bool = True  # false if that would overwrite work that could not be opened
    # What the controls on screen do. Streamlit would hold these, and the data in them, for the rest of the session.
    handlers: dict[str, Callable[..., Any]] = field(default_factory=dict)

    @property
    def shown(self) -> Dataset | Draft:
        """What the Data page is about."""
        return self.draft or self.dataset

    @property
    def is_busy(self) -> bool:
        return bool(self.resuming or self.saved_file or (self.draft and not self.draft.error))

    def work(self, page: str = "") -> Work:
        setup, draft = self.dataset.setup, self.draft.setup if self.draft else None
        view, answers = dict(self.view), dict(self.answers)
        return Work(setup.source, setup.model, view, answers, page=page, draft=draft, shelf=tuple(self.shelf))

    def end(self) -> None:
        """Let go of everything. The browser has it all."""
        self.handlers.clear()
        vars(self).update(vars(Visit()))

    # Asking for data.

    def ask(self, draft: Draft) -> None:
        source = self.files.kept(draft.source)
        if source.kind == "example" and source.id == example(source.name).source.id:
            source = replace(source, id=new_id())  # once changed, an example is the visitor's own
        if self.draft and self.draft.source.id != source.id:
            self.shelve(self.draft.setup)
        self.draft = replace(draft, source=source)

    def edit(self, source: Source) -> None:
        """A new version of the data that are shown, or a copy of them. Their model is carried over to it."""
        old = self.shown.source
        rereading = source.content == old.content and (source.is_here or source.file == old.file)
        self.ask(Draft(source, origin=_origin(self.shown), rereading=rereading))

    def change_model(self, **changes: Any) -> None:
        shown = self.shown
        if shown.table and shown.model:
            model = edited(shown.model, shown.table, **changes)
            unsettled = model.outcome != shown.model.outcome or shown.setup.unsettled
            self.ask(Draft(shown.source, model, shown.table, unsettled, lease=self.draft.lease if self.draft else None))

    def go_back_to(self, setup: Setup) -> None:
        origin = _origin(self.dataset) if setup.source.id == self.dataset.source.id else None
        self.ask(replace(Draft.of(setup), origin=origin))

    def discard_draft(self) -> None:
        draft, self.draft = self.draft, None
        for setup in self.shelf:
            if draft and setup.source.id == draft.source.id:
                self._unshelve(setup)
                if (setup.source, setup.model) != (by_name(draft.source), draft.model):  # shelved to make room
                    self.go_back_to(setup)
        self.take_up_again()

    def take_up_again(self) -> None:
        """Go back to any data that made room in vain."""
        if self.displaced and not self.draft:
            self.go_back_to(self.displaced)
            self.displaced = None

    def try_again(self) -> None:
        if self.draft:
            self.draft = replace(self.draft, error="", may_pass=False)

    def use_example(self, name: str) -> None:
        self.use(example(name), opening_view(name))

    # Putting them to use.

    def use(self, dataset: Dataset, view: Settings | None = None) -> None:
        """`view` holds the controls of the new model. Without it they are kept if this is a mere correction."""
        old, draft = self.dataset, self.draft
        is_same_data = old.source.id == dataset.source.id
        if not is_same_data:
            self.shelve(replace(old.setup, view=of_the_model(self.view)))
        if draft and draft.source.id != dataset.source.id:
            self.shelve(draft.setup)
        if not is_stock(dataset.setup):
            self._unshelve(dataset.setup)
        is_correction = is_same_data and draft and draft.origin and old.study.width == dataset.study.width
        if view is not None or not is_correction:
            self.view = model_free(self.view) | (view or {})
        self.dataset, self.draft, self.displaced = dataset, None, None

    def shelve(self, setup: Setup) -> None:
        if not (is_stock(setup) or is_blank(setup.source)):
            self._unshelve(setup)
            self.shelf = [*self.shelf, replace(setup, source=self.files.put_down(setup.source))][-SHELF:]

    def _unshelve(self, setup: Setup) -> None:
        setup = replace(setup, source=by_name(setup.source))
        self.shelf = [own for own in self.shelf if own.source.id != setup.source.id and own != setup]

    def settle(self) -> None:
        """Take the draft as far as it will go. If it fails, the data in use stay as they are."""
        while (asked := self.draft) and not asked.error:
            try:
                outcome = self.with_room(partial(self._advanced, asked))
            except InputError as error:
                outcome = asked.failed(error)
            if outcome is None:
                return
            if self.draft is not asked:  # the visitor has asked for something else meanwhile
                continue
            if isinstance(outcome, Dataset):
                self.use(outcome, asked.view)
            else:
                self.draft = outcome

    def _advanced(self, draft: Draft) -> Draft | Dataset | None:
        """None while its file is on the way."""
        if draft.source.is_here:
            return draft.advanced()
        limits.check_file(draft.source.size)
        if (source := self.files.whole(draft.source)) is None:
            return None
        self.files.forget(source.file)
        return replace(draft, source=self.files.kept(source))

    def with_room[T](self, load: Callable[[], T]) -> T:
        """If the server cannot hold new data beside those in use, but can in their place, it shelves those."""
        try:
            return load()
        except NoRoom as refusal:
            if self.dataset.lease is None or refusal.short_by > self.dataset.lease.size:
                raise
        checkpoint()  # nothing is put down for data that the visitor no longer wants
        self.shelve(replace(self.dataset.setup, view=of_the_model(self.view)))
        self.dataset, self.view, self.displaced = example(FIRST), model_free(self.view), self.shelf[-1]
        self.handlers.clear()
        return load()


def _origin(shown: Dataset | Draft) -> Origin | None:
    if isinstance(shown, Draft) and shown.origin:
        return shown.origin
    return Origin.of(shown.model, shown.table) if shown.model and shown.table else None

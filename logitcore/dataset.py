"""A source and a model, carried through to a fit, or as far towards one as they will go."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from msgspec import structs, to_builtins

from logitcore import budget, footprint
from logitcore.data import limits
from logitcore.data.examples import EXAMPLES, example_source
from logitcore.data.model import Model
from logitcore.data.reader import memory_to_read
from logitcore.data.source import Source, new_id
from logitcore.data.table import ReadOptions, Table
from logitcore.data.typed_table import BLANK, is_from_grid
from logitcore.edits import Origin
from logitcore.errors import InputError, Undecided
from logitcore.study import Study


@dataclass(frozen=True)
class Setup:
    """Data and a model as they are stored: all that it takes to fit them again."""

    source: Source
    model: Model | None = None
    unsettled: bool = False  # the model holds only the answers so far, and the rest is still to be guessed or asked
    view: dict[str, Any] = field(default_factory=dict, compare=False)  # the controls that belong to this model


@dataclass(frozen=True, eq=False)
class Dataset:
    source: Source
    table: Table
    model: Model
    study: Study
    lease: budget.Lease | None = None
    working_space: int = 0  # the part of the lease that is free between runs

    @property
    def title(self) -> str:
        return title_of(self.source)

    @cached_property
    def setup(self) -> Setup:
        """With every default written out, so that a later release fits the same model."""
        options = structs.replace(self.source.options, sheet=self.table.sheet)
        return Setup(replace(self.source, options=options), self.model.resolved(self.table))


@dataclass(frozen=True, eq=False)
class Draft:
    """What the user asked for. It keeps its table and model when it fails, so that they can be put right."""

    source: Source
    model: Model | None = None
    table: Table | None = None
    unsettled: bool = False
    origin: Origin | None = None  # the last version that had a model, if this is an edit of it
    rereading: bool = False  # whether that edit is to how the same bytes are read
    view: dict[str, Any] | None = None  # the controls to go back to
    lease: budget.Lease | None = None
    error: str = ""
    choices: dict[str, dict[str, Any]] = field(default_factory=dict)  # the answers, if the error is a question
    may_pass: bool = False  # whether the error is one that may go away by itself

    @classmethod
    def of(cls, setup: Setup) -> Draft:
        return cls(setup.source, setup.model, unsettled=setup.unsettled, view=setup.view)

    @property
    def setup(self) -> Setup:
        return Setup(self.source, self.model, self.unsettled, self.view or {})

    def advanced(self) -> Draft | Dataset:
        """One stage further: the table, then the model, then the fit."""
        if self.table is None:
            return self._read()
        if self.model is None or self.unsettled:
            return self._modelled(self.table)
        kept, working = footprint.of_study(self.source, self.table, self.model)
        lease = budget.reserve(footprint.of_table(self.source, self.table) + kept + working, in_place_of=self.lease)
        return Dataset(self.source, self.table, self.model, Study.of(self.model.design(self.table)), lease, working)

    def failed(self, error: InputError) -> Draft:
        if isinstance(error, Undecided):
            return replace(self, error=error.question, choices=error.choices)
        may_pass = isinstance(error, budget.NoRoom) and error.may_pass
        failed = replace(self, error=str(error), may_pass=may_pass)
        if (may_pass or self.table is None) and self.source.file and self.source.size > limits.BOX_BYTES:
            # The browser has the file. Two visitors who waited with their tables would keep each other out.
            return replace(failed, source=replace(self.source, content=b""), table=None, lease=None)
        return failed

    def answered(self, choice: str) -> Draft:
        settled: dict[str, Any] = self.choices[choice]
        model = structs.replace(self.model, **settled) if self.model else Model(**settled)
        return replace(self, model=model, unsettled=True, origin=None, error="", choices={})

    def _read(self) -> Draft:
        lease = budget.reserve(self.source.size + memory_to_read(self.source.content))
        table = self.source.read()
        lease.size = footprint.of_table(self.source, table)
        model = self.model
        if model and not {*model.taken, *(model.predictors or ())} <= set(table.names):
            for name in (*model.taken, *(model.predictors or ())):
                table.find(name)  # raises, unless it is only another name for a column
            model = model.resolved(table)
        return replace(self, table=table, model=model, lease=lease)

    def _modelled(self, table: Table) -> Draft:
        if self.model is None and self.origin:
            return self._carried(self.origin, table)
        settled = {name: getattr(self.model, name) for name in to_builtins(self.model)} if self.model else {}
        return replace(self, model=Model.guess(table, **settled), unsettled=False)

    def _carried(self, origin: Origin, table: Table) -> Draft:
        options, names = self.source.options, origin.names_in(table)
        as_text, fill_down = (
            tuple(names.get(name, name) for name in own) for own in (options.as_text, options.fill_down)
        )
        if (renamed := structs.replace(options, as_text=as_text, fill_down=fill_down)) != options:
            return replace(self, source=replace(self.source, options=renamed), table=None)
        if model := origin.carried_to(table):
            needs_event = model.event is None and origin.model.event is not None
            return replace(self, model=model, unsettled=needs_event)
        if self.rereading:
            return replace(self, origin=None)
        # These are other data, so the old ones are kept and nothing that was said about them applies.
        fresh = BLANK.options if is_from_grid(self.source) else ReadOptions()
        return Draft(replace(self.source, options=fresh, id=new_id()))


def title_of(source: Source) -> str:
    return EXAMPLES[source.name].title if source.kind == "example" else source.name


@cache
def example(name: str) -> Dataset:
    """Shared by all visitors, which is safe because it holds nothing of theirs."""
    source, model = example_source(name), EXAMPLES[name].model
    table = source.read()
    return Dataset(source, table, model, Study.of(model.design(table)))


def is_stock(setup: Setup) -> bool:
    """Whether it is an example just as it comes."""
    if setup.source.kind != "example":
        return False
    stock = example(setup.source.name)
    return setup.source == stock.source and setup.model in (stock.model, stock.setup.model)

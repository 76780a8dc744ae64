"""A source and a model, carried through to a fit, or as far towards one as they will go."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from msgspec import structs

from logitcore.data.examples import EXAMPLES, example_source
from logitcore.data.model import Model
from logitcore.data.roles import default_predictors
from logitcore.data.source import Source
from logitcore.data.table import Table
from logitcore.errors import InputError
from logitcore.study import Study

COUNTS = ("trials", "failures", "frequency")


@dataclass(frozen=True, eq=False)
class Dataset:
    source: Source
    table: Table
    model: Model
    study: Study

    @property
    def title(self) -> str:
        return EXAMPLES[self.source.name].title if self.source.kind == "example" else self.source.name


@dataclass(frozen=True, eq=False)
class Draft:
    """What the user asked for. It keeps its table and model when it fails, so that they can be put right."""

    source: Source
    model: Model | None = None
    table: Table | None = None
    error: str = ""

    def attempt(self) -> "Dataset | Draft":
        draft = self
        try:
            table = self.table or self.source.read()
            # A new reading of the file may have other columns than the model was made for.
            fits = self.model is not None and {self.model.outcome, *(self.model.predictors or ())} <= set(table.names)
            model = self.model if self.model and fits else Model.guess(table)
            draft = replace(self, table=table, model=model)
            return Dataset(self.source, table, model, Study.of(model.design(table)))
        except InputError as error:
            return replace(draft, error=str(error))


@cache
def example(name: str) -> Dataset:
    """Shared by all visitors, which is safe because it holds nothing of theirs."""
    dataset = Draft(example_source(name), EXAMPLES[name].model).attempt()
    assert isinstance(dataset, Dataset)
    return dataset


def predictors_of(model: Model, table: Table) -> tuple[list[str], dict[str, str]]:
    """The model's predictors, and why any other column is not one by default."""
    taken = model.taken
    usable, skipped = default_predictors(table, taken, grouped=len(taken) > 1)
    chosen = usable if model.predictors is None else [name for name in model.predictors if name not in taken]
    return chosen, {name: why for name, why in skipped.items() if name not in chosen}


def edited(model: Model, table: Table, **changes: Any) -> Model:
    """With the changes made, and without any choice that they leave meaningless."""
    new = structs.replace(model, **changes)
    if new.outcome != model.outcome:
        freed: dict[str, Any] = {role: None for role in COUNTS if getattr(new, role) == new.outcome}
        new = structs.replace(new, event=None, proportions=None, **freed)
    if changes.get("trials") or changes.get("failures"):  # two ways to say the same thing
        new = structs.replace(new, trials=changes.get("trials"), failures=changes.get("failures"))
    chosen = predictors_of(new, table)[0]
    numeric = [
        name for name in chosen if name in table.names and table.is_numeric(name) and name not in new.categorical
    ]
    return structs.replace(
        new,
        predictors=None if new.predictors is None else tuple(chosen),
        categorical=tuple(name for name in new.categorical if name in chosen),
        reference={name: level for name, level in new.reference.items() if name in chosen and name not in numeric},
        centre=tuple(name for name in new.centre if name in numeric),
        squares=tuple(name for name in new.squares if name in numeric),
        logs=tuple(name for name in new.logs if name in numeric),
        products=tuple(pair for pair in new.products if set(pair) <= set(chosen)),
    )

"""A choice of outcome, predictors and coding, as a record that can be stored."""

from contextlib import suppress
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from logitcore.data.building import build_design
from logitcore.data.design import Design
from logitcore.data.guessing import guess_roles
from logitcore.data.outcome import choose_events, holds_proportions, levels_of, match_level
from logitcore.data.roles import default_predictors
from logitcore.data.spelling import label_of
from logitcore.data.table import Table
from logitcore.errors import InputError


class Model(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The arguments of `build_design`."""

    outcome: str
    predictors: tuple[str, ...] | None = None
    event: tuple[str, ...] | None = None
    categorical: tuple[str, ...] = ()
    intercept: bool = True
    trials: str | None = None
    frequency: str | None = None
    failures: str | None = None
    proportions: bool | None = None
    reference: dict[str, str] = field(default_factory=dict)
    centre: tuple[str, ...] = ()
    squares: tuple[str, ...] = ()
    logs: tuple[str, ...] = ()
    products: tuple[tuple[str, str], ...] = ()
    groups: tuple[str, ...] = ()

    @classmethod
    def guess(cls, table: Table, **settled: Any) -> Model:
        """The settled fields, and the outcome, counts and event that the table shows. Raises `Undecided` to ask."""
        return cls(**guess_roles(table, settled))

    @property
    def taken(self) -> list[str]:
        """The columns that cannot be predictors."""
        return [name for name in (self.outcome, self.trials, self.failures, self.frequency, *self.groups) if name]

    def design(self, table: Table) -> Design:
        return build_design(table, **asdict(self))

    def counts_events(self, table: Table) -> bool:
        """Whether the outcome is a count of events, so that no value of it is the event."""
        return bool(self.trials or self.failures) or (self.outcome in table.out_of and self.event is None)

    def resolved(self, table: Table) -> Model:
        """The same model with every default written out, and every column and level under the table's name for it.

        What cannot be decided yet stays as it is, for `design` to report.
        """
        model = self.renamed(table)
        if not set(model.taken) <= set(table.names):
            return model
        predictors = model.predictors
        if predictors is None:
            predictors = tuple(default_predictors(table, model.taken, grouped=len(model.taken) > 1)[0])
        return replace(
            model,
            predictors=predictors,
            event=model._event(table),
            proportions=model._proportions(table),
            reference=model.reference | model._references(table, predictors),
        )

    def renamed(self, table: Table) -> Model:
        """With each column under the table's own name for it."""

        def found(names: Any) -> Any:
            if isinstance(names, tuple | list):
                return tuple(map(found, names))
            with suppress(InputError):
                return names and table.find(names)
            return names

        roles = ("outcome", "trials", "failures", "frequency", "groups", "predictors")
        codings = ("categorical", "centre", "squares", "logs", "products")
        reference = {found(name): level for name, level in self.reference.items()}
        return replace(self, reference=reference, **{own: found(getattr(self, own)) for own in (*roles, *codings)})

    def _event(self, table: Table) -> tuple[str, ...] | None:
        if not self.counts_events(table) and self.outcome not in table.problems:
            with suppress(InputError):
                column, codes = table.frame[self.outcome], table.codes.get(self.outcome)
                return tuple(map(label_of, choose_events(column, self.outcome, self.event, codes)))
        return self.event

    def _proportions(self, table: Table) -> bool | None:
        if (
            self.trials
            and self.proportions is None
            and table.is_numeric(self.outcome)
            and table.is_numeric(self.trials)
        ):
            values, trials = table.frame[[self.outcome, self.trials]].dropna().to_numpy(dtype=float).T
            with suppress(InputError):
                return holds_proportions(table, self.outcome, values, trials) if len(values) else None
        return self.proportions

    def _references(self, table: Table, predictors: tuple[str, ...]) -> dict[str, str]:
        references = {}
        for name in (name for name in predictors if name in table.names):
            if name in self.categorical or not (table.is_numeric(name) or name in table.problems):
                levels = levels_of(table.frame[name])
                with suppress(InputError, IndexError):
                    wanted = self.reference.get(name, levels[0])
                    references[name] = label_of(match_level(wanted, levels, name, table.codes.get(name)))
        return references

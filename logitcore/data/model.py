"""A choice of outcome, predictors and coding, as a record that can be stored."""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from logitcore.data.building import build_design
from logitcore.data.design import Design
from logitcore.data.roles import guess_roles
from logitcore.data.table import Table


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

    @classmethod
    def guess(cls, table: Table) -> "Model":
        roles: dict[str, Any] = guess_roles(table)
        return cls(**roles)

    @property
    def taken(self) -> list[str]:
        """The columns that cannot be predictors."""
        return [name for name in (self.outcome, self.trials, self.frequency, self.failures) if name]

    def design(self, table: Table) -> Design:
        return build_design(table, **asdict(self))

"""Everything that fixes a fit: the data's bytes, how they are read, and the model."""

from dataclasses import dataclass, field
from typing import Any, Literal

from logitcore.data.design import Design, build_design
from logitcore.data.reader import read_table
from logitcore.data.roles import guess_roles
from logitcore.data.table import ReadOptions, Table


@dataclass(frozen=True)
class Source:
    kind: Literal["example", "typed", "upload"]
    name: str  # an example's id, or a title
    content: bytes = field(repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)

    def read(self) -> Table:
        return read_table(self.content, **vars(self.options))


@dataclass(frozen=True)
class Model:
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
        return build_design(table, **vars(self))

"""The data's bytes, where they came from, and how they are to be read."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import asdict

from logitcore.data.reader import read_table
from logitcore.data.table import ReadOptions, Table

SourceKind = Literal["example", "typed", "upload"]


@dataclass(frozen=True)
class Source:
    kind: SourceKind
    name: str  # an example's id, or a title
    content: bytes = field(repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)

    def read(self) -> Table:
        return read_table(self.content, **asdict(self.options))

"""The data's bytes, where they came from, and how they are to be read."""

from dataclasses import dataclass, field
from secrets import token_hex
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from logitcore.data.reader import read_table
from logitcore.data.table import ReadOptions, Table

type SourceKind = Literal["example", "typed", "upload"]


class BrowserFile(Struct, frozen=True):
    """A file that the visitor's browser keeps."""

    id: str
    size: Annotated[int, Meta(ge=0)]


def new_id() -> str:
    return token_hex(8)


@dataclass(frozen=True)
class Source:
    kind: SourceKind
    name: str  # an example's id, or a title
    content: bytes = field(repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)
    file: BrowserFile | None = None  # where large content is kept. `content` is then empty until it has been fetched
    id: str = field(default_factory=new_id, compare=False)  # it lasts through corrections

    @property
    def size(self) -> int:
        return self.file.size if self.file else len(self.content)

    @property
    def is_here(self) -> bool:
        return len(self.content) == self.size

    def read(self) -> Table:
        return read_table(self.content, **asdict(self.options))

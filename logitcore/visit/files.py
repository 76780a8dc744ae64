"""Large files. The browser keeps them, and they travel a piece at a time, so that the server can refuse one unseen."""

from dataclasses import dataclass, field, replace
from hashlib import sha256

from logitcore import budget
from logitcore.data.source import BrowserFile, Source, new_id
from logitcore.errors import InputError

INLINE_BYTES = 32_000  # smaller data are kept inside the work itself
PIECE_BYTES = 2 * budget.MB


@dataclass
class Transfer:
    file: BrowserFile
    done: int = 0  # bytes
    pieces: list[bytes] = field(default_factory=list)
    lease: budget.Lease | None = None
    is_missing: bool = False
    trip: str = field(default_factory=new_id)  # tells this transfer from an earlier one of the same file

    @property
    def is_over(self) -> bool:
        return self.is_missing or self.done >= self.file.size

    def receive(self, start: int, piece: bytes) -> None:
        """Pieces may come twice. An empty one says that the browser no longer has the file."""
        if start == self.done and not self.is_over:
            self.pieces.append(piece[: self.file.size - start])
            self.done += len(self.pieces[-1])
            self.is_missing = not piece


class Files:
    def __init__(self) -> None:
        self.incoming: dict[str, Transfer] = {}
        self.outgoing: dict[str, Transfer] = {}  # each has its whole content as one piece
        self._asked_for: set[str] = set()

    def fetch(self, file: BrowserFile) -> bytes | None:
        """None until it has arrived. Ask again on each run, or the transfer is dropped."""
        self._asked_for.add(file.id)
        if unsent := self.outgoing.get(file.id):
            return unsent.pieces[0]
        if file.id not in self.incoming:
            self.incoming[file.id] = Transfer(file, lease=budget.reserve(2 * file.size))  # joining makes a copy
        transfer = self.incoming[file.id]
        if transfer.is_missing:
            raise InputError("This browser no longer has the file. Load it again.")
        if not transfer.is_over:
            return None
        transfer.pieces = [b"".join(transfer.pieces)]
        return transfer.pieces[0]

    def whole(self, source: Source) -> Source | None:
        """With its content, or None until that has arrived."""
        if source.is_here or source.file is None:
            return source
        content = self.fetch(source.file)
        return None if content is None else replace(source, content=content)

    def kept(self, source: Source) -> Source:
        """With a file in the browser if it is large, and with none if it is small."""
        if not source.is_here:
            return source
        if source.size <= INLINE_BYTES or source.kind == "example":
            return replace(source, file=None)
        if source.file is None:
            file = BrowserFile(sha256(source.content).hexdigest(), source.size)
            self.outgoing[file.id] = Transfer(file, pieces=[source.content])
            return replace(source, file=file)
        return source

    def put_down(self, source: Source) -> Source:
        """Without any content that the browser keeps. Until the browser has it, that content needs its own lease."""
        source = self.kept(source)
        if source.file and (unsent := self.outgoing.get(source.file.id)):
            unsent.lease = budget.record(source.size)
        return by_name(source)

    def forget(self, file: BrowserFile | None) -> None:
        """For when something else has taken over its content."""
        if file:
            self.incoming.pop(file.id, None)

    def on_trip(self, trip: str) -> Transfer | None:
        return next((own for own in (*self.incoming.values(), *self.outgoing.values()) if own.trip == trip), None)

    def next_to_fetch(self) -> Transfer | None:
        """Call once, after all that a run asks for."""
        self.incoming = {name: transfer for name, transfer in self.incoming.items() if name in self._asked_for}
        self._asked_for = set()
        return next((transfer for transfer in self.incoming.values() if not transfer.is_over), None)

    def next_to_send(self) -> Transfer | None:
        self.outgoing = {name: transfer for name, transfer in self.outgoing.items() if not transfer.is_over}
        return next(iter(self.outgoing.values()), None)


def by_name(source: Source) -> Source:
    """Without any content that the browser keeps."""
    return replace(source, content=b"") if source.file else source

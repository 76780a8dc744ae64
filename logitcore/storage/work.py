"""One JSON document for a link, for saved work and for what the browser keeps. See docs/formats.md."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from logitcore.data import limits
from logitcore.data.examples import example_source
from logitcore.data.model import Model
from logitcore.data.source import BrowserFile, Source, SourceKind, new_id
from logitcore.data.table import ReadOptions
from logitcore.dataset import Setup
from logitcore.errors import InputError
from logitcore.storage.key import Settings
from logitcore.storage.packing import packed, unpacked

FORMAT = 2
LINK_CHARACTERS = 7_500  # leaves room for the host and the page within the 8,000 that proxies usually allow
LINK_BYTES = 200_000  # once unpacked
DATA_BYTES = 2 * limits.FILE_BYTES  # of all the data in one file of saved work
FILE_BYTES = 140 * 2**20  # that much, in base64

type Lost = Literal["data", "drafts", "answers"]
type Carrier = Literal["link", "file", "browser's work"]


@dataclass(frozen=True)
class Work:
    source: Source | None  # None where an address of format 1 had to leave the data out
    model: Model | None
    view: Settings = field(default_factory=dict)
    answers: Settings = field(default_factory=dict)
    lost: tuple[Lost, ...] = ()  # what such an address could not hold
    page: str = ""
    draft: Setup | None = None  # asked for, but not fitted
    shelf: tuple[Setup, ...] = ()  # used earlier, the latest last
    format: int = FORMAT  # an earlier one needs `migrations.upgraded`

    @property
    def setup(self) -> Setup | None:
        return Setup(self.source, self.model) if self.source else None


class _Version(Struct):
    logit_lab: Annotated[int, Meta(ge=1)]


class _Data(Struct, omit_defaults=True, forbid_unknown_fields=True):
    kind: SourceKind
    name: str
    text: str | None = None
    packed: str | None = None
    file: BrowserFile | None = None
    id: str | None = None


class _Setup(Struct, omit_defaults=True, forbid_unknown_fields=True):
    data: _Data
    read: ReadOptions | None = None
    model: Model | None = None
    unsettled: bool = False
    view: Settings = msgspec.field(default_factory=dict)


class _Document(_Version, omit_defaults=True, forbid_unknown_fields=True):
    data: _Data | None = None
    read: ReadOptions | None = None
    model: Model | None = None
    page: str = ""
    view: Settings = msgspec.field(default_factory=dict)
    answers: Settings = msgspec.field(default_factory=dict)
    draft: _Setup | None = None
    shelf: list[_Setup] = msgspec.field(default_factory=list)
    lost: list[Lost] = msgspec.field(default_factory=list)


def to_file(work: Work) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_document(work, "file")), indent=1)


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(f"Saved work can be at most {FILE_BYTES >> 20} MB. Nothing was changed.")


def from_file(content: bytes) -> Work:
    check_file_size(len(content))
    return _opened(content, "file")


def to_browser(work: Work) -> dict[str, Any]:
    """The document as plain values. It names large data, which the browser keeps apart."""
    document: dict[str, Any] = msgspec.to_builtins(_document(work, "browser's work"))
    return document


def from_browser(document: dict[str, Any]) -> Work:
    return _opened(json.dumps(document).encode(), "browser's work")


def to_link(work: Work) -> str | None:
    """The value of the address's `s` parameter, or None if it would be too long."""
    if work.source is not None and work.source.size > LINK_BYTES:
        return None
    text = msgspec.json.encode(_document(work, "link"))
    link = packed(text, level=9)
    return link if len(text) <= LINK_BYTES and len(link) <= LINK_CHARACTERS else None


def from_link(link: str) -> Work:
    if len(link) > LINK_CHARACTERS:
        raise _too_large("link")
    try:
        text = unpacked(link, LINK_BYTES)
    except ValueError:
        raise _damaged("link") from None
    if len(text) > LINK_BYTES:
        raise _too_large("link")
    return _opened(text, "link")


def _document(work: Work, carrier: Carrier) -> _Document:
    document = _Document(work.format, page=work.page, view=work.view, answers=work.answers)
    if work.setup:
        in_use = _stored(work.setup, carrier)
        document.data, document.read, document.model = in_use.data, in_use.read, in_use.model
    document.draft = _stored(work.draft, carrier) if work.draft else None
    document.shelf = [_stored(setup, carrier) for setup in work.shelf]
    return document


def _stored(setup: Setup, carrier: Carrier) -> _Setup:
    options = None if setup.source.options == ReadOptions() else setup.source.options
    return _Setup(_data(setup.source, carrier), options, setup.model, setup.unsettled, setup.view)


def _data(source: Source, carrier: Carrier) -> _Data:
    data = _Data(source.kind, source.name)
    if carrier == "browser's work":
        data.id, data.file = source.id, source.file
    if source.kind == "example":
        return data
    if data.file is None and len(source.content) <= LINK_BYTES:
        with suppress(UnicodeDecodeError):
            data.text = source.content.decode()
    if data.file is None and data.text is None:
        data.packed = packed(source.content, level=1)
    return data


def _opened(text: bytes, carrier: Carrier) -> Work:
    try:
        parsed = json.loads(text, parse_constant=int)  # NaN is not JSON, and int refuses it
        if msgspec.convert(parsed, _Version).logit_lab > FORMAT:
            raise InputError(f"This {carrier} was made by a newer Logit Lab. Update the app. Nothing was changed.")
        document = msgspec.convert(parsed, _Document)
        if (document.data is None) != (document.model is None):
            raise ValueError
        unpacker = _Unpacker(carrier)
        source = unpacker.setup(_Setup(document.data, document.read)).source if document.data else None
        draft = unpacker.setup(document.draft) if document.draft else None
        shelf = tuple(map(unpacker.setup, document.shelf))
        view, answers, lost = document.view, document.answers, tuple(document.lost)
        msgspec.json.encode([document.model, view, answers])  # refuses half a character
        return Work(source, document.model, view, answers, lost, document.page, draft, shelf, document.logit_lab)
    except InputError:
        raise
    except ValueError, RecursionError, msgspec.MsgspecError:
        raise _damaged(carrier) from None


class _Unpacker:
    """The data of one document, which share one limit."""

    def __init__(self, carrier: Carrier) -> None:
        self.carrier, self.room = carrier, LINK_BYTES if carrier == "link" else DATA_BYTES

    def setup(self, stored: _Setup) -> Setup:
        data, options = stored.data, stored.read or ReadOptions()
        msgspec.json.encode([data.name, data.id, data.file, options, stored.model, stored.view])
        if self.carrier != "browser's work":
            data.id = data.file = None
        if data.kind == "example":
            source = replace(example_source(data.name), options=options, id=data.id or new_id())
        else:
            content = b"" if data.file else self._content(data)
            source = Source(data.kind, data.name, content, options, data.file, data.id or new_id())
        return Setup(source, stored.model, stored.unsettled, stored.view)

    def _content(self, data: _Data) -> bytes:
        if data.text is None:
            content = unpacked(data.packed or "", self.room)
        else:
            content = data.text.encode(errors="surrogateescape")  # format 1 wrote stray bytes that way
        self.room -= len(content)
        if self.room < 0:
            raise _too_large(self.carrier)
        return content


def _damaged(what: Carrier) -> InputError:
    return InputError(f"This {what} is damaged, cut short, or not from Logit Lab. Nothing was changed.")


def _too_large(what: Carrier) -> InputError:
    remedy = " Ask for the saved file instead." if what == "link" else ""
    return InputError(f"This {what} holds more than a {what} may.{remedy} Nothing was changed.")

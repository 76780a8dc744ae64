"""Saved work and share links: one JSON document, as a file or packed into an address. See docs/formats.md."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from logitcore.data import limits
from logitcore.data.examples import example_source
from logitcore.data.model import Model
from logitcore.data.source import Source, SourceKind
from logitcore.data.table import ReadOptions
from logitcore.errors import InputError
from logitcore.storage.key import DRAFT_PREFIX, MODEL_PREFIX, Settings
from logitcore.storage.packing import packed, unpacked

FORMAT = 2
LINK_CHARACTERS = 7_500  # leaves room for the host and the page within the 8,000 that proxies usually allow
LINK_BYTES = 200_000  # once unpacked
FILE_BYTES = 70 * 2**20  # the largest data file, in base64

Lost = Literal["data", "drafts", "answers"]


@dataclass(frozen=True)
class Work:
    source: Source | None  # None where the data had to be left out
    model: Model | None
    view: Settings = field(default_factory=dict)
    answers: Settings = field(default_factory=dict)
    lost: tuple[Lost, ...] = ()  # what a reload could not keep
    page: str = ""
    format: int = FORMAT  # an earlier one needs `migrations.upgraded`


class _Version(Struct):
    logit_lab: Annotated[int, Meta(ge=1)]


class _Data(Struct, omit_defaults=True, forbid_unknown_fields=True):
    kind: SourceKind
    name: str
    text: str | None = None
    packed: str | None = None


class _Document(_Version, omit_defaults=True, forbid_unknown_fields=True):
    data: _Data | None = None
    read: ReadOptions | None = None
    model: Model | None = None
    page: str = ""
    view: Settings = msgspec.field(default_factory=dict)
    answers: Settings = msgspec.field(default_factory=dict)
    lost: list[Lost] = msgspec.field(default_factory=list)


def to_file(work: Work) -> bytes:
    return msgspec.json.format(msgspec.json.encode(_document(work)), indent=1)


def from_file(content: bytes) -> Work:
    if len(content) > FILE_BYTES:
        raise InputError(f"Saved work can be at most {FILE_BYTES >> 20} MB. Nothing was changed.")
    return _opened(content, "file", limits.FILE_BYTES)


def to_link(work: Work) -> str | None:
    """The value of the address's `s` parameter, or None if it would be too long."""
    if work.source is not None and len(work.source.content) > LINK_BYTES:
        return None
    text = msgspec.json.encode(_document(work))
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
    return _opened(text, "link", LINK_BYTES)


def for_reload(work: Work) -> str:
    """As much as fits in the address bar, with a record of what did not. An upload never goes there unasked."""
    handed_in = {key: value for key, value in work.answers.items() if not key.startswith(DRAFT_PREFIX)}
    without_data = replace(work, source=None, model=None, view=model_free(work.view), lost=("data",))
    may_hold_data = work.source is not None and work.source.kind != "upload"
    for base in [work, without_data] if may_hold_data else [without_data]:
        without_drafts = replace(base, answers=handed_in, lost=(*base.lost, "drafts"))
        without_answers = replace(base, answers={}, lost=(*base.lost, "answers"))
        for version in (base, without_drafts, without_answers):
            if link := to_link(version):
                return link
    return to_link(Work(None, None, lost=("data", "answers"))) or ""


def model_free(view: Settings) -> Settings:
    return {key: value for key, value in view.items() if not key.startswith(MODEL_PREFIX)}


def _document(work: Work) -> _Document:
    document = _Document(work.format, page=work.page, view=work.view, answers=work.answers, lost=list(work.lost))
    if (source := work.source) and work.model:
        document.data, document.model = _data(source), work.model
        document.read = None if source.options == ReadOptions() else source.options
    return document


def _data(source: Source) -> _Data:
    if source.kind == "example":
        return _Data(source.kind, source.name)
    if len(source.content) <= LINK_BYTES:
        with suppress(UnicodeDecodeError):
            return _Data(source.kind, source.name, text=source.content.decode())
    return _Data(source.kind, source.name, packed=packed(source.content, level=1))


def _opened(text: bytes, what: str, most_data: int) -> Work:
    try:
        parsed = json.loads(text, parse_constant=int)  # NaN is not JSON, and int refuses it
        if msgspec.convert(parsed, _Version).logit_lab > FORMAT:
            raise InputError(f"This {what} was made by a newer Logit Lab. Update the app. Nothing was changed.")
        document = msgspec.convert(parsed, _Document)
        source = _source(document, most_data)
        if source and len(source.content) > most_data:
            raise _too_large(what)
        model = document.model if source else None
        view, answers, lost = document.view, document.answers, tuple(document.lost)
        msgspec.json.encode([source and source.name, document.read, model, view, answers])  # refuses half a character
        return Work(source, model, view, answers, lost, document.page, document.logit_lab)
    except InputError:
        raise
    except (ValueError, RecursionError, msgspec.MsgspecError):
        raise _damaged(what) from None


def _source(document: _Document, most: int) -> Source | None:
    data, options = document.data, document.read or ReadOptions()
    if data is None:
        return None
    if document.model is None:
        raise ValueError
    if data.kind == "example":
        return replace(example_source(data.name), options=options)
    if data.text is None:
        return Source(data.kind, data.name, unpacked(data.packed or "", most), options)
    content = data.text.encode(errors="surrogateescape")  # format 1 wrote stray bytes that way
    return Source(data.kind, data.name, content, options)


def _damaged(what: str) -> InputError:
    return InputError(f"This {what} is damaged, cut short, or not from Logit Lab. Nothing was changed.")


def _too_large(what: str) -> InputError:
    remedy = " Ask for the saved file instead." if what == "link" else ""
    return InputError(f"This {what} holds more than a {what} may.{remedy} Nothing was changed.")

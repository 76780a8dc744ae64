"""Saved work and share links: one JSON document, as a file or compressed into an address. See docs/formats.md."""

import base64
import json
import types
import zlib
from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from logitcore.data import limits
from logitcore.data.examples import example_source
from logitcore.data.setup import Model, Source
from logitcore.data.table import ReadOptions
from logitcore.errors import InputError

FORMAT = 1
LINK_CHARACTERS = 7_500  # leaves room for the host and the page within the 8,000 that proxies usually allow
LINK_BYTES = 200_000  # once unpacked
FILE_BYTES = 70 * 2**20  # the largest data file, in base64

T = TypeVar("T")
Scalar = str | bool | int | float | None
Settings = dict[str, Scalar | list[Scalar]]


@dataclass(frozen=True)
class Work:
    source: Source | None  # None where the data had to be left out
    model: Model | None
    view: Settings = field(default_factory=dict)  # the controls: beta, a step, a quiz number
    answers: Settings = field(default_factory=dict)  # what the student typed and chose
    lost: tuple[str, ...] = ()  # "data", "drafts" or "answers", if a reload could not keep them
    page: str = ""


def to_file(work: Work) -> bytes:
    return json.dumps(_document(work), indent=1).encode()


def from_file(content: bytes) -> Work:
    if len(content) > FILE_BYTES:
        raise InputError(f"Saved work can be at most {FILE_BYTES >> 20} MB. Nothing was changed.")
    return _opened(content, "file")


def to_link(work: Work) -> str | None:
    """The value of the address's `s` parameter, or None if it would be too long."""
    if work.source is not None and len(work.source.content) > LINK_BYTES:
        return None
    text = json.dumps(_document(work), separators=(",", ":")).encode()
    packed = _packed(text, level=9)
    return packed if len(text) <= LINK_BYTES and len(packed) <= LINK_CHARACTERS else None


def from_link(packed: str) -> Work:
    too_long = InputError("This link holds more than a link may. Ask for the saved file instead. Nothing was changed.")
    if len(packed) > LINK_CHARACTERS:
        raise too_long
    try:
        text = _unpacked(packed, LINK_BYTES)
    except ValueError:
        raise _damaged("link") from None
    if len(text) > LINK_BYTES:
        raise too_long
    return _opened(text, "link")


def _packed(content: bytes, level: int) -> str:
    return base64.urlsafe_b64encode(zlib.compress(content, level)).decode().rstrip("=")


def _unpacked(packed: str, most: int) -> bytes:
    """Stops one byte past `most`, so that a small bomb cannot fill the memory."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed + "==="), most + 1)
    except zlib.error as error:
        raise ValueError from error
    if len(content) <= most and not unpacker.eof:
        raise ValueError
    return content


def for_reload(work: Work) -> str:
    """As much as fits in the address bar, with a record of what did not. An upload never goes there unasked."""
    marks = {key: value for key, value in work.answers.items() if not key.startswith("draft.")}
    without = replace(work, source=None, model=None, view=model_free(work.view), lost=("data",))
    options = [] if work.source is None or work.source.kind == "upload" else [work]
    for base in [*options, without]:
        for answers, lost in ((work.answers, ()), (marks, ("drafts",)), ({}, ("answers",))):
            if packed := to_link(replace(base, answers=answers, lost=base.lost + lost)):
                return packed
    return to_link(Work(None, None, lost=("data", "answers"))) or ""


def model_free(view: Settings) -> Settings:
    """Without the controls that make sense only for one model. Their keys start with "m."."""
    return {key: value for key, value in view.items() if not key.startswith("m.")}


def _document(work: Work) -> dict[str, Any]:
    document: dict[str, Any] = {"logit_lab": FORMAT}
    if (source := work.source) and work.model:
        document["data"] = {"kind": source.kind, "name": source.name}
        if source.kind != "example":
            if len(source.content) <= LINK_BYTES and (source.kind == "typed" or source.content.isascii()):
                document["data"]["text"] = source.content.decode(errors="surrogateescape")
            else:
                document["data"]["packed"] = _packed(source.content, level=1)
        document["read"] = _changed(source.options, ReadOptions())
        document["model"] = _changed(work.model, Model("")) | {"outcome": work.model.outcome}
    document |= {"page": work.page, "view": work.view, "answers": work.answers, "lost": work.lost}
    return {key: value for key, value in document.items() if value}


def _changed(record: object, default: object) -> dict[str, Any]:
    return {name: value for name, value in vars(record).items() if value != getattr(default, name)}


def _opened(text: bytes, what: str) -> Work:
    try:
        document = json.loads(text, parse_constant=int)  # NaN is not JSON, and int refuses it
        version = _as(int, document.pop("logit_lab"))
        if version > FORMAT:
            raise InputError(f"This {what} was made by a newer Logit Lab. Update the app. Nothing was changed.")
        _as(Literal[1], version)
        source = model = None
        if "data" in document:
            options = _record(ReadOptions, document.pop("read", {}))
            source = replace(_source(_as(dict[str, str], document.pop("data"))), options=options)
            model = _record(Model, document.pop("model"))
        return replace(_record(Work, {**document, "source": None, "model": None}), source=source, model=model)
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise _damaged(what) from None


def _source(data: dict[str, str]) -> Source:
    if data["kind"] == "example":
        return example_source(data["name"])
    content = (
        data["text"].encode(errors="surrogateescape")
        if "text" in data
        else _unpacked(data["packed"], limits.FILE_BYTES)
    )
    limits.check_file(len(content))
    return Source(_as(Literal["typed", "upload"], data["kind"]), data["name"].encode().decode(), content)


def _record(kind: type[T], fields: dict[str, Any]) -> T:
    hints = get_type_hints(kind)
    return kind(**{name: _as(hints[name], value) for name, value in fields.items()})


def _as(hint: Any, value: Any) -> Any:
    """A JSON value as the annotated type, or a TypeError."""
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Union, types.UnionType):
        for option in args:
            try:
                return _as(option, value)
            except TypeError:
                continue
    elif origin is dict and isinstance(value, dict):
        return {_as(str, key): _as(args[1], item) for key, item in value.items()}
    elif origin in (tuple, list) and isinstance(value, list):
        if origin is list or args[-1] is ... or len(args) == len(value):
            return origin(_as(args[0], item) for item in value)
    elif value in args if origin is Literal else type(value) is hint:
        return value.encode().decode() if isinstance(value, str) else value  # refuses half a character
    raise TypeError


def _damaged(what: str) -> InputError:
    return InputError(f"This {what} is damaged, cut short, or not from Logit Lab. Nothing was changed.")

"""An assignment, and the link that carries it. See docs/formats.md."""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Annotated
from urllib.parse import unquote

import msgspec
from msgspec import Meta, Struct

from logitcore.errors import InputError
from logitcore.homework.sample import Sample
from logitcore.homework.sample_kinds import SAMPLE_KINDS
from logitcore.practice.kinds import KINDS
from logitcore.practice.skills import skill_of
from logitcore.storage.packing import packed, unpacked
from logitcore.storage.work import LINK_CHARACTERS

FORMAT = 1
PARAMETER = "a"
TITLE_CHARACTERS, MOST_QUESTIONS, MOST_TRIES, LARGEST_POOL = 80, 20, 5, 500
UNPACKED_BYTES = 20_000

_IN_AN_ADDRESS = re.compile(rf"[?&]{PARAMETER}=([\w-]*)", re.ASCII)


class Newer(InputError):
    def __init__(self) -> None:
        super().__init__("This assignment was set in a newer Logit Lab. Update the app to open it.")


class _Version(Struct, frozen=True):
    logit_lab_assignment: Annotated[int, Meta(ge=1)]


class Terms(_Version, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """It names each question's kind, so that it stays the same when a skill gains another."""

    title: Annotated[str, Meta(min_length=1, max_length=TITLE_CHARACTERS)]
    kinds: Annotated[tuple[str, ...], Meta(min_length=1, max_length=MOST_QUESTIONS)]
    tries: Annotated[int, Meta(ge=1, le=MOST_TRIES)]  # at a typed answer
    pool: Annotated[int, Meta(ge=1, le=LARGEST_POOL)]  # how many versions each question has
    data: Sample | None = None


@dataclass(frozen=True)
class Assignment:
    terms: Terms
    link: str  # the value of the address's parameter
    digest: str  # of the document, so any change to it makes another assignment

    @property
    def id(self) -> str:
        """Short enough for the name of a stored key, and too long for two assignments to share."""
        return self.digest[:24]

    @property
    def code(self) -> str:
        """For people to compare."""
        return "-".join(self.digest[at : at + 4] for at in (0, 4, 8)).upper()

    @property
    def skills(self) -> list[str]:
        """The one that each question tests."""
        return [SAMPLE_KINDS[kind].skill if kind in SAMPLE_KINDS else str(skill_of(kind)) for kind in self.terms.kinds]


def from_terms(terms: Terms) -> Assignment:
    return from_link(packed(msgspec.json.encode(terms), level=9))


def from_link(link: str) -> Assignment:
    try:
        if len(link) > LINK_CHARACTERS or len(text := unpacked(link, UNPACKED_BYTES)) > UNPACKED_BYTES:
            raise InputError("This assignment's link holds more than a link may.")
        if msgspec.json.decode(text, type=_Version).logit_lab_assignment > FORMAT:
            raise Newer
        terms = msgspec.json.decode(text, type=Terms)
        if terms.data is None and SAMPLE_KINDS.keys() & terms.kinds:
            raise ValueError
    except InputError:
        raise
    except ValueError, RecursionError, msgspec.MsgspecError:
        raise InputError("This assignment's link is damaged or cut short. Copy the whole of it again.") from None
    if not all(kind in KINDS or kind in SAMPLE_KINDS for kind in terms.kinds):
        raise Newer
    return Assignment(terms, packed(text, level=9), sha256(text).hexdigest())


def from_address(pasted: str) -> Assignment:
    """A mail program may have broken it over lines, or wrapped it in an address of its own."""
    found = _IN_AN_ADDRESS.search(unquote("".join(pasted.split())))
    if found is None:
        raise InputError(f"That is not an assignment's link, which has “/assignment?{PARAMETER}=” in it.")
    return from_link(found[1])

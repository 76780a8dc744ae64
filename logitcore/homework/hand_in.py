"""The file that a student hands in. It holds answers and never marks. See docs/formats.md."""

import json
from collections.abc import Callable
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from logitcore.errors import InputError
from logitcore.homework.assignment import MOST_QUESTIONS, MOST_TRIES, Assignment, Newer, from_link
from logitcore.homework.names import checked_name, file_stem
from logitcore.practice.grammar import MOST_CHARACTERS

FORMAT = 1
MOST_BYTES = 500_000  # the longest answers that there can be, with every character escaped
MARKER = "logit_lab_hand_in"
NOT_A_HAND_IN = "It is not a hand-in."

_NEWER = "It was made by a newer Logit Lab. Update the app to mark it."
_Answer = Annotated[str, Meta(max_length=MOST_CHARACTERS)]
_Tries = Annotated[tuple[_Answer, ...], Meta(max_length=MOST_TRIES)]
type Answers = tuple[tuple[str, ...], ...]  # for each question, the tries in order


class HandIn(NamedTuple):
    assignment: Assignment
    name: str
    answers: Answers

    @property
    def file_name(self) -> str:
        return file_stem(self.assignment.terms.title, self.name) + ".json"


class _Version(Struct):
    logit_lab_hand_in: Annotated[int, Meta(ge=1)]


class _Document(_Version):
    name: str
    answers: Annotated[tuple[_Tries, ...], Meta(max_length=MOST_QUESTIONS)]
    assignment: str


def to_file(hand_in: HandIn) -> bytes:
    """In ASCII, so that an editor that saves it again in another encoding cannot change the name."""
    document = _Document(FORMAT, hand_in.name, hand_in.answers, hand_in.assignment.link)
    return json.dumps(msgspec.to_builtins(document), indent=1).encode()


def from_file(content: bytes, opened: Callable[[str], Assignment] = from_link) -> HandIn:
    """An InputError says why it cannot be marked. `opened` lets many files share one assignment."""
    try:
        parsed = json.loads(content)
    except ValueError, RecursionError:
        raise InputError(_unreadable(content)) from None
    if not isinstance(parsed, dict) or MARKER not in parsed:
        is_work = isinstance(parsed, dict) and "logit_lab" in parsed
        raise InputError("It is saved work, and not a hand-in. Ask for the other file." if is_work else NOT_A_HAND_IN)
    try:
        if msgspec.convert(parsed, _Version).logit_lab_hand_in > FORMAT:
            raise InputError(_NEWER)
        document = msgspec.convert(parsed, _Document)
        msgspec.json.encode(document)  # refuses half a character
    except UnicodeError, msgspec.MsgspecError:
        raise _damaged("a part is missing or is not as the app wrote it") from None
    try:
        name = checked_name(document.name)
    except InputError:
        raise _damaged("it has no usable name") from None
    try:
        assignment = opened(document.assignment)
    except Newer:
        raise InputError(_NEWER) from None
    except InputError:
        raise _damaged("the assignment that it names cannot be read") from None
    if len(document.answers) != len(assignment.terms.kinds):
        raise _damaged("its answers do not match its questions in number")
    return HandIn(assignment, name, document.answers)


def _unreadable(content: bytes) -> str:
    if MARKER.encode() in content.replace(b"\0", b""):
        return str(_damaged("it is cut short, or was changed in an editor"))
    return NOT_A_HAND_IN if content.strip() else "It is empty."


def _damaged(why: str) -> InputError:
    return InputError(f"It is damaged: {why}.")

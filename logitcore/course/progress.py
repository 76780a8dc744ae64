"""How far a reader has got, from their stored answers."""

from logitcore.course.chapter import CHAPTERS, Chapter, chapter
from logitcore.course.step import Step
from logitcore.storage import keys
from logitcore.storage.key import Holder


def is_answered(reader: Holder, step: Step) -> bool:
    """Whether its explanation is open, by a right answer or because the reader asked for it."""
    return keys.STEP_STANDING.at(step.place).get(reader) != "open"


def place_in(reader: Holder, read: Chapter) -> Step:
    return read.steps.get(keys.CHAPTER_STEP.at(read.name).get(reader)) or next(iter(read.steps.values()))


def answered_in(reader: Holder, read: Chapter) -> tuple[int, int]:
    """How many of its questions are answered, and how many there are."""
    asking = [step for step in read.steps.values() if step.ask]
    return sum(is_answered(reader, step) for step in asking), len(asking)


def last_place(reader: Holder) -> Step | None:
    name = keys.LAST_CHAPTER.get(reader)
    return place_in(reader, chapter(name)) if name in CHAPTERS else None

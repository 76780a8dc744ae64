"""What a student's tries at one question come to. The student's page and the marking both ask here."""

from collections.abc import Sequence
from typing import NamedTuple

from logitcore.practice.attempts import Standing
from logitcore.practice.marking import Marked, Numeric
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import Question


class Outcome(NamedTuple):
    standing: Standing
    counted: tuple[str, ...]  # the answers that count, in order
    slips: tuple[str | None, ...]  # for each wrong one, a key of MISTAKES if the app knows the slip
    tries_left: int

    @property
    def is_right(self) -> bool:
        return self.standing in ("right", "mended")


def reading(asked: Question, answer: str) -> Marked:
    """Another convention's label is read only beside its right value, so here it could test guesses without a try."""
    return asked.target.check_as_asked(answer) if asked.target else asked.check(answer)


def outcome(asked: Question, answers: Sequence[str], tries: int) -> Outcome:
    """A choice has one try, since more would find the right option by elimination."""
    allowed = 1 if asked.options else tries
    counted: list[str] = []
    slips: list[str | None] = []
    for answer in answers[:allowed]:
        marked = asked.check(answer)
        if marked.verdict == "correct":
            return Outcome("mended" if slips else "right", (*counted, answer), tuple(slips), 0)
        if marked.verdict == "incorrect":
            counted.append(answer)
            slips.append(marked.mistake)
    return Outcome("wrong" if slips else "open", tuple(counted), tuple(slips), allowed - len(counted))


def advice(asked: Question, slip: str) -> str:
    """The general rule that a slip breaks, unless that would be the answer.

    The marker's own messages are never shown, since they quote the key. The rule behind a wrong option is usually the
    right option, and where the key is zero the rule says so.
    """
    return MISTAKES[slip].truth if isinstance(asked.target, Numeric) and asked.target.key.any() else ""

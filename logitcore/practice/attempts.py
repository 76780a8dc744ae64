"""A student's attempts at one question: the answers handed in, oldest first. An empty one marks a fresh start."""

from collections.abc import Iterable, Sequence
from typing import Literal

from logitcore.practice.question import Question

Attempts = Sequence[str]
type Standing = Literal["open", "right", "mended", "wrong"]  # mended is right, but only after a miss or with help


def latest(attempts: Attempts) -> str:
    return attempts[-1] if attempts else ""


def standing(attempts: Attempts, asked: Question, *, helped: bool) -> Standing:
    verdict = asked.check(latest(attempts)).verdict if latest(attempts) else "unreadable"
    if verdict != "correct":  # an answer that an earlier release stored may be unreadable now
        return "wrong" if verdict == "incorrect" else "open"
    is_first_right = len(attempts) == 1 or asked.check(attempts[0]).verdict == "correct"
    return "right" if is_first_right and not helped else "mended"


def together(parts: Iterable[Standing]) -> Standing:
    """A question of several parts is open until every part is right or mended."""
    standings = set(parts)
    if standings & {"open", "wrong"}:
        return "open"
    return "mended" if "mended" in standings else "right"


def handed_in(attempts: Attempts, asked: Question, answer: str) -> list[str]:
    """Unreadable text is no attempt, and nor is the same answer again."""
    if answer == latest(attempts) or asked.check(answer).verdict == "unreadable":
        return list(attempts)
    return [*attempts, answer]


def restarted(attempts: Attempts) -> list[str]:
    return [*attempts, ""]


def restarts(attempts: Attempts) -> int:
    return attempts.count("")

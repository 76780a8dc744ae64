"""A student's attempts at one question: the answers handed in, oldest first. An empty one marks a fresh start."""

from collections.abc import Sequence
from typing import Literal

from logitcore.practice.question import Question

Attempts = Sequence[str]
Standing = Literal["open", "right", "wrong"]


def latest(attempts: Attempts) -> str:
    return attempts[-1] if attempts else ""


def standing(attempts: Attempts, asked: Question) -> Standing:
    if not latest(attempts):
        return "open"
    return "right" if asked.check(latest(attempts)).verdict == "correct" else "wrong"


def handed_in(attempts: Attempts, asked: Question, answer: str) -> list[str]:
    """Unreadable text is no attempt, and nor is the same answer again."""
    if answer == latest(attempts) or asked.check(answer).verdict == "unreadable":
        return list(attempts)
    return [*attempts, answer]


def restarted(attempts: Attempts) -> list[str]:
    return [*attempts, ""]


def restarts(attempts: Attempts) -> int:
    return attempts.count("")

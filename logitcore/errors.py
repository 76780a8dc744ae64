"""The error for bad input, and its one special case."""

from typing import Any


class InputError(ValueError):
    """Input that cannot be used. The text names the cause and what to do about it."""


class Undecided(InputError):
    """The table does not say what to fit, so the user must.

    `choices` has the label of each possible answer, and the arguments of `build_design` that it sets.
    """

    def __init__(self, question: str, choices: dict[str, dict[str, Any]]) -> None:
        super().__init__(question, choices)
        self.question, self.choices = question, choices

    def __str__(self) -> str:
        *others, last = (f"“{label}”" for label in self.choices)
        return f"{self.question.removesuffix('?')}: {', '.join(others)}{' or ' if others else ''}{last}?"

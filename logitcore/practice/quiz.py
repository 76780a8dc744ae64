"""A numbered quiz, and a summary of the mistakes made in it."""

from collections import Counter
from collections.abc import Iterable

from logitcore.practice.dice import Dice
from logitcore.practice.kinds import question

LAST_NUMBER = 999_999
MOST_REDRAWS = 50

# One from each group. The first four groups are the four big mistakes. Like the kinds, this must never change.
_GROUPS = (
    ("score-choice",),
    ("balance-claims",),
    ("residual-sum",),
    ("separation-claims", "has-an-estimate"),
    ("probability", "log-odds", "likelihood", "loglik"),
    ("model-claims", "linear-claims", "error-variance"),
    ("chain-rule-lines", "score-lines", "loglik-lines"),
    ("residuals", "score", "group-mle", "weights"),
    ("hessian", "hessian-choice", "hessian-claims", "standard-error"),
    ("newton-update", "newton-lines", "newton-claims"),
)
LENGTH = len(_GROUPS)


def quiz(number: int) -> list[tuple[str, int]]:
    """The kind and seed of each question."""
    dice = Dice("quiz", number)
    return [(dice.pick(group), dice.below(10**6)) for group in _GROUPS]


def variants(kind: str, seed: int, redraws: int) -> list[tuple[str, int]]:
    """A question, and then each one that "another like this" has put in its place."""
    return [(kind, seed + count * 10**6) for count in range(redraws + 1)]


def tally(answers: Iterable[tuple[str, int, str]]) -> Counter[str | None]:
    """How often each mistake was made, over (kind, seed, answer). None counts wrong answers with no known cause."""
    marks = (question(kind, seed).check(answer) for kind, seed, answer in answers)
    return Counter(marked.mistake for marked in marks if marked.verdict == "incorrect")

"""The settings that questions in words are about, and the parts that those questions are built from."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from logitcore.model.arrays import Array
from logitcore.notation import tex
from logitcore.practice.dice import Dice
from logitcore.practice.question import Option, Question, Redraw, compute, data_table


class Story(NamedTuple):
    one: str
    verb: str
    event: str  # as in "the odds of ..."
    past: str
    unit: str  # of x
    units: str
    setback: str  # the unit of an x that makes the event less likely
    setbacks: str

    @property
    def many(self) -> str:
        return f"{self.one}s"

    def amount(self, x: int) -> str:
        return f"{x} {self.unit if x == 1 else self.units}"

    def sloping(self, sign: int) -> Story:
        """With an x whose effect could well have that sign."""
        return self if sign > 0 else self._replace(unit=self.setback, units=self.setbacks)


STORIES = (
    Story("student", "pass", "passing", "passed", "hour of study", "hours of study", "missed class", "missed classes"),
    Story("seed", "sprout", "sprouting", "sprouted", "day of soaking", "days of soaking", "dry day", "dry days"),
    Story(
        "patient",
        "recover",
        "recovering",
        "recovered",
        "week of treatment",
        "weeks of treatment",
        "missed dose",
        "missed doses",
    ),
    Story("customer", "renew", "renewing", "renewed", "recent visit", "recent visits", "price rise", "price rises"),
    Story(
        "plant", "flower", "flowering", "flowered", "week of sun", "weeks of sun", "night of frost", "nights of frost"
    ),
)

# The odds of each three rise by a constant factor.
_CURVES = ("0.1 0.5 0.9", "0.2 0.5 0.8", "0.3 0.5 0.7", "0.4 0.5 0.6", "0.1 0.4 0.8", "0.2 0.6 0.9")


def between(dice: Dice, low: int, high: int, over: int = 1) -> Fraction:
    """A whole number from `low` to `high`, divided by `over`."""
    return Fraction(low + dice.below(high - low + 1), over)


def whole(dice: Dice, low: int, high: int) -> int:
    return int(between(dice, low, high))


def plain(value: Any) -> str:
    """A number that has a short decimal, written in full."""
    return f"{float(value) + 0.0:.10g}"


def signed(value: Any) -> str:
    """The same, as a later term of a sum."""
    return f"{'-' if value < 0 else '+'} {plain(abs(value))}"


def added(values: Any) -> str:
    first, *later = values
    return " ".join([plain(first), *map(signed, later)])


def listed(values: Any) -> str:
    return "(" + r",\; ".join(map(plain, values)) + ")"


def comes_to(value: float) -> str:
    """The end of a line of working, as in "= 0.25" or "≈ 0.3333"."""
    is_short = math.isclose(value, float(f"{value:.4g}"), rel_tol=1e-12)
    return f"= {plain(value)}" if is_short else rf"\approx {tex(value)}"


def about(value: Any, figures: int = 3) -> str:
    """Rounded, and never with an exponent."""
    rounded = f"{float(value):.{figures - 1}e}"
    return f"{float(rounded):.{max(0, figures - 1 - int(rounded.partition('e')[2]))}f}"


class Rows(NamedTuple):
    x: Array
    y: Array
    pi: Array  # exact
    words: str

    @property
    def X(self) -> Array:
        return np.column_stack([np.ones_like(self.x), self.x])


def three_rows(dice: Dice) -> Rows:
    """Their probabilities are short decimals that lie exactly on one logistic curve."""
    sign, gap = dice.pick([1, -1]), whole(dice, 1, 2)
    story = dice.pick(STORIES).sloping(sign)
    x = whole(dice, 0, 3) + gap * np.arange(3)
    pi = np.array([Fraction(own) for own in dice.pick(_CURVES).split()])[::sign]
    y = np.array(dice.shuffled([0, 1, dice.below(2)]))
    table = data_table(x=x.tolist(), y=y.tolist(), **{r"\pi": [plain(own) for own in pi]})
    words = (
        rf"For three {story.many}, $x$ counts {story.units} and $y = 1$ means {story.event}. At one value of "
        rf"$\beta$, the model $\eta = \beta_0 + \beta_1 x$ gives them these probabilities."
    )
    return Rows(x, y, pi, f"{words}\n\n{table}\n\n")


def one_group(dice: Dice) -> tuple[int, int, str]:
    """The number of rows, the number of events, and the sentences that give them."""
    story, n = dice.pick(STORIES), whole(dice, 5, 20)
    events = whole(dice, 2, n - 2)
    return n, events, rf"Of {n} {story.many}, {events} {story.past}. The model has only an intercept, $\beta$. "


def forgive_rounding(key: float, by_rounded_steps: float) -> None:
    """Keeps only numbers for which a student who rounds each step to three figures still gets the key."""
    if about(key) != about(by_rounded_steps):
        raise Redraw


def step(prompt: str, key: Any, slips: Mapping[str, Any], line: str, *quantities: str, rows: int = 1) -> Question:
    """A small question of its own. The prompt says what to do and why, so it also reads as a line of a solution."""
    return compute(prompt, key, slips, [line], *quantities, rows=rows)


def in_steps(prompt: str, *steps: Question) -> Question:
    """The question that the last step answers."""
    solution = tuple(paragraph for own in steps for paragraph in (own.prompt, *own.solution))
    return replace(steps[-1], prompt=prompt, solution=solution, steps=steps)


def wrong_reason(why: str) -> str:
    """The reply to an option that reaches the right conclusion by a false argument."""
    return f"The conclusion is right, but the reason is not. {why}"


def choose(prompt: str, right: str, because: str, wrong: Sequence[Option], dice: Dice) -> Question:
    """The right reading, among at most three of the misreadings."""
    options = dice.shuffled([Option(right), *dice.shuffled(wrong)[:3]])
    if len({option.text for option in options}) < len(options):
        raise Redraw
    return Question(prompt, (because, f"So the answer is: {right}"), tuple(options))

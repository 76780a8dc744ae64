"""A question in any of its three forms: compute, choose, or find the wrong line.

All text is plain ASCII with $inline$ and $$display$$ LaTeX, so that the page, HTML and LaTeX can each set it.
"""

import math
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

import numpy as np

from logitcore.lessons.point import Point
from logitcore.model.arrays import Array
from logitcore.notation import equals, tex, typeset
from logitcore.practice.dice import Dice
from logitcore.practice.marking import Formula, Marked, Numeric


class Redraw(Exception):
    """These numbers would hide a mistake."""


@dataclass(frozen=True)
class Option:
    text: str
    mistake: str | None = None  # None for the right one
    why: str = ""  # the refutation, with this question's numbers


@dataclass(frozen=True)
class Question:
    prompt: str
    solution: tuple[str, ...]  # paragraphs
    options: tuple[Option, ...] = ()
    target: Numeric | Formula | None = None  # for a typed answer
    key: str = ""  # LaTeX of the typed answer
    # A released question's slips keep their ids. This has a better name for any that was written for another setting.
    named_here: Mapping[str, str] = field(default_factory=dict)
    steps: tuple[Question, ...] = ()  # smaller questions that lead to the answer, the last of which gives it

    @property
    def gist(self) -> str:
        """A short name for the problem that it poses, whichever options it offers."""
        return f"{zlib.crc32(self.prompt.encode()):08x}"

    @property
    def right_option(self) -> int:
        return next(at for at, option in enumerate(self.options) if option.mistake is None)

    def check(self, answer: str) -> Marked:
        """`answer` is typed text, or an option's letter."""
        marked = self._mark(answer)
        return replace(marked, mistake=self.named_here.get(marked.mistake or "", marked.mistake))

    def _mark(self, answer: str) -> Marked:
        if self.target is not None:
            marked = self.target.check(answer)
            if isinstance(self.target, Formula) or not marked.mistake or marked.mistake not in self.target.slips:
                return marked
            why = f"With these numbers that slip gives about ${typeset(self.target.slips[marked.mistake])}$."
            return replace(marked, message=why)
        option = dict(zip(LETTERS, self.options, strict=False)).get(str(answer).strip().upper())
        if option is None:
            return Marked("unreadable", message=f"Choose an option, from A to {LETTERS[len(self.options) - 1]}.")
        return Marked("incorrect" if option.mistake else "correct", mistake=option.mistake, message=option.why)


LETTERS = "ABCDE"


def compute(
    prompt: str, key: Any, slips: Mapping[str, Any], lines: Sequence[str], *quantities: str, rows: int = 1
) -> Question:
    """`key` may hold exact numbers. `lines` are the solution's formulas, and `quantities` may label the key.

    A question on ℓ, on the loss or on their derivatives gives its number of `rows`, so that each can be told apart.
    """
    wrong = {name: np.array(value, dtype=float) for name, value in slips.items()}
    target = Numeric(np.array(key, dtype=float), wrong, quantities, rows)
    require_distinct([target.key, *target.slips.values()])
    return Question(prompt, tuple(f"$${line}$$" for line in lines), target=target, key=typeset(key))


def as_choice(question: Question, dice: Dice) -> Question:
    """The first three slips become the wrong options. All have as many decimals, so the key is not the neat one."""
    assert isinstance(question.target, Numeric)
    key, slips = question.target.key, list(question.target.slips.items())[:3]
    entries = np.abs([key, *dict(slips).values()])
    sign = "+" if np.min([key, *dict(slips).values()]) < 0 else ""
    places = 2 - math.floor(math.log10(entries[entries > 0].min() * 1.001))

    def written(values: Array) -> str:
        return f"${typeset(np.vectorize(lambda value: f'{value * (1 + 1e-12) + 0.0:{sign}.{places}f}')(values))}$"

    options = [Option(written(key))]
    options += [
        Option(written(wrong), name, f"That slip gives {written(wrong)}, not {written(key)}.") for name, wrong in slips
    ]
    return Question(question.prompt, question.solution, tuple(dice.shuffled(options)))


def require_distinct(values: Sequence[Array]) -> None:
    rows = [np.ravel(value).tolist() for value in np.broadcast_arrays(*values)]  # so few that NumPy is far slower
    if not all(math.isfinite(entry) for row in rows for entry in row):
        raise Redraw
    for one, other in combinations(rows, 2):
        if all(abs(a - b) <= 0.0013 + 0.0213 * abs(b) for a, b in zip(one, other, strict=True)):
            raise Redraw


def data_table(**columns: Sequence[Any]) -> str:
    lines = [" & ".join([name, *map(tex, values)]) for name, values in columns.items()]
    shape = "c|" + "r" * len(next(iter(columns.values())))
    return rf"$$\begin{{array}}{{{shape}}} " + r" \\ ".join(lines) + r" \end{array}$$"


def setting(point: Point) -> str:
    x, y = point.data.X[:, 1].astype(int).tolist(), point.data.y.astype(int).tolist()
    beta = ", ".join(rf"$\beta_{j} = {tex(value)}$" for j, value in enumerate(point.shown_beta))
    return (
        rf"The model is $\eta = \beta_0 + \beta_1 x$, with {beta}, and the data are" + f"\n\n{data_table(x=x, y=y)}\n\n"
    )


def stated(symbol: str, value: Any) -> str:
    """An equation for the value, with its decimal too if it is exact."""
    written, decimal = typeset(value), typeset(np.array(value, dtype=float))
    equation = f"{symbol} {equals(value)} {written}"
    return equation if decimal == written else rf"{equation} \approx {decimal}"

"""What goes into a bank for a course site: its questions, their variants, and what counts as each answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import ROUND_UP, Context, Decimal
from numbers import Integral
from typing import NamedTuple

import numpy as np

from logitcore.errors import InputError
from logitcore.interruption import checkpoint
from logitcore.practice.conventions import counterparts
from logitcore.practice.dice import Dice
from logitcore.practice.entries import FIGURES
from logitcore.practice.kinds import KINDS, question
from logitcore.practice.marking import Numeric
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import Question
from logitcore.practice.skills import SKILLS, Skill
from logitcore.practice.worksheets import MOST_VARIANTS

CHAPTERS = tuple(dict.fromkeys(skill.chapter for skill in SKILLS.values()))
MOST_REPEATS = 30  # after so many in a row, a kind is taken to have no more variants

ZERO = 1e-12  # anything smaller is the error of floating point
NEAR_ZERO = Decimal("0.0005")  # zero has no third figure, so it gets three decimals
_ROUNDED_UP = Context(prec=3, rounding=ROUND_UP)


@dataclass(frozen=True)
class Pool:
    """One question of a quiz. Each student draws one of its variants."""

    skill: Skill
    kind: str
    size: int
    seed: int

    @property
    def name(self) -> str:
        return f"{self.skill.name} ({self.kind})"

    def variants(self) -> Iterator[Question]:
        """No two are the same, so a kind that is drawn from few numbers gives fewer than `size`."""
        dice, repeats = Dice(f"bank {self.kind}", self.seed), 0
        seen: set[tuple[str, ...]] = set()
        while len(seen) < self.size and repeats < MOST_REPEATS:
            checkpoint()
            asked = question(self.kind, dice.below(10**6))
            problem = (asked.prompt, *sorted(option.text for option in asked.options))
            if problem in seen:
                repeats += 1
            else:
                repeats = 0
                seen.add(problem)
                yield asked


def make_pools(topics: Iterable[str] | None, variants: int, seed: int, every_kind: bool = False) -> list[Pool]:
    """In the order of the course."""
    chapters = _chapters(topics)
    if not _is_whole(variants) or not 1 <= variants <= MOST_VARIANTS:
        raise InputError(f"The number of variants must be a whole number from 1 to {MOST_VARIANTS}.")
    if not _is_whole(seed) or not 0 <= seed < 2**64:
        raise InputError("The seed must be a whole number that is not negative, and has at most 19 digits.")
    return [
        Pool(skill, kind, int(variants), int(seed))
        for skill in SKILLS.values()
        if skill.chapter in chapters
        for kind in (_all_kinds(skill) if every_kind else _two_kinds(skill, int(seed)))
    ]


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)


def _chapters(topics: Iterable[str] | None) -> list[str]:
    if topics is None:
        return list(CHAPTERS)
    chosen = list(topics) if isinstance(topics, Iterable) and not isinstance(topics, str) else [topics]
    if not chosen:
        raise InputError("Choose at least one topic.")
    for topic in chosen:
        if not isinstance(topic, str) or topic not in CHAPTERS:
            raise InputError(f"There is no topic {topic!r:.60}. The topics are {', '.join(CHAPTERS)}.")
    return chosen


def _all_kinds(skill: Skill) -> list[str]:
    return [kind for kind in (*skill.kinds, *skill.also) if kind in KINDS]


def _two_kinds(skill: Skill, seed: int) -> list[str]:
    """One to calculate and one to choose, as far as the skill has both. Each next seed takes the next of each."""
    chosen = [kind for kind in skill.kinds if question(kind, 0).options]
    typed = [kind for kind in skill.kinds if kind not in chosen]
    return [kinds[(seed - 1) % len(kinds)] for kinds in (typed, chosen) if kinds]


class Band(NamedTuple):
    """The numbers that count as one value. Both sites want an absolute tolerance."""

    value: Decimal
    tolerance: Decimal

    def meets(self, other: Band) -> bool:
        return abs(self.value - other.value) <= self.tolerance + other.tolerance


class Slip(NamedTuple):
    band: Band
    name: str
    truth: str  # plain text with $LaTeX$


class Blank(NamedTuple):
    """One entry of a numerical answer, and the slips that change it."""

    at: tuple[int, ...]
    key: Band
    slips: list[Slip]


def band(number: float, leeway: float = 0.0) -> Band:
    """As the app marks: half a unit of the third figure, or the question's leeway for rounding on the way."""
    if abs(number) < ZERO:
        return Band(Decimal(0), NEAR_ZERO)
    value = Decimal(f"{number:.6g}")
    unit = Decimal(1).scaleb(value.adjusted() - FIGURES + 1)
    allowed = max(unit / 2, abs(value) * Decimal(leeway))
    return Band(value, _ROUNDED_UP.plus(allowed + unit / 1000))  # the extra covers the value's own rounding


def blanks(asked: Question) -> list[Blank]:
    """Row by row. A slip that leaves an entry right, or too nearly right to tell, is left out for that entry."""
    target = asked.target
    assert isinstance(target, Numeric)
    named = [(wrong, MISTAKES[asked.named_here.get(name, name)]) for name, wrong in target.slips.items()]
    answers = [(wrong, mistake.name, mistake.truth) for wrong, mistake in named]
    for other in counterparts(target.quantities, target.rows):
        answers.append((np.asarray(float(other.factor) * target.key), "Another convention", other.conversion))
    found = []
    for at in np.ndindex(target.key.shape):
        key = band(float(target.key[at]), target.leeway)
        slips = (Slip(band(float(wrong[at]), target.leeway), name, truth) for wrong, name, truth in answers)
        found.append(Blank(at, key, [slip for slip in slips if not slip.band.meets(key)]))
    return found

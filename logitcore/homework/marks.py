"""Marking a pile for one assignment, from the answers alone, and what the class as a whole got wrong."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from logitcore import budget
from logitcore.data.table import quoted
from logitcore.homework.assignment import Assignment
from logitcore.homework.names import person
from logitcore.homework.pile import Paper, Pile, SetAside
from logitcore.homework.tries import Outcome, outcome
from logitcore.homework.variants import Variants
from logitcore.interruption import with_checkpoints
from logitcore.practice.attempts import Standing
from logitcore.practice.question import Question

PER_VERSION = 15_000  # bytes, while the marking lasts


class Script(NamedTuple):
    """One marked hand-in."""

    name: str
    path: str
    standings: tuple[Standing, ...]
    slips: frozenset[str]
    namesakes: int = 0  # other marked hand-ins under the same name

    @property
    def mark(self) -> int:
        return self.standings.count("right") + self.standings.count("mended")


class SkillResult(NamedTuple):
    skill: str
    right_first_time: int
    answered: int
    blank: int

    @property
    def share(self) -> float | None:
        return self.right_first_time / self.answered if self.answered else None


@dataclass(frozen=True, eq=False)
class Marks:
    assignment: Assignment
    scripts: list[Script]  # in order of name
    set_aside: list[SetAside]

    def skills(self) -> list[SkillResult]:
        """The weakest first."""
        tallies: dict[str, Counter[Standing]] = {}
        for position, skill in enumerate(self.assignment.skills):
            tallies.setdefault(skill, Counter()).update(script.standings[position] for script in self.scripts)
        found = [
            SkillResult(name, own["right"], own.total() - own["open"], own["open"]) for name, own in tallies.items()
        ]
        return sorted(found, key=lambda result: result.share or 0)

    def slips(self) -> list[tuple[str, int]]:
        """Each with the number of hand-ins that have it in any try, the commonest first."""
        return Counter(slip for script in self.scripts for slip in sorted(script.slips)).most_common()


def marked(pile: Pile, assignment: Assignment) -> Marks:
    set_aside, by_person = list(pile.set_aside), dict[str, list[Paper]]()
    for paper in pile.papers:
        if paper.hand_in.assignment.digest == assignment.digest:
            by_person.setdefault(person(paper.hand_in.name), []).append(paper)
        else:
            set_aside.append(SetAside(paper.path, _foreign(paper.hand_in.assignment, assignment)))
    scripts, marker, terms = [], _Marker(assignment), assignment.terms
    with budget.reserve(PER_VERSION * len(terms.kinds) * min(terms.pool, len(by_person))):
        for papers in by_person.values():
            kept: list[Paper] = []
            for paper in with_checkpoints(sorted(papers, key=_tries, reverse=True)):
                if fuller := next((own for own in kept if _includes(own, paper)), None):
                    set_aside.append(SetAside(paper.path, _repeated(paper, fuller)))
                else:
                    kept.append(paper)
            scripts += [marker.script(paper, len(kept) - 1) for paper in with_checkpoints(kept)]
    return Marks(
        assignment, sorted(scripts, key=lambda own: (own.name.casefold().replace(" ", ""), own.path)), sorted(set_aside)
    )


class _Marker:
    """Students who share a version of a question often type the same answer, which is then checked once."""

    def __init__(self, assignment: Assignment) -> None:
        self.variants, self.tries = Variants(assignment), assignment.terms.tries
        self.outcomes: dict[tuple[int, tuple[str, ...]], Outcome] = {}

    def script(self, paper: Paper, namesakes: int) -> Script:
        _, name, answers = paper.hand_in
        found = list(map(self._outcome, self.variants.of(name), answers, strict=True))
        slips = frozenset(slip for own in found for slip in own.slips if slip)
        return Script(name, paper.path, tuple(own.standing for own in found), slips, namesakes)

    def _outcome(self, asked: Question, answers: tuple[str, ...]) -> Outcome:
        key = id(asked), answers  # `variants` keeps every question alive
        if key not in self.outcomes:
            self.outcomes[key] = outcome(asked, answers, self.tries)
        return self.outcomes[key]


def _tries(paper: Paper) -> int:
    return sum(map(len, paper.hand_in.answers))


def _includes(one: Paper, other: Paper) -> bool:
    """Whether it has every try of the other, in order. Its mark is then at least the other's."""
    pairs = zip(one.hand_in.answers, other.hand_in.answers, strict=True)
    return all(tries[: len(earlier)] == earlier for tries, earlier in pairs)


def _repeated(paper: Paper, fuller: Paper) -> str:
    if paper.hand_in.answers == fuller.hand_in.answers:
        return f"It is a duplicate of “{fuller.path}”, which is marked."
    return f"It is an earlier version of “{fuller.path}”, which has all its answers and is marked."


def _foreign(other: Assignment, meant: Assignment) -> str:
    if other.terms.title == meant.terms.title:
        return f"It is for an assignment with the same title but other settings (code {other.code})."
    return f"It is for another assignment, {quoted(other.terms.title)} (code {other.code})."

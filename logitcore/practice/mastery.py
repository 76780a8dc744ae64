"""When a skill is secure, how much help it still needs, and what to revise next."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from logitcore.practice.dice import Dice
from logitcore.practice.kinds import kind_of, question, question_id
from logitcore.practice.skills import SKILLS, skill_of

IN_A_ROW = 2  # fresh questions, right first time and unaided, that make a skill secure
REST = 2  # questions on other skills that come before a skill's next one
MOST_DRAWS, DRAWS_OF_A_KIND = 100, 5
FIRST_SEED = 10**8  # above those of every quiz and sheet

# What can come of a question. If merged work holds several for one question, the earliest in this list stands.
type Outcome = Literal["missed", "helped", "studied", "guided", "unaided"]
OUTCOMES: tuple[Outcome, ...] = ("missed", "helped", "studied", "guided", "unaided")
type Support = Literal["example", "gaps", "none"]
SUPPORTS: tuple[Support, ...] = ("example", "gaps", "none")
type State = Literal["missed", "started", "new", "secure"]
WEAKEST_FIRST: tuple[State, ...] = ("missed", "started", "new", "secure")


class Result(NamedTuple):
    time: int
    name: str  # the question's id
    outcome: Outcome
    gist: str  # the same for two ids that pose one problem


@dataclass(frozen=True)
class Progress:
    """One skill's standing."""

    run: int = 0  # of fresh questions right first time and unaided, up to the latest
    support: Support = "example"  # what its next question should come with
    missed: str = ""  # the id of its latest miss, until a fresh question has been got right since
    results: tuple[Result, ...] = ()

    @property
    def state(self) -> State:
        if self.run >= IN_A_ROW:
            return "secure"
        if self.missed:
            return "missed"
        return "started" if any(own.outcome != "studied" for own in self.results) else "new"


def in_order(results: Iterable[Result]) -> list[Result]:
    """One result for each question, oldest first. A right answer to a problem that was met before is left out."""
    worst: dict[str, Result] = {}
    for result in sorted(results, key=lambda own: OUTCOMES.index(own.outcome)):
        worst.setdefault(result.name, result)
    history, met = [], set()
    for result in sorted(worst.values()):
        if result.outcome != "unaided" or result.gist not in met:
            history.append(result)
        met.add(result.gist)
    return history


def progress(history: Iterable[Result]) -> dict[str, Progress]:
    """Every skill's standing, in the order of the course."""
    results: dict[str, list[Result]] = {skill: [] for skill in SKILLS}
    for result in history:
        if skill := skill_of(result.name):
            results[skill].append(result)
    return {skill: _after(own) for skill, own in results.items()}


def _after(results: Sequence[Result]) -> Progress:
    run, level, missed = 0, 0, ""
    for result in results:
        if result.outcome == "unaided":
            run, level, missed = run + 1, 2, ""
        elif result.outcome == "guided":
            level = 2
        elif result.outcome == "studied":
            level = max(level, 1)
        else:
            run, level, missed = 0, max(level - 1, 0), result.name
    return Progress(run, SUPPORTS[level], missed, tuple(results))


def weakest(skills: Sequence[str], history: Sequence[Result], just_left: str = "") -> str:
    """Which of these skills to revise next. The latest ones wait, so that answers come from memory."""
    standings = progress(history)
    tested = [skill_of(result.name) for result in history if result.outcome not in ("studied", "guided")]
    resting = [just_left, *tested[-REST:]] if just_left else []

    def urgency(skill: str) -> tuple[bool, int, int]:
        own = standings[skill]
        return skill in resting, WEAKEST_FIRST.index(own.state), own.results[-1].time if own.results else 0

    return min(skills, key=urgency)


def kinds_in_turn(skill: str, standing: Progress, met: Sequence[str]) -> list[str]:
    """The kind of a miss comes first, then one that was just practised with help. Otherwise the kinds take turns."""
    last_met = {kind_of(name): at for at, name in enumerate(met)}
    practised = [kind_of(own.name) for own in standing.results[-1:] if own.outcome in ("studied", "guided")]

    def turn(kind: str) -> tuple[bool, bool, int]:
        return kind != kind_of(standing.missed), kind not in practised, last_met.get(kind, -1)

    return sorted(SKILLS[skill].kinds, key=turn)


def draw(kinds: Sequence[str], gists: Collection[str], dice: Dice) -> str:
    """The id of a question that is none of those met, of the first kind that readily has one."""
    for attempt in range(MOST_DRAWS):
        kind, seed = kinds[attempt // DRAWS_OF_A_KIND % len(kinds)], FIRST_SEED + dice.below(9 * FIRST_SEED)
        if question(kind, seed).gist not in gists:
            break
    return question_id(kind, seed)

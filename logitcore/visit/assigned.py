"""The assignments that a visitor has set or opened, and a student's work on one, kept among their answers.

Work is stored by assignment and by person, so opening another link or typing another name overwrites nothing.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from logitcore.errors import InputError
from logitcore.homework.assignment import Assignment, from_link
from logitcore.homework.hand_in import HandIn
from logitcore.homework.names import checked_name, person
from logitcore.homework.tries import Outcome, outcome, reading
from logitcore.homework.variants import Variants
from logitcore.practice.question import Question
from logitcore.storage import keys
from logitcore.storage.key import Holder, Key


def note_set(holder: Holder, assignment: Assignment) -> None:
    keys.SET_LINK.at(assignment.id).set(holder, assignment.link)


def set_here(holder: Holder) -> dict[str, Assignment]:
    """By id, the latest first."""
    return _assignments(holder, keys.SET_LINK)


def opened_here(holder: Holder) -> dict[str, Assignment]:
    return _assignments(holder, keys.OPENED_LINK)


def _assignments(holder: Holder, key: Key[str]) -> dict[str, Assignment]:
    found = {}
    for link in reversed(key.stored(holder).values()):
        with suppress(InputError):  # saved work may come from a newer release
            assignment = from_link(link)
            found[assignment.id] = assignment
    return found


def open_link(holder: Holder, link: str) -> None:
    """A link that cannot be opened changes nothing."""
    with suppress(InputError):
        assignment = from_link(link)
        keys.OPENED_LINK.at(assignment.id).set(holder, assignment.link)
        keys.LAST_OPENED.set(holder, assignment.id)


def last_link(holder: Holder) -> str:
    return keys.OPENED_LINK.at(keys.LAST_OPENED.get(holder)).get(holder)


@dataclass(frozen=True, eq=False)
class Doing:
    """One student's variant of one assignment."""

    assignment: Assignment
    name: str

    @cached_property
    def person(self) -> str:
        return person(self.name)

    @cached_property
    def questions(self) -> list[Question]:
        return Variants(self.assignment).of(self.name)

    @property
    def positions(self) -> range:
        return range(len(self.assignment.terms.kinds))

    def id(self, position: int) -> str:
        """It names no kind and no seed, so no other page can make a question of it."""
        return f"homework.{self.assignment.id}.{self.person}.{position}"

    def answered(self, holder: Holder) -> int:
        return sum(bool(keys.ATTEMPTS.at(self.id(at)).get(holder)) for at in self.positions)

    def outcome(self, holder: Holder, position: int) -> Outcome:
        given = keys.ATTEMPTS.at(self.id(position)).get(holder)
        return outcome(self.questions[position], given, self.assignment.terms.tries)

    def unchecked(self, holder: Holder) -> list[int]:
        """The questions whose box holds an answer that could still be checked."""
        drafts = {at: keys.DRAFT.at(self.id(at)).get(holder) for at in self.positions}
        outcomes = {at: self.outcome(holder, at) for at, draft in drafts.items() if draft.strip()}
        return [at for at, own in outcomes.items() if own.tries_left and drafts[at] not in own.counted]

    def try_answer(self, holder: Holder, position: int, answer: str) -> None:
        """Unreadable text is no try, and nor is an answer that was given before."""
        so_far, asked = self.outcome(holder, position), self.questions[position]
        if so_far.tries_left and answer not in so_far.counted and reading(asked, answer).verdict != "unreadable":
            keys.ATTEMPTS.at(self.id(position)).set(holder, (*so_far.counted, answer))

    def keep_out_of_practice(self, holder: Holder) -> None:
        """Small numbers can come up twice by chance. Fresh practice passes over the problems that have been met."""
        for position, asked in enumerate(self.questions):
            keys.MET.at(self.id(position)).set(holder, asked.gist)

    def hand_in(self, holder: Holder) -> HandIn:
        return HandIn(self.assignment, self.name, tuple(self.outcome(holder, at).counted for at in self.positions))


def names_used(holder: Holder, assignment: Assignment) -> list[Doing]:
    found = []
    for name in keys.STUDENT_NAME.at(assignment.id, "{}").stored(holder).values():
        with suppress(InputError):
            found.append(Doing(assignment, checked_name(name)))
    return found


def doing(holder: Holder, assignment: Assignment) -> Doing | None:
    """None until a name has been given."""
    wanted = keys.WORKING_AS.at(assignment.id).get(holder)
    return next((own for own in names_used(holder, assignment) if own.person == wanted), None)


def start(holder: Holder, assignment: Assignment, typed: str) -> None:
    started = Doing(assignment, checked_name(typed))
    started.keep_out_of_practice(holder)
    keys.STUDENT_NAME.at(assignment.id, started.person).set(holder, started.name)
    keys.WORKING_AS.at(assignment.id).set(holder, started.person)


def ask_for_name(holder: Holder, assignment: Assignment) -> None:
    keys.WORKING_AS.at(assignment.id).set(holder, "")

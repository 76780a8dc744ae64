"""The hand-ins that an instructor has dropped in. They are held in the visit alone, under a lease."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from logitcore import budget
from logitcore.errors import InputError
from logitcore.homework import hand_in
from logitcore.homework.assignment import Assignment, from_link
from logitcore.homework.hand_in import HandIn
from logitcore.homework.names import tidied
from logitcore.homework.sample import MOST_VALUES
from logitcore.homework.unpacking import MOST_ENTRIES, TooLarge, Unpacker

MOST_HAND_INS = 2_000
PATH_CHARACTERS = 200
# Memory: a file's record, with its marks and its row on the page; a stored byte; an assignment's row of data.
PER_FILE, PER_BYTE, PER_ROW = 3_000, 6, 200


class Paper(NamedTuple):
    path: str
    hand_in: HandIn


class SetAside(NamedTuple):
    path: str
    why: str


@dataclass(frozen=True, eq=False)
class Pile:
    papers: tuple[Paper, ...] = ()
    set_aside: tuple[SetAside, ...] = ()
    leases: tuple[budget.Lease, ...] = field(default=(), repr=False)

    @property
    def size(self) -> int:
        return len(self.papers) + len(self.set_aside)

    def with_files(self, files: Iterable[tuple[str, bytes]]) -> Pile:
        """An InputError, if they pass a limit, leaves this pile as it is."""
        papers, set_aside, unpacker, opened = list(self.papers), list(self.set_aside), Unpacker(), cache(from_link)
        held, lease = 0, budget.Lease(0)
        for found in (found for name, content in files for found in unpacker.files(name, content)):
            path, assignments = _shown(found.path), opened.cache_info().currsize
            try:
                if found.fault:
                    raise InputError(found.fault)
                papers.append(Paper(path, hand_in.from_file(found.content, opened)))
                held += PER_BYTE * len(found.content)
            except budget.NoRoom:
                raise
            except InputError as error:
                set_aside.append(SetAside(path, str(error)))
            held += PER_FILE + (opened.cache_info().currsize - assignments) * PER_ROW * MOST_VALUES
            if held > lease.size:
                lease = budget.reserve(2 * held, in_place_of=lease)
            if len(papers) > MOST_HAND_INS or len(set_aside) > MOST_ENTRIES:
                raise TooLarge(f"A pile can have at most {MOST_HAND_INS:,} hand-ins and {MOST_ENTRIES:,} other files.")
        lease.size = held
        return Pile(tuple(papers), tuple(set_aside), (*self.leases, lease))

    def assignments(self) -> list[tuple[Assignment, int]]:
        """Each that the hand-ins claim to answer, with how many do, the commonest first."""
        by_id = {paper.hand_in.assignment.id: paper.hand_in.assignment for paper in self.papers}
        counts = Counter(paper.hand_in.assignment.id for paper in self.papers)
        return [(by_id[name], count) for name, count in counts.most_common()]

    def meant(self, own: Collection[str]) -> Assignment | None:
        """None where the instructor must say. `own` has the ids of the assignments that they set.

        A student can set an easier assignment under the same title, so the files' word is never enough.
        """
        found = self.assignments()
        known = [(assignment, count) for assignment, count in found if assignment.id in own]
        return known[0][0] if len(known) == 1 and known[0][1] == found[0][1] else None


def _shown(path: str) -> str:
    """A course site puts the student's name at the start, and the file's own name is at the end."""
    path, half = tidied(path), PATH_CHARACTERS // 2
    return path if len(path) <= PATH_CHARACTERS else f"{path[:half]}…{path[-half:]}"

"""Following a derivation. Each expression is compared, by value, with the one before it.

The main chain runs from the start to the result. Beside it a student may work out a part, as in dl/dpi = …,
or give a part a letter, as in u = e^eta. Such a side calculation must be true in itself.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from logitcore.practice.ambiguity import TWO_READINGS, doubt_about, other_readings, with_eta_for_x
from logitcore.practice.deriving import Derivation
from logitcore.practice.deriving.curves import curve, same
from logitcore.practice.deriving.lines import Claim
from logitcore.practice.deriving.notation import (
    LETTERS,
    PI,
    formula,
    has_derivative,
    is_derivative,
    loose_scopes,
    rewritten,
    scopes,
)
from logitcore.practice.deriving.slips import slip_between
from logitcore.practice.expressions import latex
from logitcore.practice.grammar import MOST_DEPTH, Node, Unreadable, joined, names_in, walk
from logitcore.practice.mistakes import MISTAKES

MOST_NODES, MOST_SLIPS_NAMED = 400, 3

type State = Literal["right", "aside", "follows", "wrong", "unreadable", "unsure", "blank"]

# Parts that a side calculation may be about, besides those that have been written already.
_PARTS = "log(pi/(1-pi)) + log(1-pi) + log(pi) + log(1+e^eta) + log(1+e^-eta) + y eta + (y - pi) + l"
_CHAIN_RULE = ("dl/dpi * dpi/deta", "y d/deta(log(pi)) + (1-y) d/deta(log(1-pi))", "y - d/deta(log(1+e^eta))", "-pi'")


@dataclass(frozen=True)
class LineMark:
    state: State
    read_as: str = ""  # LaTeX
    mistake: str | None = None  # a key of MISTAKES
    message: str = ""
    position: int | None = None  # of the unreadable part of the line


@dataclass
class _Thread:
    """A chain of expressions that were said to be equal: the main one, or a side calculation."""

    subject: Node
    last: Node
    has_slipped: bool = False


@dataclass
class Working:
    """All that has been written so far."""

    derivation: Derivation
    aside: _Thread | None = None  # the side calculation that the last line was part of
    slipped_asides: list[_Thread] = field(default_factory=list)
    letters: dict[str, Node] = field(default_factory=dict)
    result: Node | None = None  # the end of the main chain, as it was typed
    slips: int = 0
    has_gap: bool = False  # the last line could not be read
    later: list[Claim] = field(default_factory=list)

    def __post_init__(self) -> None:
        start = formula(self.derivation.start)
        self.main = _Thread(start, start)
        self.parts = [curve(node) for tree in (start, formula(_PARTS)) for node in walk(tree)]

    def marks(self, read: Sequence[list[Claim] | LineMark]) -> Iterator[LineMark]:
        """Each line comes as its claims, or as its mark if it has none."""
        for at, claims in enumerate(read):
            self.later = [claim for own in read[at + 1 :] if isinstance(own, list) for claim in own]
            mark = claims if isinstance(claims, LineMark) else self._mark_line(claims)
            if mark.state != "blank":
                self.has_gap = mark.state == "unreadable"
            yield mark

    def still_to_go(self) -> str:
        if self.result is None and not (self.aside or self.letters):
            return "Write your first step."
        to_go = self.derivation.still_to_go(self.result or self.main.subject)
        if to_go and (self.aside or self.result is None):
            return "Your last line is a side calculation. Now use it to write something that equals the start."
        return to_go

    def _mark_line(self, claims: list[Claim]) -> LineMark:
        """A reason may define the letters of the claim before it, so reasons go first."""
        marks = {}
        for at in sorted(range(len(claims)), key=lambda at: not claims[at].is_reason):
            self.later += claims[:at] + claims[at + 1 :]
            try:
                marks[at] = self._mark_claim(claims[at])
            except Unreadable as error:
                read_as = " = ".join(latex(scopes(side)[0]) for side in claims[at].sides)
                return LineMark("unreadable", read_as, message=str(error), position=error.at)
        order: list[State] = ["wrong", "unsure", "follows", "right", "aside"]
        worst = min(marks.values(), key=lambda mark: order.index(mark.state))
        read_as = r",\quad ".join(marks[at].read_as for at in sorted(marks))
        return LineMark(worst.state, read_as, worst.mistake, worst.message)

    def _mark_claim(self, claim: Claim) -> LineMark:
        thread, opening, sides = self._placed(claim)
        shown, faults = [latex(side) for side in opening], []
        for at, side in enumerate(sides):
            readings = scopes(side)
            reading = self._reading_equal_to(thread.last, side)
            if reading is None and self._uses_a_slipped_aside(thread, side):
                thread.has_slipped = True
            elif reading is None and opening and same(self._meaning(readings[0]), thread.subject):
                thread.has_slipped = False  # a fresh start, which is true as it stands
            elif reading is None:
                faults.append(self._fault(thread, readings[0], side, is_first=at == 0))
                thread.has_slipped = True
            reading = reading or readings[0]
            thread.last = self._meaning(reading)
            self.parts += map(curve, walk(thread.last))
            shown.append(latex(reading))
            if thread is self.main and not (at and _is_name(reading)):
                self.result = reading
        self.aside = None if thread is self.main else thread
        if faults and self.aside:
            self.slipped_asides.append(thread)
        state: State = "follows" if thread.has_slipped else "aside" if self.aside else "right"
        mark = faults[0] if faults else LineMark(state)
        return LineMark(mark.state, " = ".join(shown), mark.mistake, mark.message)

    def _placed(self, claim: Claim) -> tuple[_Thread, list[Node], list[Node]]:
        """The chain that a claim belongs to, the side that only says what it is about, and the sides to be checked."""
        first, *rest = claim.sides
        if first.text == "L" and not self._reading_equal_to(first, rest[0]):
            first = first._replace(text="l")
        if rest and first.text == "y" and not names_in(rest[0]):
            raise Unreadable("Keep y as a symbol, so that each line covers both outcomes.", first.at)
        if rest and not claim.carries_on:
            if _is_name(first) and names_in(first) & set(LETTERS) - self.letters.keys():
                return self._lettered(first, rest)
            if first.op == "name" and first.text in self.letters and not self._reading_equal_to(first, rest[0]):
                return self._lettered(first, rest)
            if _is_name(first) and same(self._meaning(first), self.main.subject):
                return self.main, [first], rest
        if self._reading_equal_to(self.main.last, first):
            return self.main, [], claim.sides
        if self.aside and self._reading_equal_to(self.aside.last, first):
            return self.aside, [], claim.sides
        subject = scopes(first)[0]
        if rest and not claim.carries_on:
            subject = self._reading_equal_to(scopes(rest[0])[0], first) or subject
            meaning = self._meaning(subject)
            if is_derivative(subject) and same(meaning, self.main.subject):
                return self.main, [subject], rest
            if claim.is_reason or self._is_part(meaning) or subject.op == "name" or is_derivative(subject):
                self._ask_if_unclear(self.main.last, subject, first)
                return _Thread(meaning, meaning), [subject], rest
        meaning, start = self._meaning(subject), self.main.subject
        is_opening = self.result is None and self.later and not claim.carries_on
        if is_opening and is_derivative(start) and same(meaning, start.args[-1]):  # what is to be differentiated
            return _Thread(meaning, meaning), [subject], rest
        return (self.aside if self.aside and claim.carries_on else self.main), [], claim.sides

    def _lettered(self, first: Node, rest: list[Node]) -> tuple[_Thread, list[Node], list[Node]]:
        """A new letter defines a part, if it is one or is used later. Otherwise it labels the answer, as in f' = …."""
        if first.op == "name":
            meaning = self._meaning(scopes(rest[0])[0])
            self.letters[first.text] = meaning
            uses = (side for claim in self.later for side in claim.sides if side.op != "name")
            is_used = any(first.text in names_in(side) for side in uses)
            if (is_used or self._is_part(meaning)) and not same(meaning, self.main.last):
                return _Thread(meaning, meaning), [first], rest
        return self.main, [first], rest

    def _is_part(self, meaning: Node) -> bool:
        """Whether it has been seen inside something, and is not a well-known wrong answer to the whole."""
        is_seen = any(curve(meaning).equals(part) for part in self.parts)
        return is_seen and not any(same(meaning, formula(wrong)) for _, wrong in self.derivation.wrong_results)

    def _meaning(self, tree: Node) -> Node:
        """With the student's letters written out."""

        def written_out(node: Node) -> Node:
            if node.op == "name" and node.text in LETTERS:
                if node.text not in self.letters:
                    advice = (
                        f"Say first what {node.text} stands for, as in {node.text} = e^eta, or put # before a remark."
                    )
                    raise Unreadable(f"“{node.text}” is not known here. {advice}", node.at)
                return self.letters[node.text]
            if not node.args:
                return node
            args = tuple(map(written_out, node.args))
            return node._replace(args=args, depth=1 + max(arg.depth for arg in args))

        meaning = written_out(tree)
        if meaning.depth > MOST_DEPTH or next(islice(walk(meaning), MOST_NODES, None), None):
            raise Unreadable("With its letters written out, that is too long. Write it more simply.", tree.at)
        return meaning

    def _reading_equal_to(self, other: Node, side: Node) -> Node | None:
        return next((one for one in scopes(side) if same(self._meaning(one), self._meaning(other))), None)

    def _uses_a_slipped_aside(self, thread: _Thread, side: Node) -> bool:
        """Whether it is the line before, with the wrong result of a side calculation put in."""
        if not self.slipped_asides:
            return False

        def believed(node: Node) -> Node | None:
            return next((aside.last for aside in self.slipped_asides if same(node, aside.subject)), None)

        forms = [thread.last, *(form for form in map(formula, _CHAIN_RULE) if same(form, thread.last))]
        return any(self._reading_equal_to(rewritten(form, believed), side) for form in forms)

    def _ask_if_unclear(self, before: Node, reading: Node, side: Node) -> None:
        """A line is not called wrong if it would be right with other brackets."""
        if any(same(self._meaning(other), before) for other in (*loose_scopes(side), *other_readings(reading))):
            raise Unreadable(TWO_READINGS)
        if "x" in names_in(reading) and same(self._meaning(with_eta_for_x(reading)), before):
            raise Unreadable("Here x is a predictor. Type eta for the linear predictor.")

    def _fault(self, thread: _Thread, reading: Node, side: Node, is_first: bool) -> LineMark:
        before, after = thread.last, self._meaning(reading)
        self._ask_if_unclear(before, reading, side)
        if same(rewritten(before, _prime_in_pi), rewritten(after, _prime_in_pi)):
            raise Unreadable("A prime is read as a derivative in η. For one in π, write d/dpi(…).")
        if reading.text == "0" and not is_first and not has_derivative(before):
            raise Unreadable("That is an equation to solve. Give the formula without “= 0”.", reading.at)
        if self.has_gap and is_first:
            return LineMark("unsure", message="The line before it could not be read.")
        self.slips += 1
        mistake = slip_between(before, after, self.derivation) if self.slips <= MOST_SLIPS_NAMED else None
        if mistake:
            return LineMark("wrong", mistake=mistake, message=f"{MISTAKES[mistake].name}.")
        if doubt := doubt_about(reading):
            raise Unreadable(doubt)
        if not curve(after).is_defined:
            return LineMark("wrong", message="It has no value for some η or y. Look at its logs and denominators.")
        if "x" in names_in(after) - names_in(before) and "beta1" not in names_in(after):
            return LineMark("wrong", message="There is no x here. It comes in only when you differentiate in β.")
        if thread is not self.main or not is_first:
            return LineMark("wrong", message="It is not equal to what stands before it. Try a smaller step.")
        previous = "the line before it" if self.result else "the start"
        return LineMark("wrong", message=f"It is not equal to {previous}. Try a smaller step.")


def _is_name(node: Node) -> bool:
    """Whether it only names a quantity, as U and dl/deta do."""
    return _is_name(node.args[-1]) if is_derivative(node) else node.op == "name"


def _prime_in_pi(node: Node) -> Node | None:
    is_unclear = node.op == "prime" and not _is_name(node) and "pi" in names_in(node)
    return joined("derivative", PI, node.args[0]) if is_unclear else None

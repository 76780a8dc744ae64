"""One step of a chapter: some text, a figure, something to do, and the explanation that follows it."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np

from logitcore.course import quantities
from logitcore.course.blocks import AskBlock, Control, FigureBlock, OptionBlock, Wrong
from logitcore.course.expressions import Names, value_of
from logitcore.course.piece import Piece
from logitcore.course.scene import Scene
from logitcore.notation import is_exact, typeset
from logitcore.practice.conventions import is_of_the_loss, with_conversion
from logitcore.practice.marking import Formula, Numeric
from logitcore.practice.mistakes import MISTAKES
from logitcore.practice.question import LETTERS
from logitcore.study import Study

type Setting = tuple[Any, ...]  # a value for each of a step's controls

NEAR = 0.01  # as a share of the answer
NEARLY = "That is within 1% of the answer. Keep every digit in your calculator until the end, and then round."


class Reply(NamedTuple):
    verdict: Literal["correct", "incorrect", "unreadable"]
    text: str = ""
    mistake: str | None = None
    read_as: str = ""
    position: int | None = None


@dataclass(frozen=True, eq=False)
class Step:
    chapter: str
    id: str
    title: str
    text: str
    explanation: str
    names: Names
    figure: FigureBlock | None = None
    ask: AskBlock | None = None
    skills: tuple[str, ...] = ()  # one fresh question is set on each

    @property
    def place(self) -> str:
        """What the reader's answers to it are stored under."""
        return f"course.{self.chapter}.{self.id}"

    @property
    def controls(self) -> tuple[Control, ...]:
        return self.figure.controls if self.figure else ()

    @property
    def solved(self) -> Setting:
        return tuple(own.start if own.solved is None else own.solved for own in self.controls)

    def value_of(self, expression: str, setting: Setting = ()) -> Any:
        controls = {control.name: value for control, value in zip(self.controls, setting, strict=False)}
        return value_of(expression, self.names | controls)

    def pieces(self, setting: Setting, is_answered: bool) -> list[Piece]:
        return _pieces(self, setting, is_answered and bool(self.figure and self.figure.then))

    def own_pieces(self, study: Study) -> list[Piece]:
        assert self.figure is not None
        return [value_of(expression, {"yours": Scene.fitted(study)}) for expression in self.figure.show]

    # Its question.

    @cached_property
    def target(self) -> Numeric | Formula | None:
        """Each slip is named by its position in `wrong`."""
        ask = self.ask
        if ask and ask.formula:
            formulas = tuple((str(at), own.gives) for at, own in enumerate(ask.wrong))
            return Formula(ask.formula, formulas, quantities=quantities.of_formula(ask.formula))
        if ask and ask.answer:
            key, *slips = (
                np.array(self.value_of(own), dtype=float) for own in (ask.answer, *(w.gives for w in ask.wrong))
            )
            named = {str(at): slip for at, slip in enumerate(slips)}
            return Numeric(key, named, *quantities.of_number(ask.answer, self.names), ask.leeway)
        return None

    @cached_property
    def key(self) -> str:
        """The right answer as Markdown, or nothing where the figure or the explanation is the answer."""
        assert self.ask is not None
        if self.ask.answer:
            value = self.value_of(self.ask.answer)
            return f"${typeset(value)}$" if is_exact(value) else f"about ${typeset(value, 3)}$"
        if self.ask.formula:
            return f"${self.check(self.ask.formula).read_as}$"
        return next((option.text for option in self.ask.options if not option.reply), "")

    def check(self, answer: str) -> Reply:
        """`answer` is typed text, an option's letter or, for a task, what `written` makes of a setting."""
        ask = self.ask
        assert ask is not None
        if self.target:
            return self._check_typed(self.target, ask, answer)
        if ask.reach:
            return self._check_task(ask, answer)
        if (option := dict(zip(LETTERS, ask.options, strict=False)).get(answer)) is None:
            return Reply("unreadable", "Choose one of the options first.")
        return _reply_to(option) if option.reply else Reply("correct")

    def _check_typed(self, target: Numeric | Formula, ask: AskBlock, answer: str) -> Reply:
        marked = target.check(answer)
        marked = replace(marked, read_as=marked.read_as.replace(r"\pi", ask.letter))
        if marked.verdict != "incorrect":
            return Reply(marked.verdict, marked.message, None, marked.read_as, marked.position)
        if marked.mistake in MISTAKES:
            return Reply(
                "incorrect", marked.conversion or MISTAKES[marked.mistake].truth, marked.mistake, marked.read_as
            )
        if not marked.mistake and _is_near(target, answer):
            return Reply("incorrect", NEARLY, read_as=marked.read_as)
        reply = _reply_to(ask.wrong[int(marked.mistake)]) if marked.mistake else Reply("incorrect", ask.otherwise)
        if not is_of_the_loss(target.quantities):  # a step on the loss has replies of its own about the conventions
            reply = reply._replace(text=with_conversion(reply.text, reply.mistake, marked.conversion))
        return reply._replace(read_as=marked.read_as)

    def _check_task(self, ask: AskBlock, answer: str) -> Reply:
        try:
            setting = tuple(usable(own, float(text)) for own, text in zip(self.controls, answer.split(), strict=True))
        except ValueError:
            return Reply("unreadable")
        if self.value_of(ask.reach, setting):
            return Reply("correct")
        slip = next((own for own in ask.wrong if self.value_of(own.when, setting)), None)
        return _reply_to(slip) if slip else Reply("incorrect", ask.otherwise)


def written(setting: Setting) -> str:
    return " ".join(f"{value:g}" for value in setting)


def usable(control: Control, value: float) -> bool | int | float:
    """In the control's own type, and without the rounding error that a browser's slider adds."""
    if not control.low <= value <= control.high:
        raise ValueError
    if control.step is None:
        return bool(value)
    return round(value) if isinstance(control.step, int) else round(float(value), 9)


def _is_near(target: Numeric | Formula, answer: str) -> bool:
    return isinstance(target, Numeric) and replace(target, leeway=NEAR).check(answer).verdict == "correct"


def _reply_to(slip: Wrong | OptionBlock) -> Reply:
    return Reply("incorrect", slip.reply, slip.mistake)


@lru_cache(maxsize=256)
def _pieces(step: Step, setting: Setting, is_answered: bool) -> list[Piece]:
    """Shared by all visitors, which is safe because these are of the examples."""
    expressions = () if step.figure is None else step.figure.then if is_answered else step.figure.show
    return [step.value_of(expression, setting) for expression in expressions]

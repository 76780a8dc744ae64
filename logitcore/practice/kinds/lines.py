"""Questions that show a piece of working, and ask for the first wrong line."""

import numpy as np

from logitcore.model.rows import logistic
from logitcore.notation import equals, tex, typeset
from logitcore.practice.dice import Dice
from logitcore.practice.expressions import latex, value
from logitcore.practice.grammar import parse
from logitcore.practice.kinds.slips import OFFERED
from logitcore.practice.question import LETTERS, Option, Question, require_distinct, setting
from logitcore.practice.solutions import worked
from logitcore.practice.steps import STEPS, answers, shown_answer, work

_ASK = "Each line follows on from those above it. Which is the first wrong one?"

# The chain rule for one row: the true lines, then for each line a mistake and the lines from there on.
_SIDES = [r"\ell", r"\partial\ell/\partial\pi", r"\partial\pi/\partial\eta", r"\partial\ell/\partial\eta"]
TRUE_CHAIN = ["y log pi + (1-y) log(1-pi)", "y/pi - (1-y)/(1-pi)", "pi(1-pi)", "y - pi"]
_FAULTS = [
    ("complement", ["(1-y) log pi + y log(1-pi)", "(1-y)/pi - y/(1-pi)", "pi(1-pi)", "1 - y - pi"]),
    ("inner-derivative", ["y/pi + (1-y)/(1-pi)", "pi(1-pi)", "y + pi - 2y pi"]),
    ("half-a-weight", ["pi", "(y - pi)/(1-pi)"]),
    ("variance-factor", ["(y - pi) pi (1-pi)"]),
]


def numeric_lines(names: tuple[str, ...], faulty: int, dice: Dice) -> Question:
    point, step = dice.point(), names[faulty]
    mistake = dice.pick(OFFERED[step])
    values = work(point, (step, mistake))
    require_distinct([values[step], answers(point)[step]])
    require_distinct([np.concatenate([np.ravel(values[name]) for name in names])])
    lines = [rf"{STEPS[name].title}: ${STEPS[name].symbol} \approx {typeset(values[name])}$" for name in names]
    truths = {name: shown_answer(point, name) for name in names}
    right = [f"${STEPS[name].symbol} {equals(truth)} {typeset(truth)}$" for name, truth in truths.items()]
    is_right = [np.allclose(values[name], np.array(truths[name], dtype=float)) for name in names]
    return _find_the_line(setting(point), lines, right, is_right, mistake, f"$${worked(point, step)}$$")


def chain_rule_lines(faulty: int, dice: Dice) -> Question:
    mistake, rest = _FAULTS[faulty]
    formulas, odds = TRUE_CHAIN[:faulty] + rest, dice.odds()
    point = {"pi": logistic(np.log(float(odds))), "y": np.array(0.0)}
    true, false = (value(parse(chain[faulty]), point) for chain in (TRUE_CHAIN, formulas))
    require_distinct([true, false])
    lines = [f"${side} = {latex(parse(formula))}$" for side, formula in zip(_SIDES, formulas, strict=True)]
    right = [
        rf"${side} \approx {tex(float(value(parse(formula), point)))}$"
        for side, formula in zip(_SIDES, TRUE_CHAIN, strict=True)
    ]
    opening = (
        rf"Here is one row's score by the chain rule. You can test it at $y = 0$, $\pi = {tex(odds / (1 + odds))}$. "
    )
    mended = f"$${_SIDES[faulty]} = {latex(parse(TRUE_CHAIN[faulty]))}$$"
    is_right = [own == true for own, true in zip(formulas, TRUE_CHAIN, strict=True)]
    return _find_the_line(opening, lines, right, is_right, mistake, mended)


def _find_the_line(
    opening: str, lines: list[str], right: list[str], is_right: list[bool], mistake: str, mended: str
) -> Question:
    """Choosing another line means that the planted mistake went unseen, so that is the one named."""
    options, faulty = [], is_right.index(False)
    for at, line in enumerate(lines):
        why = f"That line is right: {right[at]}." if is_right[at] else "That line only carries on from an earlier slip."
        why += f" Line {LETTERS[faulty]} should give {right[faulty]}."
        options.append(Option(line) if at == faulty else Option(line, mistake, why))
    return Question(
        opening + _ASK, (f"Line {LETTERS[faulty]} is the first wrong one. It should read", mended), tuple(options)
    )

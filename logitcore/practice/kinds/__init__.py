"""Every kind of question. A kind and a seed name one question for ever: add kinds, but never alter one."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from logitcore.practice.dice import Dice
from logitcore.practice.kinds import calculations, lines, statements
from logitcore.practice.kinds.calculations import one_step
from logitcore.practice.question import Question, Redraw, as_choice

Maker = Callable[[Dice], Question]


class Kind(NamedTuple):
    topic: str  # a lesson's address
    makers: tuple[Maker, ...]  # one is picked before any numbers are drawn, so redrawing cannot favour it


def _choice(maker: Maker) -> Maker:
    return lambda dice: as_choice(maker(dice), dice)


def _lines(*names: str) -> tuple[Maker, ...]:
    return tuple(partial(lines.numeric_lines, names, faulty) for faulty in range(len(names)))


KINDS = {
    "probability": Kind("likelihood", (partial(one_step, "pi"),)),
    "log-odds": Kind("likelihood", (calculations.log_odds,)),
    "likelihood": Kind("likelihood", (_choice(calculations.likelihood),)),
    "loglik": Kind("likelihood", (partial(one_step, "loglik"),)),
    "loglik-lines": Kind("likelihood", _lines("eta", "pi", "loglik")),
    "model-claims": Kind("likelihood", (statements.model,)),
    "residuals": Kind("score", (partial(one_step, "residual"),)),
    "score": Kind("score", (partial(one_step, "score"),)),
    "score-choice": Kind("score", (_choice(partial(one_step, "score")),)),
    "score-lines": Kind("score", _lines("eta", "pi", "residual", "score")),
    "chain-rule-lines": Kind("score", tuple(partial(lines.chain_rule_lines, faulty) for faulty in range(4))),
    "balance-claims": Kind("score", (statements.at_the_maximum,)),
    "residual-sum": Kind("score", (calculations.residual_sum,)),
    "group-mle": Kind("score", (calculations.group_mle,)),
    "weights": Kind("hessian", (partial(one_step, "weight"),)),
    "hessian": Kind("hessian", (partial(one_step, "hessian"),)),
    "hessian-choice": Kind("hessian", (_choice(partial(one_step, "hessian")),)),
    "hessian-claims": Kind("hessian", (statements.curvature,)),
    "standard-error": Kind("hessian", (calculations.standard_error,)),
    "newton-update": Kind("convergence", (calculations.newton_update,)),
    "newton-lines": Kind("convergence", _lines("pi", "score", "hessian", "update")),
    "newton-claims": Kind("convergence", (statements.newton,)),
    "separation-claims": Kind("existence", (statements.separated,)),
    "has-an-estimate": Kind("existence", (statements.has_an_estimate,)),
    "error-variance": Kind("linear_model", (calculations.error_variance,)),
    "linear-claims": Kind("linear_model", (statements.linear,)),
}


def question_id(kind: str, seed: int) -> str:
    """What attempts at it are stored under."""
    return f"{kind}.{seed}"


@lru_cache(maxsize=2500)
def question(kind: str, seed: int) -> Question:
    dice = Dice(kind, seed)
    maker = dice.pick(KINDS[kind].makers)
    while True:
        try:
            return maker(dice)
        except Redraw:
            continue

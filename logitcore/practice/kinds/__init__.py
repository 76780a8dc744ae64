"""Every kind of question. A kind and a seed name one question for ever: add kinds, but never alter one."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from logitcore.practice.dice import Dice
from logitcore.practice.kinds import calculations, lines, odds, statements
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
    "to-log-odds": Kind("odds", (odds.to_log_odds,)),
    "from-odds": Kind("odds", (odds.from_odds,)),
    "odds-words": Kind("odds", (odds.odds_in_words,)),
    "predict": Kind("odds", (odds.predict,)),
    "intercept-words": Kind("odds", (odds.intercept_in_words,)),
    "odds-ratio": Kind("odds", (odds.odds_ratio,)),
    "slope-words": Kind("odds", (odds.slope_in_words,)),
    "reference-words": Kind("odds", (odds.reference_in_words,)),
    "level-ratio": Kind("odds", (odds.level_ratio,)),
}


def question_id(kind: str, seed: int) -> str:
    """What attempts at it are stored under."""
    return f"{kind}.{seed}"


def kind_of(name: str) -> str:
    """Of a question's id. A part of a review question is a kind of its own."""
    return name.partition(".")[0]


def named_question(name: str) -> Question | None:
    """None if that is not the id of a generated question."""
    kind, _, seed = name.partition(".")
    return question(kind, int(seed)) if kind in KINDS and re.fullmatch("[0-9]{1,10}", seed) else None


@lru_cache(maxsize=2500)
def question(kind: str, seed: int) -> Question:
    dice = Dice(kind, seed)
    maker = dice.pick(KINDS[kind].makers)
    while True:
        try:
            return maker(dice)
        except Redraw:
            continue

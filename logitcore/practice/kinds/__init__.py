"""Every kind of question. A kind and a seed name one question for ever: add kinds, but never alter one."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from logitcore.practice.dice import Dice
from logitcore.practice.kinds import (
    calculations,
    classifying,
    climbing,
    curvature,
    descent,
    doses,
    fitting,
    goodness,
    intervals,
    lines,
    marginal,
    odds,
    penalty,
    probit,
    statements,
    straight,
    testing,
)
from logitcore.practice.kinds.calculations import one_step
from logitcore.practice.question import Question, Redraw, as_choice

type Maker = Callable[[Dice], Question]


class Kind(NamedTuple):
    topic: str  # a lesson's address
    makers: tuple[Maker, ...]  # one is picked before any numbers are drawn, so redrawing cannot favour it


def _choice(maker: Maker) -> Maker:
    return lambda dice: as_choice(maker(dice), dice)


def _lines(*names: str) -> tuple[Maker, ...]:
    return tuple(partial(lines.numeric_lines, names, faulty) for faulty in range(len(names)))


def _each[T](maker: Callable[[T, Dice], Question], *cases: T) -> tuple[Maker, ...]:
    return tuple(partial(maker, case) for case in cases)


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
    "line-error": Kind("linear_model", (straight.error_spread,)),
    "line-prediction-words": Kind("linear_model", _each(straight.prediction_in_words, True, False)),
    "line-slope-words": Kind("linear_model", (straight.slope_in_words,)),
    "to-log-odds": Kind("odds", (odds.to_log_odds,)),
    "from-odds": Kind("odds", (odds.from_odds,)),
    "odds-words": Kind("odds", (odds.odds_in_words,)),
    "predict": Kind("odds", (odds.predict,)),
    "intercept-words": Kind("odds", (odds.intercept_in_words,)),
    "odds-ratio": Kind("odds", (odds.odds_ratio,)),
    "slope-words": Kind("odds", (odds.slope_in_words,)),
    "reference-words": Kind("odds", (odds.reference_in_words,)),
    "level-ratio": Kind("odds", (odds.level_ratio,)),
    "loglik-steps": Kind("likelihood", (fitting.loglik,)),
    "loglik-words": Kind("likelihood", (fitting.loglik_in_words,)),
    "one-residual": Kind("score", (fitting.residual,)),
    "residual-words": Kind("score", (fitting.residual_in_words,)),
    "score-steps": Kind("score", (fitting.both_scores,)),
    "score-words": Kind("score", (fitting.score_in_words,)),
    "other-group": Kind("score", (fitting.balance,)),
    "balance-words": Kind("score", (fitting.balance_in_words,)),
    "hessian-steps": Kind("hessian", (curvature.build,)),
    "direction": Kind("hessian", _each(curvature.along_a_direction, False, False, False, True)),
    "ridge-words": Kind("hessian", _each(curvature.ridge_in_words, True, False)),
    "error-steps": Kind("hessian", (curvature.standard_error,)),
    "one-error": Kind("hessian", (curvature.error_of_one_group,)),
    "error-words": Kind("hessian", (curvature.error_in_words,)),
    "newton-steps": Kind("convergence", (climbing.newton_step,)),
    "halving": Kind("convergence", (climbing.halving,)),
    "trace-words": Kind("convergence", _each(climbing.trace_in_words, "settled", "climbing", "overshot")),
    "overlap": Kind("existence", _each(climbing.overlap, "complete", "quasi", "overlap")),
    "output-words": Kind("existence", _each(climbing.output_in_words, True, False)),
    "ratio-test": Kind("inference", (testing.ratio_test,)),
    "p-value-words": Kind("inference", (testing.p_value_in_words,)),
    "wald-statistic": Kind("inference", (testing.wald_statistic,)),
    "deviance-test": Kind("inference", _each(testing.deviance_test, True, False)),
    "score-statistic": Kind("inference", (testing.score_statistic,)),
    "wald-words": Kind("inference", (testing.wald_fails_in_words,)),
    "ratio-interval": Kind("inference", (intervals.odds_ratio_interval,)),
    "coverage-words": Kind("inference", (intervals.coverage_in_words,)),
    "read-profile": Kind("inference", (intervals.read_profile,)),
    "interval-words": Kind("inference", _each(intervals.interval_in_words, True, False)),
    "slope-interval": Kind("inference", (intervals.coefficient_interval,)),
    "open-interval-words": Kind("inference", (intervals.open_interval_in_words,)),
    "firth-slope": Kind("inference", (intervals.firth_slope,)),
    "pearson-term": Kind("inference", (goodness.pearson_term,)),
    "deviance-words": Kind("inference", _each(goodness.deviance_in_words, True, False)),
    "fitted-count": Kind("inference", (goodness.fitted_count,)),
    "rows-deviance-words": Kind("inference", (goodness.rows_deviance_in_words,)),
    "deviance-per-df": Kind("inference", (goodness.deviance_per_degree,)),
    "descent-step": Kind("learning", (descent.descent_step,)),
    "rate-words": Kind("learning", _each(descent.rate_in_words, "large", "small", "good")),
    "cross-entropy": Kind("learning", (descent.cross_entropy,)),
    "loss-gradient": Kind("learning", (descent.loss_gradient,)),
    "safe-rate": Kind("learning", (descent.safe_rate,)),
    "penalised-gradient": Kind("learning", (penalty.penalised_gradient,)),
    "strength-words": Kind("learning", (penalty.strength_in_words,)),
    "penalised-loss": Kind("learning", (penalty.penalised_loss,)),
    "minimum-words": Kind("learning", (penalty.minimum_in_words,)),
    "penalised-score": Kind("learning", (penalty.score_at_the_minimum,)),
    "boundary": Kind("learning", (classifying.boundary,)),
    "threshold-words": Kind("learning", (classifying.threshold_in_words,)),
    "count-errors": Kind("learning", (classifying.count_errors,)),
    "accuracy-words": Kind("learning", (classifying.accuracy_in_words,)),
    "table-share": Kind("learning", _each(classifying.share_from_table, "recall", "specificity", "precision")),
    "dose": Kind("effects", (doses.dose,)),
    "unit-words": Kind("effects", (doses.unit_in_words,)),
    "change-ratio": Kind("effects", (doses.ratio_for_a_change,)),
    "dose-words": Kind("effects", (doses.dose_in_words,)),
    "median-dose": Kind("effects", (doses.median_dose,)),
    "rescale-ratio": Kind("effects", (doses.rescale_ratio,)),
    "effect-at": Kind("effects", (marginal.effect_at_a_value,)),
    "effect-words": Kind("effects", (marginal.effect_in_words,)),
    "average-effect": Kind("effects", (marginal.average_effect,)),
    "square-effect": Kind("effects", (marginal.effect_through_a_square,)),
    "indicator-effect": Kind("effects", (marginal.effect_of_an_indicator,)),
    "probit-change": Kind("effects", (probit.probit_change,)),
    "scales-words": Kind("effects", (probit.scales_in_words,)),
    "probit-effect": Kind("effects", (probit.probit_effect,)),
    "cancel-words": Kind("effects", (probit.cancelling_in_words,)),
    "probit-row": Kind("effects", (probit.probit_row,)),
}


def question_id(kind: str, seed: int) -> str:
    """What attempts at it are stored under."""
    return f"{kind}.{seed}"


def kind_of(name: str) -> str:
    """Of a question's id. A part of a review question is a kind of its own."""
    kind, _, seed = name.partition(".")
    return kind if seed.isdecimal() and len(seed) <= 10 else name


def named_question(name: str) -> Question | None:
    """None if that is not the id of a generated question."""
    kind, _, seed = name.partition(".")
    return question(kind, int(seed)) if kind in KINDS and seed and kind_of(name) == kind else None


@lru_cache(maxsize=2500)
def question(kind: str, seed: int) -> Question:
    return drawn(kind, Dice(kind, seed))


def drawn(kind: str, dice: Dice) -> Question:
    maker = dice.pick(KINDS[kind].makers)
    while True:
        try:
            return maker(dice)
        except Redraw:
            continue

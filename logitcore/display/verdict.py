"""The fit in plain sentences. They hold the user's names, so they must be escaped wherever they are shown."""

import math

import numpy as np

from logitcore.data.table import counted, listed, quoted
from logitcore.model.inference import wald
from logitcore.model.newton import Iterate, has_levelled
from logitcore.notation import text
from logitcore.study import Study


def boundary(study: Study) -> float | None:
    """Where one plain predictor splits the outcomes: midway between them."""
    design = study.design
    plain = len(design.variables) == 1 and design.terms[1:] == [design.variables[0].name] and design.has_intercept
    if not plain or study.fit.separated is None or design.y.min() == design.y.max():
        return None
    low, high = sorted((design.X[design.y == side, 1] for side in (0, 1)), key=lambda x: (x.min(), x.max()))
    return float(low.max() + high.min()) / 2


def verdict(study: Study) -> str:
    result, design = study.fit, study.design
    aliased = [design.terms[j] for j in result.aliased]
    spanned = f"{listed(aliased, 4)} {'adds' if len(aliased) == 1 else 'add'} nothing to the columns before"
    if result.status == "finite":
        return f"One finite maximum exists, and Newton's method reached it in {counted(len(result.path) - 1, 'step')}."
    if result.status == "rank_deficient":
        return f"The fitted probabilities are unique but the coefficients are not, because {spanned}."
    if result.separated is None:
        return "The data are so nearly separated that the arithmetic cannot decide, so no estimate is given."
    split = boundary(study)
    if design.y.min() == design.y.max() and result.separated.all():
        cause = f"the outcome is {design.y[0]:g} in every row"
    elif split is not None:
        cause = f"{design.terms[1]} = {split:.15g} splits the outcomes".replace("= -", "= −")
        cause += "" if result.separated.all() else ", but for ties at that value"
    elif result.separated.all():
        cause = "a combination of the columns predicts every row perfectly"
    else:
        cause = f"{result.separated.sum():,} of the {len(design.y):,} rows can be predicted perfectly"
    kind = "complete separation" if result.separated.all() else "quasi-separation"
    return f"There is no finite maximum ({kind}): {cause}{f', and also {spanned}' * bool(aliased)}."


def no_maximum(study: Study) -> str:
    return "No MLE could be found" if study.fit.status == "undetermined" else "These data have no MLE"


def limit(study: Study, j: int) -> str:
    """What stands in place of a coefficient that has no estimate."""
    value = study.fit.coef[j]
    if j in study.fit.aliased:
        return "none: redundant"
    if math.isinf(value):
        return f"none: runs to {text(value)}"
    return "none: either sign" if study.fit.separated is not None else "none"


def definiteness(rank: int, p: int) -> str:
    if rank < p:
        return f"Rank {rank} of {p}, so H is only negative semidefinite: ℓ is flat in {counted(p - rank, 'direction')}."
    return f"Rank {rank} of {p}, so H is negative definite: ℓ curves down in every direction."


def ending(study: Study, path: tuple[Iterate, ...]) -> str:
    """What became of a run of Newton's method."""
    steps, halved = counted(len(path) - 1, "step"), sum(iterate.halvings > 0 for iterate in path)
    if not has_levelled(path[-1]):
        if len(path) == 1:
            return "Every weight is nearly zero at this start, so H cannot be inverted and no step can be taken."
        if path[-1].loglik < path[0].loglik:
            return f"The full steps ran away: after {steps}, ℓ has fallen to {text(path[-1].loglik)}."
        if study.fit.has_maximum:
            return f"After {steps} the method has not settled. Try a start nearer zero."
    if not study.fit.has_maximum:
        return f"{no_maximum(study)}. It was stopped after {steps}, and none of these iterates is an estimate."
    if len(path) == 1:
        return "The score is already zero at this start, so there is no step to take."
    return f"The maximum was reached in {steps}" + f", {halved} of them halved" * bool(halved) + "."


def odds_ratio_meanings(study: Study) -> list[str]:
    design, tests, sentences = study.design, wald(study.fit), []
    combined = {variable.name for column in design.columns if len(column.factors) > 1 for variable, _ in column.factors}
    held = ", with the other predictors held fixed" * (len(design.variables) > 1)
    if study.fit.aliased:
        held += " (and the redundant columns left out)"
    for j, column in enumerate(design.columns):
        if not np.isfinite(study.fit.std_err[j]):
            sentences.append(f"{quoted(column.name)} has no estimate, so it has no odds ratio.")
            continue
        low, high = (odds_factor(end[j]) for end in (tests.low, tests.high))
        size = f"{odds_factor(study.coef[j])} (95% interval {low} to {high})"
        if not column.factors:
            where = " where every other column is 0" * (len(design.columns) > 1)
            sentences.append(f"The odds that {design.meaning} are {size}{where}.")
            continue
        variable, level = column.factors[0]
        if variable.name in combined:
            sentences.append(
                f"{quoted(column.name)} has the factor {size}. It moves together with a square or a product, "
                "so read the curve and not this number alone."
            )
        elif level is None:
            sentences.append(f"One more unit of {quoted(variable.label)} multiplies the odds by {size}{held}.")
        elif any(other.factors == ((variable, 0),) for other in design.columns):
            where = " where the other predictors are 0 or at their reference" * bool(held)
            sentences.append(f"For {quoted(column.name)} the odds themselves are {size}{where}.")
        else:
            sentences.append(f"{quoted(column.name)} has {size} times the odds of {quoted(variable.levels[0])}{held}.")
    return sentences


def odds_factor(log_value: float) -> str:
    """e to this power, with enough digits to tell it from 1."""
    if abs(log_value) > 700:
        return f"e^{text(log_value)}"
    digits = 3 - math.floor(math.log10(abs(log_value))) if 1e-12 < abs(log_value) < 0.1 else 4
    return text(math.exp(log_value), digits)

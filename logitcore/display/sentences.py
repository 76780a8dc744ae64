"""What the lessons say about a fit. It may hold the user's names, so it must be escaped wherever it is shown."""

from itertools import islice

import numpy as np

from logitcore.data.design import Design
from logitcore.data.table import counted
from logitcore.lessons.thinning import sample
from logitcore.model.newton import has_levelled
from logitcore.notation import text
from logitcore.study import Iterates, Study

MOST_FLIPS = 300


def first_few(items: list[str], most: int, separator: str = ", ") -> str:
    shown = separator.join(items[:most])
    return f"{shown} and {len(items) - most:,} more" if len(items) > most else shown


def no_maximum(study: Study) -> str:
    return "No MLE could be found" if study.fit.status == "undetermined" else "These data have no MLE"


def definiteness(rank: int, p: int) -> str:
    if rank < p:
        return f"Rank {rank} of {p}, so H is only negative semidefinite: ℓ is flat in {counted(p - rank, 'direction')}."
    return f"Rank {rank} of {p}, so H is negative definite: ℓ curves down in every direction."


def ending(study: Study, path: Iterates) -> str:
    """What became of a run of Newton's method."""
    steps, halved = counted(len(path) - 1, "step"), sum(iterate.halvings > 0 for iterate in path)
    if not has_levelled(list(path)):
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
    how = f", {halved} of them halved" if halved else ""
    if study.fit.aliased:
        return f"One of many maxima was reached in {steps}{how}. H is singular, so the redundant columns never move."
    return f"The maximum was reached in {steps}{how}."


def improved_rows(study: Study) -> str:
    """What the separating direction does."""
    separated = study.fit.separated
    assert separated is not None
    numbers = (np.flatnonzero(separated) + 1).astype(str).tolist()
    which = "every row" if separated.all() else f"{'row' if len(numbers) == 1 else 'rows'} {first_few(numbers, 20)}"
    return f"Moving along b improves the fit of {which}, and harms none. So no β is best."


def flips(design: Design, chosen: tuple[int, ...]) -> dict[int, str]:
    """Individuals to offer for flipping: those chosen, and the next one with each outcome in each row."""
    runs = design.runs
    ends = runs.cumsum()
    chosen_here = {individual for individual in chosen[:MOST_FLIPS] if 0 <= individual < design.individuals}
    offered = set(chosen_here)
    for row in sample(design.row_count, MOST_FLIPS).tolist():
        for run in (2 * row, 2 * row + 1):
            members = range(ends[run] - runs[run], ends[run])
            offered.update(islice((own for own in members if own not in chosen_here), 1))

    labels = {}
    for individual in sorted(offered):
        run = int(np.searchsorted(ends, individual, side="right"))
        row, is_non_event = divmod(run, 2)
        change = "0 → 1" if is_non_event else "1 → 0"
        if design.has_counts:
            change = f"{'non-event' if is_non_event else 'event'} {individual - ends[run] + runs[run] + 1}: {change}"
        predictors = [j for j, column in enumerate(design.columns) if column.factors][:2]
        values = [f"{design.terms[j]}: {design.matrix[row, j]:g}" for j in predictors]
        labels[individual] = " · ".join([f"Row {row + 1}, {change}", *values])
    return labels

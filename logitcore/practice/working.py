"""Marking a student's own working, cell by cell, with credit for right steps from a wrong or rounded value."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from logitcore.lessons.point import Point
from logitcore.model.arrays import Array
from logitcore.model.goodness import log_orderings
from logitcore.notation import subscript
from logitcore.practice.expressions import latex
from logitcore.practice.grammar import Unreadable
from logitcore.practice.marking import Reading, read_numbers
from logitcore.practice.steps import STEPS, Slip, answers, work

MOST_ROWS, MOST_COLUMNS = 12, 4
Cell = tuple[str, tuple[int, ...]]  # a step, and a position in its value
_ROUNDINGS = (".3g", ".4g", ".3f", ".4f")  # what people carry from one line to the next


@dataclass(frozen=True)
class CellMark:
    state: Literal["right", "follows", "wrong", "unreadable"]
    read_as: str = ""
    mistakes: tuple[str, ...] = ()  # each slip that would give this value
    message: str = ""
    position: int | None = None


def is_hand_sized(rows: int, columns: int) -> bool:
    return rows <= MOST_ROWS and columns <= MOST_COLUMNS


def problem_name(point: Point) -> str:
    """What a student's cells are stored under. It must stay the same from one release to the next."""
    X, y, n = point.data
    numbers = [X.ravel(), y, n] if point.has_counts else [X.ravel(), y]
    beta = point.found_as.encode() or point.beta.tobytes()
    return hashlib.sha256(np.concatenate(numbers).tobytes() + beta).hexdigest()[:8]


def cell_name(cell: Cell) -> str:
    """Likewise for one cell, such as hessian.0.1."""
    return ".".join([cell[0], *map(str, cell[1])])


def cell_label(cell: Cell, first_column: int) -> str:
    """Rows count from 1, and columns from `first_column`."""
    step = STEPS[cell[0]]
    start = 1 if step.per_row else first_column
    return step.letter + "".join(subscript(k + start) for k in cell[1])


def cells(point: Point) -> list[Cell]:
    """In the order in which they are worked. There is no update where H has no inverse."""
    keys = answers(point)
    return [(name, at) for name in STEPS if np.isfinite(keys[name]).all() for at in np.ndindex(keys[name].shape)]


def mark_working(point: Point, typed: Mapping[Cell, str]) -> dict[Cell, CellMark]:
    """A mark for each cell that was filled in, in working order."""
    readings: dict[Cell, Reading] = {}
    marks = {}
    filled = [cell for cell in cells(point) if typed.get(cell, "").strip()]
    for cell in filled:
        try:
            readings[cell] = read_numbers(typed[cell])
        except Unreadable as error:
            marks[cell] = CellMark("unreadable", message=str(error), position=error.at)
    for step in STEPS:
        if own := {at: reading for (name, at), reading in readings.items() if name == step}:
            marks |= _mark_step(point, step, own, readings)
    return {cell: marks[cell] for cell in filled}


def right_cells(point: Point, typed: Mapping[Cell, str]) -> int:
    """How many are right, without diagnosing the others."""
    key, count = answers(point), 0
    for (step, at), text in typed.items():
        with suppress(Unreadable):
            count += bool(read_numbers(text).matches(key[step][at]))
    return count


def _mark_step(
    point: Point, step: str, own: dict[tuple[int, ...], Reading], readings: dict[Cell, Reading]
) -> dict[Cell, CellMark]:
    def carried(rounding: str | None, name: str, result: Array) -> Array:
        """An earlier line as the student has it: their own cells, and the rest perhaps rounded."""
        if name == step:
            return result
        if rounding:
            result = np.reshape([float(format(value, rounding)) for value in result.ravel()], result.shape)
        for (entered, at), reading in readings.items():
            if entered == name:
                result[at] = reading.values
        return result

    def reached(slip: Slip | None) -> set[tuple[int, ...]]:
        return matching([work(point, slip, partial(carried, rounding))[step] for rounding in (None, *_ROUNDINGS)])

    def matching(results: list[Array]) -> set[tuple[int, ...]]:
        if step == "loglik" and point.has_counts:  # textbooks differ over the binomial constant, and both are right
            constant = log_orderings(point.data.y, point.data.trials).sum()
            results = results + [result + constant for result in results]
        return {at for at, reading in own.items() if any(reading.matches(result[at]) for result in results)}

    key = answers(point)[step]
    right = matching([key])
    follows = reached(None) - right if len(right) < len(own) else set()
    wrong = own.keys() - right - follows
    # A slip may be in this step, or in an earlier one that was done off the page.
    order = list(STEPS)
    slips = [(name, slip) for name in order[: order.index(step) + 1] for slip in STEPS[name].slips] if wrong else []
    explains = {slip: reached(slip) for slip in slips}
    marks = {}
    for at, reading in own.items():
        # Prefer the slip that explains most cells, and of those one made in this very step.
        fits = {slip: (len(found), slip[0] == step) for slip, found in explains.items() if at in found & wrong}
        best = tuple(dict.fromkeys(slip[1] for slip, rank in fits.items() if rank == max(fits.values())))
        if at in wrong and not best and reading.is_coarse(key[at]):
            best = ("rounded-too-far",)
        state: Literal["right", "follows", "wrong"] = "right" if at in right else "wrong" if at in wrong else "follows"
        marks[step, at] = CellMark(state, latex(reading.tree), best)
    return marks


def slips_to_explain(marks: Mapping[Cell, CellMark]) -> list[Cell]:
    """The first wrong cell, and each later one that shows a slip not yet named."""
    chosen: list[Cell] = []
    for cell, mark in marks.items():
        is_new = mark.mistakes and all(mark.mistakes != marks[earlier].mistakes for earlier in chosen)
        if mark.state == "wrong" and (is_new or not chosen):
            chosen.append(cell)
    return chosen

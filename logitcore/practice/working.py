"""Marking a student's own working, cell by cell, with credit for right steps from a wrong or rounded value."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from logitcore.model.arrays import Array
from logitcore.notation import chain, equals, matrix, term, typeset
from logitcore.practice.expressions import latex
from logitcore.practice.grammar import Unreadable
from logitcore.practice.marking import Reading, read_numbers
from logitcore.practice.steps import STEPS, Exercise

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


def cells(exercise: Exercise) -> list[Cell]:
    """In the order in which they are worked. There is no update where H has no inverse."""
    keys = exercise.keys
    return [(name, at) for name in STEPS if np.isfinite(keys[name]).all() for at in np.ndindex(keys[name].shape)]


def mark_working(exercise: Exercise, typed: Mapping[Cell, str]) -> dict[Cell, CellMark]:
    """A mark for each cell that was filled in, in working order."""
    readings: dict[Cell, Reading] = {}
    marks = {}
    filled = [cell for cell in cells(exercise) if typed.get(cell, "").strip()]
    for cell in filled:
        try:
            readings[cell] = read_numbers(typed[cell])
        except Unreadable as error:
            marks[cell] = CellMark("unreadable", message=str(error), position=error.at)
    for step in STEPS:
        if own := {at: reading for (name, at), reading in readings.items() if name == step}:
            marks |= _mark_step(exercise, step, own, readings)
    return {cell: marks[cell] for cell in filled}


def _mark_step(
    exercise: Exercise, step: str, own: dict[tuple[int, ...], Reading], readings: dict[Cell, Reading]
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

    def reached(slip: tuple[str, str] | None) -> set[tuple[int, ...]]:
        routes = [exercise.work(slip, partial(carried, rounding))[step] for rounding in (None, *_ROUNDINGS)]
        return {at for at, reading in own.items() if any(reading.matches(route[at]) for route in routes)}

    key = exercise.keys[step]
    right = {at for at, reading in own.items() if reading.matches(key[at])}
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


def worked(exercise: Exercise, name: str) -> str:
    """One line of the solution, as LaTeX: the formula, then the numbers."""
    shown, step = exercise.shown, STEPS[name]
    value, start = shown[name], f"{step.symbol} = {step.formula}"
    if name == "loglik":
        factors = [pi if y else 1 - pi for pi, y in zip(shown["pi"], exercise.y, strict=True)]
        product = chain(factors, r"\cdot")
        return rf"\ell {equals(factors)} \log\left({product}\right) \approx {typeset(float(value))}"
    if name == "score" and len(exercise.y) <= 4:
        rows = zip(shown["residual"], shown["X"], strict=True)
        start = f"U {equals(shown['residual'])} " + " + ".join(term(r) + matrix(x) for r, x in rows)
        return f"{start} {equals(value)} {matrix(value)}"
    if name == "update" and equals(value) == "=":
        return rf"{start} = {typeset(value)} \approx {typeset(exercise.keys[name])}"
    return f"{start} {equals(value)} {typeset(value)}"


def solution(exercise: Exercise, last: str) -> tuple[str, ...]:
    """The lines that lead to one step."""
    needs = {"residual": ["residual"], "score": ["residual"], "hessian": ["weight"]}
    needs["update"] = ["residual", "score", "weight", "hessian"]
    return tuple(worked(exercise, name) for name in dict.fromkeys(["eta", "pi", *needs.get(last, []), last]))

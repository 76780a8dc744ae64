"""Bringing work from an earlier format up to date. docs/formats.md says what each format changed."""

from dataclasses import replace

from logitcore.data import typed_table
from logitcore.data.source import Source
from logitcore.dataset import Setup
from logitcore.lessons.point import Point
from logitcore.practice.dice import Dice
from logitcore.practice.working import Cell, cell_name, cells, is_hand_sized, problem_name, right_cells
from logitcore.storage import keys
from logitcore.storage.key import Items, Key
from logitcore.storage.work import FORMAT, Work
from logitcore.study import Study

MOST_PROBLEMS = 12  # the latest ones; this bounds the work that a link can ask for

_PASTED = Key("draft.paste", "", part="answers")
_GRID: Items[int | str] = Items("draft.grid", (), (int, str), part="answers")  # the width, the names, then the cells


def upgraded(work: Work, study: Study | None) -> Work:
    """`study` is the fit of the work's own data and model, if it has any."""
    if work.format == FORMAT:
        return work
    work = replace(work, view=dict(work.view), answers=dict(work.answers), format=FORMAT)
    work = replace(work, shelf=_take_typed_drafts(work))
    if study is None:
        return work
    design = study.design
    if design.has_counts:
        _count_rows_not_individuals(work, study)
    if is_hand_sized(design.individuals, study.width):
        _rename_fitted_problems(work, study)
    return work


def _take_typed_drafts(work: Work) -> tuple[Setup, ...]:
    """Format 1 kept the paste box and the grid among the answers. What they held is now data like any other."""
    sources = []
    if (text := _PASTED.get(work)).strip():
        sources.append(Source("typed", "Pasted data", text.encode()))
    match _GRID.get(work):
        case [int(width), *cells] if width > 0:
            rows = [list(map(str, cells[at : at + width])) for at in range(0, len(cells), width)]
            if rows != [["x", "y"], *[["", ""]] * (len(rows) - 1)]:
                sources.append(typed_table.copy_of(typed_table.BLANK, rows))
    _PASTED.clear(work)
    _GRID.clear(work)
    in_use = work.source.content if work.source else None
    return tuple(Setup(source) for source in sources if source.content != in_use)


def _count_rows_not_individuals(work: Work, study: Study) -> None:
    """Format 1 had a row for each individual."""
    design = study.design
    for key in (keys.ROW, keys.ERROR_ROW, keys.FIRST_ROW_SHOWN):
        if key.within(1, design.individuals).is_set(work):
            key.set(work, design.locate(key.get(work) - 1)[0] + 1)

    has_working = bool(_problems(work))
    if is_hand_sized(design.individuals, study.width):
        if has_working:
            keys.WORKING_INDIVIDUALS.set(work, True)
    elif (has_working or keys.WORKING_NUMBER.is_set(work)) and not keys.WORKING_PROBLEM.is_set(work):
        keys.WORKING_PROBLEM.set(work, "generated")  # the default then, since the individuals were too many


def _rename_fitted_problems(work: Work, study: Study) -> None:
    """Format 1 named a problem by every bit of its β, which no other fitter can repeat for an MLE or an iterate.

    So each set of cells is copied to the fitted β at which most of them are right or, if there is none, to the one
    on screen. The originals stay, in case they belong to a β that was typed.
    """
    generated = problem_name(Dice("working", keys.WORKING_NUMBER.get(work)).point())
    names = [name for name in _problems(work) if name != generated]
    if not names:
        return
    steps = [study.iterate(k) for k in range(1, len(study.fit.path))]
    on_screen = _fitted_point_on_screen(work, study)
    fitted = [point for point in (on_screen, study.mle, *steps) if point and point.found_as]
    candidates = {point.found_as: study.for_individuals(point) for point in fitted}

    for name in reversed(names):  # the latest first
        if not candidates:
            return
        scores = {point: right_cells(point, _typed(work, name, point)) for point in candidates.values()}
        best = max(scores, key=scores.__getitem__)
        is_on_screen = on_screen is not None and best.found_as == on_screen.found_as
        if scores[best] or (is_on_screen and work.page in ("", "working")):
            del candidates[best.found_as]
            for cell, text in _typed(work, name, best).items():
                keys.WORKING_CELL.at(problem_name(best), cell_name(cell)).set(work, text)
            keys.WORKING_CHECKED.at(problem_name(best)).set(work, keys.WORKING_CHECKED.at(name).get(work))


def _fitted_point_on_screen(work: Work, study: Study) -> Point | None:
    mode = keys.BETA.get(work)
    if keys.WORKING_PROBLEM.get(work) != "data" or mode not in ("mle", "newton"):
        return None
    if mode == "mle" and study.mle:
        return study.mle
    return study.iterate(min(keys.BETA_ITERATE.get(work), len(study.fit.path) - 1))


def _problems(work: Work) -> list[str]:
    """The names that have cells of working, in the order in which they were begun."""
    parts = (key.split(".") for key in work.answers)
    return list(dict.fromkeys(part[1] for part in parts if part[0] == "working" and len(part) > 2))[-MOST_PROBLEMS:]


def _typed(work: Work, name: str, point: Point) -> dict[Cell, str]:
    texts = {cell: keys.WORKING_CELL.at(name, cell_name(cell)).get(work) for cell in cells(point)}
    return {cell: text for cell, text in texts.items() if text}

"""Small tables for a chapter, with only the columns that its text talks about."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from logitcore.course.scene import Scene
from logitcore.display import tables
from logitcore.lessons.point import Point
from logitcore.listing import Listing, datum

DIGITS = 3


def rows(scene: Scene, *names: str, ones: bool = False, total: bool = False, decimals: bool = False) -> Listing:
    """Each row's x and y, and then the named columns. `ones` shows the intercept's column too."""
    shown, x = scene.point.shown, scene.X[:, -1]
    known = {
        "eta": ("η", shown.eta),
        "pi": ("π", shown.pi),
        "factor": ("Factor", scene.factors),
        "residual": ("y − π", shown.residual),
        "pull": ("x(y − π)", x * shown.residual),
        "weight": ("w", shown.weight),
        "weight x": ("wx", shown.weight * x),
        "weight x x": ("wx²", shown.weight * x * x),
    }
    columns = {known[name][0]: known[name][1].astype(float) if decimals else known[name][1] for name in names}
    sums = [own.sum() if name not in ("eta", "pi") else "" for name, own in zip(names, columns.values(), strict=True)]
    return _by_row(scene, columns, sums if total else None, ones=ones, digits=4 if decimals else DIGITS)


def _by_row(
    scene: Scene, columns: Mapping[str, Any], sums: list[Any] | None = None, ones: bool = False, digits: int = DIGITS
) -> Listing:
    X, y, _ = scene.point.data
    given: dict[str, Any] = {"Ones": X[:, 0].astype(int)} if ones else {}
    given |= {"x": list(map(datum, X[:, -1].tolist()))} if scene.study.design.variables else {}
    every = {"Student": range(1, len(y) + 1), **given, "y": y.astype(int), **columns}
    body = list(zip(*every.values(), strict=True))
    return Listing("The working for each student", list(every), body, [["Sum", *sums]] if sums else (), digits)


def chances_compared(scenes: Mapping[str, Scene]) -> Listing:
    columns = {f"{name} π": scene.point.at.pi for name, scene in scenes.items()}
    return _by_row(next(iter(scenes.values())), columns, digits=4)


def factors_compared(scenes: Mapping[str, Scene]) -> Listing:
    first = next(iter(scenes.values()))
    columns = {f"{name} factor": scene.factors for name, scene in scenes.items()}
    listing = _by_row(first, columns, digits=4)
    return replace(listing, totals=[["ℓ", *(own.loglik for own in scenes.values())]])


def pulls_along(scene: Scene, direction: Sequence[float]) -> Listing:
    move, residual = scene.point.data.X @ direction, scene.point.at.residual
    return _by_row(scene, {"xᵀb": move, "y − π": residual, "Product": move * residual}, [move @ residual])


def path_slopes(bends: Mapping[str, int]) -> Listing:
    """Each path is a parabola that is level at 0, and is given by its second derivative."""
    body = [[name, -bend, 0, bend] for name, bend in bends.items()]
    return Listing("The slope along each path", ["Path", "Slope at β = −1", "Slope at 0", "Slope at 1"], body)


def scales(probabilities: Sequence[Fraction]) -> Listing:
    body = [[float(pi), float(1 - pi), pi / (1 - pi)] for pi in probabilities]
    return Listing("Probabilities and their odds", ["π", "1 − π", "Odds"], body)


def ladder(scene: Scene, places: Sequence[int]) -> Listing:
    """The model's three scales, at some values of its one predictor."""
    X, ones = np.column_stack([np.ones(len(places)), places]), np.ones(len(places))
    shown = Point(scene.point.data._replace(X=X, y=ones, trials=ones), scene.point.beta, scene.point.exact_beta).shown
    body = list(zip(places, shown.eta, shown.pi / shown.residual, shown.pi, strict=True))  # with y = 1, that is 1 − π
    return Listing("The model on three scales", ["x", "Log-odds η", "Odds", "Probability π"], body, digits=DIGITS)


def error_table(P: Fraction | None = None) -> Listing:
    """With no P, in symbols."""
    if P is not None:
        return tables.two_valued_error(P)
    body = [["y = 1", "1 − P", "(1 − P)²", "P"], ["y = 0", "−P", "P²", "1 − P"]]
    return Listing("The error's two values", ["Outcome", "Error ε", "ε²", "Probability"], body)

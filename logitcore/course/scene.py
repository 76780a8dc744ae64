"""The numbers that a chapter can quote: some data at some β. They are exact wherever the core has them so."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from logitcore.data.building import build_design
from logitcore.data.reader import read_table
from logitcore.dataset import example
from logitcore.lessons.logsum import LogSum
from logitcore.lessons.point import Point
from logitcore.model.arrays import Array
from logitcore.model.rows import logistic
from logitcore.practice.marking import read_value
from logitcore.study import Study

STAND_IN_STEP = 2  # where the reader's own data are shown, if they have no MLE


@dataclass(frozen=True)
class Scene:
    study: Study
    point: Point

    @classmethod
    def fitted(cls, study: Study) -> Scene:
        return cls(study, study.mle or study.iterate(min(STAND_IN_STEP, len(study.fit.path) - 1)))

    @property
    def at_zero(self) -> Scene:
        return Scene(self.study, self.study.zero())

    def after(self, steps: int, halve: bool = True) -> Scene:
        """Where that many Newton steps lead."""
        path = self.study.path(self.point, halve)
        return Scene(self.study, self.study.point(path[min(steps, len(path) - 1)].beta)) if steps else self

    @property
    def X(self) -> Array:
        return self.point.shown_data.X

    @property
    def beta(self) -> Array:
        return self.point.shown_beta

    @property
    def pi(self) -> Array:
        return self.point.shown.pi

    @property
    def residual(self) -> Array:
        return self.point.shown.residual

    @property
    def weight(self) -> Array:
        return self.point.shown.weight

    @property
    def factors(self) -> Array:
        return self.point.factors()

    @property
    def L(self) -> Any:
        return self.factors.prod()

    @property
    def loglik(self) -> float:
        return float(self.point.at.loglik)

    @property
    def U(self) -> Array:
        return self.point.balance.total

    @property
    def H(self) -> Array:
        return self.point.shown.hessian

    @property
    def step(self) -> Array:
        """The full Newton step."""
        exact = self.point.exact_step
        return self.study.path(self.point, False)[0].step if exact is None else exact

    # Of the data, whatever β is.

    @property
    def has_maximum(self) -> bool:
        return self.study.fit.has_maximum

    @property
    def ceiling(self) -> float:
        """The greatest ℓ or, under separation, what it approaches."""
        return self.study.fit.loglik

    @property
    def std_err(self) -> Array:
        return self.study.fit.std_err

    @property
    def firth_pi(self) -> Array:
        return logistic(self.study.summary.firth.eta(self.study.design.matrix))

    @property
    def line(self) -> Array:
        """Each row's fit by least squares."""
        return self.study.line.shown

    def line_at(self, x: float) -> float:
        return float(self.study.line.estimate.eta(np.array([[1.0, x]]))[0])

    def squared_misses(self, *coefficients: float) -> float:
        X, y, _ = self.point.data
        return float(np.square(y - X @ coefficients).sum())


def at(data: str | Study, *beta: str | float) -> Scene:
    """`data` is an example's id, or made by one of the functions below. With no β, it is at the MLE."""
    study = example(data).study if isinstance(data, str) else data
    if not beta:
        return Scene.fitted(study)
    values = [read_value(own) if isinstance(own, str) else (float(own), None if own else LogSum()) for own in beta]
    exact = [own for _, own in values if own is not None]
    return Scene(study, study.point([value for value, _ in values], exact if len(exact) == len(values) else None))


@cache
def table(text: str) -> Study:
    """Data of the chapter's own, with the outcome in a column called y."""
    return Study.of(build_design(read_table(text.encode()), "y"))


def without_intercept(data: str) -> Study:
    return example(data).study.with_intercept(False)


def flipped(scene: Scene, flips: Sequence[bool]) -> Scene:
    return Scene.fitted(scene.study.flipped([row for row, is_flipped in enumerate(flips) if is_flipped]))

"""One fitted design as the lessons look at it: points, other climbs, and what-ifs."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from logitcore import budget
from logitcore.data.coding import INTERCEPT, Column
from logitcore.data.design import Design
from logitcore.lessons.curvature import Curvature, curvature
from logitcore.lessons.linear import LinearFit, least_squares
from logitcore.lessons.logsum import LogSum
from logitcore.lessons.point import Point
from logitcore.lessons.rivals import Ascent, gradient_ascent, irls_update, newton_from
from logitcore.lessons.surface import slice_top
from logitcore.model.arrays import Array
from logitcore.model.fit import Fit
from logitcore.model.newton import Iterate, has_levelled
from logitcore.notation import subscript
from logitcore.results import aloud
from logitcore.results.comparisons import comparisons
from logitcore.results.culprits import Culprits, culprits
from logitcore.results.effects import STRAIGHT, Effect, marginal_effects
from logitcore.results.summary import Summary, summary

type Iterates = tuple[Iterate, ...]

LARGE = 200_000  # design cells, beyond which a view may be slow enough to show progress
ASCENT_STEPS, ASCENT_STEPS_IF_LARGE = 100, 40
SAME_HEIGHT = 1e-8  # as a share of ℓ
BULKY = ("point", "slice top", "irls", "what if", "counts")


@dataclass(frozen=True, eq=False)
class Study:
    summary: Summary
    _memo: dict[str, tuple[Hashable, Any]] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, design: Design) -> Study:
        return cls(summary(design))

    @property
    def design(self) -> Design:
        return self.summary.design

    @property
    def fit(self) -> Fit:
        return self.summary.fit

    @property
    def width(self) -> int:
        """How many columns the design has."""
        return len(self.design.columns)

    @property
    def is_large(self) -> bool:
        return bool(self.design.matrix.size > LARGE)

    def remember[T](self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        """Keep the latest result under each name. The key must hold everything that the result depends on."""
        found = self._memo.get(name)
        if found is None or found[0] != key:
            self._memo.pop(name, None)
            del found
            found = self._memo[name] = key, compute()
        return found[1]

    def remembers(self, name: str, key: Hashable) -> bool:
        found = self._memo.get(name)
        return found is not None and found[0] == key

    def lighten(self) -> None:
        """Forget the results that have a value for every row."""
        for name in BULKY:
            self._memo.pop(name, None)

    def room_for(self, copies: int) -> budget.Lease:
        """For this many copies of X, beyond the two that the working space holds."""
        return budget.reserve(copies * self.design.matrix.nbytes if self.is_large else 0)

    def room_to_refit(self) -> budget.Lease:
        """Beside this one, a second fit that has no maximum takes a third copy."""
        return self.room_for(0 if self.fit.has_maximum else 1)

    def index(self, j: int) -> int:
        """Column j's subscript: the intercept is 0, and the predictors count from 1."""
        return j if self.design.has_intercept else j + 1

    def symbol(self, j: int, letter: str = "β") -> str:
        return letter + subscript(self.index(j))

    def label(self, j: int, letter: str = "β") -> str:
        return f"{self.symbol(j, letter)} ({self.design.terms[j]})"

    @cached_property
    def typical(self) -> dict[str, float]:
        return {variable.name: self.design.typical(variable) for variable in self.design.variables}

    @cached_property
    def culprits(self) -> Culprits:
        return culprits(self.design, self.fit)

    def read_aloud(self, most: int | None = None, *, with_interval: bool = False) -> list[str]:
        """The odds ratios, as sentences."""
        found = self.remember("comparisons", None, lambda: comparisons(self.design, self.fit, self.typical))
        return [aloud.comparison(self.design, own, self.typical, with_interval=with_interval) for own in found[:most]]

    # Points.

    def point(
        self, values: Sequence[float] | Array, exact: Sequence[LogSum] | None = None, found_as: str = ""
    ) -> Point:
        beta = np.array(values, dtype=float)
        if exact is None and not beta.any():
            exact, found_as = [LogSum()] * len(beta), ""
        exact_beta = None if exact is None else tuple(exact)
        new = Point(self.design.data, beta, exact_beta, not self.fit.aliased, found_as)
        return self.remember("point", new.key, lambda: new)

    def zero(self) -> Point:
        return self.point(np.zeros(self.width))

    def iterate(self, k: int) -> Point:
        """Where k Newton steps from zero lead."""
        return self.point(self.fit.path[k].beta, found_as=f"step {k}")

    @cached_property
    def mle(self) -> Point | None:
        return Point.at_maximum(self.design.data, self.fit) if self.fit.has_maximum else None

    def slice_top(self, point: Point, pair: list[int]) -> Point | None:
        """The highest point that moving only these coefficients can reach, if one is found."""
        if (best := self.mle) is None:
            return None
        return self.remember("slice top", (point.key, tuple(pair)), lambda: slice_top(point, best, pair))

    def for_individuals(self, point: Point) -> Point:
        """The same β, with the counts written out as 0/1 rows."""
        return replace(point, data=self.design.expanded, known_eta=None)

    def curvature(self, point: Point) -> Curvature:
        X, basis = self.design.matrix, self.fit.basis
        return self.remember("curvature", point.key, lambda: curvature(X, point.at.weight, basis))

    # Other ways to fit.

    def path(self, start: Point, halve: bool) -> Iterates:
        if halve and not start.beta.any():
            return self.fit.path
        return self.remember("path", (start.key, halve), lambda: newton_from(self.fit, start.beta, halve=halve))

    def has_arrived(self, path: Iterates) -> bool:
        """Whether a climb ended at a maximum. It can also level off far below one, or where there is none."""
        top = self.fit.loglik
        return self.fit.has_maximum and has_levelled(list(path)) and path[-1].loglik >= top - SAME_HEIGHT * abs(top)

    @property
    def can_centre(self) -> bool:
        return self.fit.basis.constant is not None and self.width > 1

    def ascent(self, start: Point, size: float, centre: bool) -> Ascent:
        steps = ASCENT_STEPS_IF_LARGE if self.is_large else ASCENT_STEPS
        arguments = start.beta, size, steps, self.fit.basis.constant if centre else None
        return self.remember("ascent", (start.key, size, centre), lambda: gradient_ascent(self.design.data, *arguments))

    def irls(self, point: Point) -> tuple[Array, Array] | None:
        return self.remember("irls", point.key, lambda: irls_update(self.design.matrix, point.at, self.fit.basis))

    @cached_property
    def line(self) -> LinearFit:
        return least_squares(self.design.data, self.fit.basis)

    @cached_property
    def line_effects(self) -> list[Effect]:
        return marginal_effects(self.design, self.line.estimate, STRAIGHT)

    # What-ifs. They share one slot, since each holds a design of its own.

    def with_intercept(self, wanted: bool) -> Study:
        design = self.design
        if wanted == design.has_intercept:
            return self

        def compute() -> Study:
            with self.room_to_refit():
                if not wanted:
                    return Study.of(replace(design, matrix=design.matrix[:, 1:], columns=design.columns[1:]))
                matrix = np.column_stack([np.ones(design.row_count), design.matrix])
                return Study.of(replace(design, matrix=matrix, columns=(Column(INTERCEPT, INTERCEPT), *design.columns)))

        return self.remember("what if", "intercept", compute)

    def flipped(self, individuals: Sequence[int]) -> Study:
        def compute() -> Study:
            successes = self.design.successes.copy()
            for row, outcome in map(self.design.locate, individuals):
                successes[row] += -1 if outcome else 1
            with self.room_to_refit():
                return Study.of(replace(self.design, successes=successes))

        return self.remember("what if", tuple(individuals), compute) if individuals else self

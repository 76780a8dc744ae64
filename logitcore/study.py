"""One design with its fit, and the points at which the lessons look at it."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np

from logitcore.data.coding import INTERCEPT, Column
from logitcore.data.design import Design
from logitcore.model.arrays import Array
from logitcore.model.balance import Balance, balance
from logitcore.model.curvature import Curvature, curvature
from logitcore.model.exact import LogSum, as_fractions, evaluate_exactly, recognise_root
from logitcore.model.fit import Fit, fit
from logitcore.model.likelihood import Evaluation, evaluate_eta
from logitcore.notation import subscript

T = TypeVar("T")
LARGE = 200_000  # design cells, beyond which a view may be slow enough to show progress


@dataclass(frozen=True, eq=False)
class Point:
    """A beta, with everything evaluated there. `shown` is in fractions where that is possible."""

    beta: Array
    exact_beta: tuple[LogSum, ...] | None
    at: Evaluation
    shown: Evaluation
    shown_X: Array
    balance: Balance
    is_mle: bool

    @property
    def is_exact(self) -> bool:
        return self.shown is not self.at

    @property
    def shown_beta(self) -> Any:
        return self.exact_beta or self.beta

    @property
    def key(self) -> Hashable:
        return self.beta.tobytes(), self.exact_beta


@dataclass(frozen=True, eq=False)
class Study:
    design: Design
    fit: Fit
    _memo: dict[str, tuple[Hashable, Any]] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, design: Design) -> "Study":
        return cls(design, fit(design.X, design.y))

    def remember(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        """Keep the latest result under each name. It lives and dies with this study, so it can never be stale."""
        found = self._memo.get(name)
        if found is None or found[0] != key:
            self._memo.pop(name, None)
            del found
            found = self._memo[name] = key, compute()
        return found[1]

    @property
    def is_large(self) -> bool:
        return bool(self.design.X.size > LARGE)

    def index(self, j: int) -> int:
        """Column j's subscript: the intercept is 0, and the predictors count from 1."""
        return j + (not self.design.has_intercept)

    def symbol(self, j: int, letter: str = "β") -> str:
        return letter + subscript(self.index(j))

    def label(self, j: int) -> str:
        return f"{self.symbol(j)} ({self.design.terms[j]})"

    def point(self, beta: Array, exact: Sequence[LogSum] | None = None) -> Point:
        if exact is None and not beta.any():
            exact = [LogSum()] * len(beta)
        exact_beta = None if exact is None else tuple(exact)

        def compute() -> Point:
            with np.errstate(over="ignore", invalid="ignore"):
                return self._point(beta, exact_beta, self.design.X @ beta, is_mle=False)

        return self.remember("point", (beta.tobytes(), exact_beta), compute)

    def mle(self) -> Point | None:
        """With 0 for a coefficient whose column the others span."""
        estimate, X = self.fit.estimate, self.design.X
        if estimate is None or not self.fit.has_maximum:
            return None

        def compute() -> Point:
            beta = np.nan_to_num(self.coef)
            exact = recognise_root(X, self.design.y, beta)
            return self._point(beta, tuple(exact) if exact else None, estimate.eta(X), True)

        return self.remember("mle", None, compute)

    @property
    def coef(self) -> Array:
        return self.cleaned(self.fit.coef)

    def cleaned(self, beta: Array) -> Array:
        """With 0 for a coefficient that is only rounding error."""
        return np.where(np.abs(beta) < 1e-12 * self.fit.std_err, 0.0, beta)

    def curvature(self, point: Point) -> Curvature:
        return self.remember("curvature", point.key, lambda: curvature(self.design.X, point.at.weight, self.fit.basis))

    def _point(self, beta: Array, exact_beta: tuple[LogSum, ...] | None, eta: Array, is_mle: bool) -> Point:
        X, y = self.design.X, self.design.y
        at = evaluate_eta(X, y, eta)
        exact = None if exact_beta is None else evaluate_exactly(X, y, exact_beta)
        shown, rows = exact or at, None if exact is None else as_fractions(X)
        rows = X if rows is None else rows
        return Point(beta, exact_beta, at, shown, rows, balance(rows, shown.residual), is_mle)

    # What-if studies. They share one slot, since each holds a design of its own.

    def toggled_intercept(self) -> "Study":
        design = self.design

        def compute() -> Study:
            if design.has_intercept:
                return self._with_columns(design.X[:, 1:], design.columns[1:])
            ones = np.ones(len(design.y))
            return self._with_columns(
                np.column_stack([ones, design.X]), (Column(INTERCEPT, INTERCEPT), *design.columns)
            )

        return self.remember("what if", "intercept", compute)

    def flipped(self, rows: Sequence[int]) -> "Study":
        def compute() -> Study:
            y = self.design.y.copy()
            y[list(rows)] = 1 - y[list(rows)]
            return Study.of(replace(self.design, y=y))

        return self.remember("what if", tuple(rows), compute) if rows else self

    def _with_columns(self, X: Array, columns: tuple[Column, ...]) -> "Study":
        return Study.of(replace(self.design, X=X, columns=columns, terms=[column.name for column in columns]))

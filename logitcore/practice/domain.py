"""Formulas are compared by value on the model's own domain: η is real, π = logistic(η), and y is 0 or 1."""

from functools import cache

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.rows import logistic, row_weight
from logitcore.practice.expressions import value
from logitcore.practice.grammar import Node

type Outcomes = tuple[int, ...]


def same_on_domain(first: Node, second: Node, outcomes: Outcomes = (0, 1)) -> bool:
    names = _domain(outcomes)
    own, other = value(first, names), value(second, names)
    with np.errstate(all="ignore"):
        return bool((np.abs(own - other) / (1 + np.abs(other)) <= 1e-8).all())


@cache
def _domain(outcomes: Outcomes) -> dict[str, Array]:
    """Both tails, as far as 1 - pi by subtraction stays accurate, at points that no formula can single out."""
    eta, y = (grid.ravel() for grid in np.meshgrid(np.sinh(np.linspace(-3.31, 3.29, 24)), np.array(outcomes, float)))
    x, beta1 = 1.7 + np.cos(3 * eta), np.sin(5 * eta) - 0.3
    pi, weight = logistic(eta), row_weight(np.ones_like(eta), logistic(eta), logistic(-eta))
    return {"eta": eta, "pi": pi, "w": weight, "y": y, "x": x, "beta1": beta1, "beta0": eta - beta1 * x}

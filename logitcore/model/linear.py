"""The linear probability model, and the logit's average marginal effects to set beside its slopes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.basis import Basis
from logitcore.model.exact import as_fractions, invert, is_small
from logitcore.model.fit import Estimate
from logitcore.model.likelihood import logistic


@dataclass(frozen=True)
class LinearFit:
    estimate: Estimate
    fitted: Array
    shown: Array  # the same, as Fractions where the table is small
    coef: Array
    std_err: Array  # assuming one variance for all rows
    robust_std_err: Array  # HC1

    @property
    def outside(self) -> Array:
        return is_impossible(self.fitted)


def is_impossible(probability: Array) -> Array:
    return (probability < -1e-12) | (probability > 1 + 1e-12)


def least_squares(X: Array, y: Array, basis: Basis) -> LinearFit:
    R = basis.factor(X, np.ones(len(y)), y)[:-1]
    root = np.linalg.inv(R[:, :-1])  # root @ root.T is the inverse of Z'Z
    plain = Estimate(basis, root @ R[:, -1], root)
    fitted = plain.eta(X)
    errors, spare = y - fitted, len(y) - len(root) or np.nan
    usual = replace(plain, root=root * np.sqrt(errors @ errors / spare))
    robust = replace(plain, root=root @ (basis.factor(X, errors**2) @ root).T * np.sqrt(len(y) / spare))
    return LinearFit(
        usual,
        fitted,
        _exact_fits(X[:, basis.kept], y, fitted) if is_small(X) else fitted,
        *usual.reported(),
        robust.reported()[1],
    )


def _exact_fits(X: Array, y: Array, fitted: Array) -> Array:
    rows = as_fractions(X) if X.size else None
    inverse = None if rows is None else invert(rows.T @ rows)[0]
    return fitted if rows is None or inverse is None else rows @ (inverse @ (rows.T @ y.astype(int).astype(object)))


def marginal_effects(X: Array, eta: Array, beta: Array, switches: Sequence[Sequence[int]]) -> Array:
    """The mean change in pi per unit of each column: beta times the mean of pi (1 - pi).

    Each of `switches` lists the 0/1 columns of one category. For those it is the mean change in pi on moving every
    row from the reference level to that level.
    """
    effects = beta * np.mean(logistic(eta) * logistic(-eta))
    for columns in map(list, switches):
        base = eta - X[:, columns] @ beta[columns]
        effects[columns] = [np.mean(logistic(base + beta[j]) - logistic(base)) for j in columns]
    return effects

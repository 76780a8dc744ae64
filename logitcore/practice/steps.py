"""The steps of a hand calculation, each with the slips that people make in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from logitcore.lessons.point import Point
from logitcore.model.arrays import Array
from logitcore.model.likelihood import hessian, score
from logitcore.model.newton import newton_step
from logitcore.model.rows import logistic, row_loglik, row_residual, row_weight

type Values = dict[str, Any]  # X, y, n and beta, and then each step's result
type Rule = Callable[[Values], Any]
type Slip = tuple[str, str]  # a step, and the mistake made in it

ROUNDING = 1e-13


@dataclass(frozen=True)
class Step:
    title: str
    letter: str
    symbol: str  # LaTeX, as are the formulas
    formula: str
    rule: Rule
    slips: Mapping[str, Rule]
    per_row: bool = False
    formula_for_counts: str = ""  # where it differs


def _residual(v: Values) -> Array:
    return row_residual(v["y"], v["n"], v["pi"], 1 - v["pi"])


def _loglik(v: Values) -> Any:
    y, n, pi = v["y"], v["n"], v["pi"]
    # A student's π may be outside [0, 1]. Only the logarithms that the row uses can then spoil the sum.
    return row_loglik(y, n, np.log(np.where(y > 0, pi, 1)), np.log(np.where(y < n, 1 - pi, 1))).sum()


def _score(v: Values) -> Array:
    return score(v["X"], v["residual"])


def _hessian(v: Values) -> Array:
    return hessian(v["X"], v["weight"])


def _step(v: Values) -> Array:
    """By a general solver, since a student's H need not be symmetric or negative."""
    H = v["hessian"]
    if not np.isfinite(H).all() or np.linalg.matrix_rank(H) < len(H):
        return np.full(len(H), np.nan)
    return newton_step(v["score"], H, np.linalg.solve)


# A slip added here is recognised in Check my working. Each kind of question lists its own, so none of those changes.
STEPS = {
    "eta": Step(
        "Linear predictors",
        "η",
        r"\eta",
        r"X\beta",
        lambda v: v["X"] @ v["beta"],
        {
            "intercept-dropped": lambda v: v["X"] @ np.where((v["X"] == 1).all(axis=0), 0, v["beta"]),
            "base-ten": lambda v: v["X"] @ v["beta"] / np.log(10),
        },
        per_row=True,
    ),
    "pi": Step(
        "Probabilities",
        "π",
        r"\pi",
        r"\frac{e^\eta}{1+e^\eta}",
        lambda v: logistic(v["eta"]),
        {"odds-for-probability": lambda v: np.exp(v["eta"]), "complement": lambda v: logistic(-v["eta"])},
        per_row=True,
    ),
    "residual": Step(
        "Residuals",
        "r",
        "r",
        r"y-\pi",
        _residual,
        {
            "reversed-residual": lambda v: -_residual(v),
            "trials-left-out": lambda v: v["y"] - v["pi"],
            "share-for-count": lambda v: _residual(v) / v["n"],
        },
        per_row=True,
        formula_for_counts=r"y-n\pi",
    ),
    "weight": Step(
        "Weights",
        "w",
        "w",
        r"\pi(1-\pi)",
        lambda v: row_weight(v["n"], v["pi"], 1 - v["pi"]),
        {
            "half-a-weight": lambda v: v["n"] * v["pi"],
            "squared-residual": lambda v: v["residual"] ** 2,
            "trials-left-out": lambda v: v["pi"] * (1 - v["pi"]),
        },
        per_row=True,
        formula_for_counts=r"n\pi(1-\pi)",
    ),
    "loglik": Step(
        "Log-likelihood",
        "ℓ",
        r"\ell",
        r"\sum_i \log\left(\pi_i^{y_i}(1-\pi_i)^{1-y_i}\right)",
        _loglik,
        {
            "base-ten": lambda v: _loglik(v) / np.log(10),
            "mean-for-sum": lambda v: _loglik(v) / v["n"].sum(),
            "outcome-ignored": lambda v: _loglik(v | {"y": v["n"]}),
            "loss-for-loglik": lambda v: -_loglik(v),
            "log-forgotten": lambda v: (v["pi"] ** v["y"] * (1 - v["pi"]) ** (v["n"] - v["y"])).prod(),
        },
        formula_for_counts=r"\sum_i \left[y_i\log\pi_i + (n_i-y_i)\log(1-\pi_i)\right]",
    ),
    "score": Step(
        "Score",
        "U",
        "U",
        r"\sum_i x_i r_i",
        _score,
        {
            "variance-factor": lambda v: score(v["X"], v["residual"] * v["weight"] / v["n"]),
            "x-left-out": lambda v: score(np.ones_like(v["X"]), v["residual"]),
            "mean-for-sum": lambda v: _score(v) / v["n"].sum(),
            "reversed-residual": lambda v: -_score(v),
        },
    ),
    "hessian": Step(
        "Hessian",
        "H",
        "H",
        r"-\sum_i w_i x_i x_i^\top",
        _hessian,
        {
            "hessian-sign": lambda v: -_hessian(v),
            "x-not-squared": lambda v: np.where(np.eye(len(v["beta"])), -v["weight"] @ v["X"], _hessian(v)),
            "zero-off-diagonals": lambda v: np.diag(np.diag(_hessian(v))),
            "mean-for-sum": lambda v: _hessian(v) / v["n"].sum(),
        },
    ),
    "update": Step(
        "Newton update",
        "new β",
        r"\beta_{\mathrm{new}}",
        r"\beta - H^{-1}U",
        lambda v: v["beta"] + _step(v),
        {
            "newton-sign": lambda v: v["beta"] - _step(v),
            "elementwise-inverse": lambda v: v["beta"] - (1 / v["hessian"]) @ v["score"],
            "step-for-update": _step,
            "gradient-for-newton": lambda v: v["beta"] + v["score"],
        },
    ),
}


def answers(point: Point) -> Values:
    """Each step's right value, from the core. The update is NaN where H has no inverse."""
    found = {name: np.asarray(getattr(point.at, name)) for name in STEPS if name != "update"}
    found["score"] = point.balance.total.astype(float)
    step = newton_step(found["score"], found["hessian"]) if point.full_rank else np.nan
    return found | {"update": point.beta + step}


def shown_answer(point: Point, name: str) -> Any:
    """One of those, in fractions where that is possible."""
    if name == "update":
        return answers(point)[name] if point.exact_step is None else point.shown_beta + point.exact_step
    return point.balance.total if name == "score" else getattr(point.shown, name)


def work(point: Point, slip: Slip | None = None, adjust: Callable[[str, Array], Array] | None = None) -> Values:
    """Go through the steps, making one slip, and passing each result through `adjust`."""
    X, y, n = point.data
    values: Values = {"X": X, "y": y, "n": n, "beta": point.beta}
    with np.errstate(all="ignore"):
        for name, step in STEPS.items():
            rule = step.slips[slip[1]] if slip and slip[0] == name else step.rule
            result = np.asarray(rule(values))
            result = np.where(np.abs(result) < ROUNDING, 0.0, result)
            values[name] = adjust(name, result) if adjust else result
    return values

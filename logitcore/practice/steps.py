"""The steps of a hand calculation, each with the slips that people make in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from logitcore.model.arrays import Array
from logitcore.model.balance import balance
from logitcore.model.exact import LogSum, as_fractions, evaluate_exactly, exact_step
from logitcore.model.likelihood import evaluate, hessian, logistic, score
from logitcore.model.newton import newton_step

Values = dict[str, Any]
Rule = Callable[[Values], Any]


@dataclass(frozen=True)
class Step:
    title: str
    symbol: str  # LaTeX
    formula: str
    rule: Rule
    slips: Mapping[str, Rule]


def _factors(v: Values) -> Array:
    return np.where(v["y"] == 1, v["pi"], 1 - v["pi"])


def _loglik(v: Values) -> Any:
    return np.log(_factors(v)).sum()


def _score(v: Values) -> Array:
    return score(v["X"], v["residual"])


def _hessian(v: Values) -> Array:
    return hessian(v["X"], v["weight"])


def _step(v: Values) -> Array:
    """By a general solver, since a student's H need not be symmetric or negative."""
    H = v["hessian"]
    if not np.isfinite(H).all() or np.linalg.matrix_rank(H) < len(H):
        return np.full(len(H), np.nan)
    return np.linalg.solve(-H, v["score"])


STEPS = {
    "eta": Step(
        "Linear predictors",
        r"\eta",
        r"X\beta",
        lambda v: v["X"] @ v["beta"],
        {
            "intercept-dropped": lambda v: v["X"] @ (v["beta"] * ~(v["X"] == 1).all(axis=0)),
            "base-ten": lambda v: v["X"] @ v["beta"] / np.log(10),
        },
    ),
    "pi": Step(
        "Probabilities",
        r"\pi",
        r"\frac{e^\eta}{1+e^\eta}",
        lambda v: logistic(v["eta"]),
        {"odds-for-probability": lambda v: np.exp(v["eta"]), "complement": lambda v: logistic(-v["eta"])},
    ),
    "residual": Step(
        "Residuals", "r", r"y-\pi", lambda v: v["y"] - v["pi"], {"reversed-residual": lambda v: v["pi"] - v["y"]}
    ),
    "weight": Step(
        "Weights",
        "w",
        r"\pi(1-\pi)",
        lambda v: v["pi"] * (1 - v["pi"]),
        {"half-a-weight": lambda v: v["pi"], "squared-residual": lambda v: v["residual"] ** 2},
    ),
    "loglik": Step(
        "Log-likelihood",
        r"\ell",
        r"\sum_i \log\left(\pi_i^{y_i}(1-\pi_i)^{1-y_i}\right)",
        _loglik,
        {
            "base-ten": lambda v: _loglik(v) / np.log(10),
            "mean-for-sum": lambda v: _loglik(v) / len(v["y"]),
            "outcome-ignored": lambda v: np.log(v["pi"]).sum(),
            "loss-for-loglik": lambda v: -_loglik(v),
            "log-forgotten": lambda v: _factors(v).prod(),
        },
    ),
    "score": Step(
        "Score",
        "U",
        r"\sum_i x_i r_i",
        _score,
        {
            "variance-factor": lambda v: score(v["X"], v["residual"] * v["weight"]),
            "x-left-out": lambda v: score(np.ones_like(v["X"]), v["residual"]),
            "mean-for-sum": lambda v: _score(v) / len(v["y"]),
            "reversed-residual": lambda v: -_score(v),
        },
    ),
    "hessian": Step(
        "Hessian",
        "H",
        r"-\sum_i w_i x_i x_i^\top",
        _hessian,
        {
            "hessian-sign": lambda v: -_hessian(v),
            "x-not-squared": lambda v: np.where(np.eye(len(v["beta"])), -v["weight"] @ v["X"], _hessian(v)),
            "zero-off-diagonals": lambda v: np.diag(np.diag(_hessian(v))),
            "mean-for-sum": lambda v: _hessian(v) / len(v["y"]),
        },
    ),
    "update": Step(
        "Newton update",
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


@dataclass(frozen=True, eq=False)
class Exercise:
    """A small data set and a beta."""

    X: Array
    y: Array
    beta: Array
    exact_beta: tuple[LogSum, ...] | None = None
    invertible: bool = True

    @cached_property
    def keys(self) -> Values:
        """Each step's right value, from the core."""
        at = evaluate(self.X, self.y, self.beta)
        keys = {name: np.asarray(getattr(at, name)) for name in STEPS if name != "update"}
        keys["score"] = balance(self.X, at.residual).total
        step = newton_step(at.score, at.hessian)
        return keys | {"update": self.beta + (step if self.invertible else np.nan)}

    @cached_property
    def shown(self) -> Values:
        """The same as fractions where that is possible, with X and beta."""
        exact = self.exact_beta and evaluate_exactly(self.X, self.y, self.exact_beta)
        if not exact or not self.exact_beta:
            return self.keys | {"X": self.X, "beta": self.exact_beta or self.beta}
        shown = {name: getattr(exact, name) for name in STEPS if name != "update"}
        update, step = self.keys["update"], exact_step(exact)
        if step is not None:
            update = [b + LogSum(Fraction(d)) for b, d in zip(self.exact_beta, step, strict=True)]
        return shown | {"update": update, "X": as_fractions(self.X), "beta": self.exact_beta}

    def work(self, slip: tuple[str, str] | None = None, adjust: Callable[[str, Array], Array] | None = None) -> Values:
        """Go through the steps, making one slip (a step and a mistake), and passing each result through `adjust`."""
        values: Values = {"X": self.X, "y": self.y, "beta": self.beta}
        with np.errstate(all="ignore"):
            for name, step in STEPS.items():
                result = np.asarray((step.slips[slip[1]] if slip and slip[0] == name else step.rule)(values))
                result = np.where(np.abs(result) < 1e-13, 0.0, result)
                values[name] = adjust(name, result) if adjust else result
        return values

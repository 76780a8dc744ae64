"""Questions whose answer is a number, a vector or a matrix."""

import math
from fractions import Fraction

import numpy as np

from logitcore.model.exact import LogSum, invert, recognise_root
from logitcore.model.fit import fit
from logitcore.notation import chain, matrix, tex, typeset
from logitcore.practice.dice import Dice
from logitcore.practice.question import Question, compute, data_table, setting, stated
from logitcore.practice.steps import STEPS, Exercise
from logitcore.practice.working import solution

_ASKED = {
    "pi": (r"the probabilities $\pi_i$", []),
    "residual": ("the residuals", ["odds-for-probability", "complement"]),
    "weight": ("the weight of each row in the Hessian", []),
    "loglik": (r"the log-likelihood $\ell$", []),
    "score": ("the score $U = (U_0, U_1)$", []),
    "hessian": ("the Hessian $H$", []),
}


def one_step(name: str, dice: Dice) -> Question:
    exercise, (wanted, earlier) = dice.exercise(), _ASKED[name]
    slips = [(name, slip) for slip in STEPS[name].slips] + [("pi", slip) for slip in earlier]
    wrong = {slip[1]: exercise.work(slip)[name] for slip in slips}
    return compute(f"{setting(exercise)}Find {wanted}.", exercise.shown[name], wrong, solution(exercise, name))


def likelihood(dice: Dice) -> Question:
    exercise = dice.exercise()
    pi = exercise.shown["pi"]
    factors = np.where(exercise.y == 1, pi, 1 - pi)
    key = exercise.shown["loglik"].exp()
    slips = {"sum-for-product": factors.sum(), "outcome-ignored": pi.prod(), "complement": (1 - factors).prod()}
    product = chain(factors, r"\cdot")
    lines = [*solution(exercise, "pi"), stated(f"L = {product}", key)]
    return compute(f"{setting(exercise)}Find the likelihood $L$.", key, slips, lines)


def log_odds(dice: Dice) -> Question:
    odds = dice.odds()
    pi, key = odds / (1 + odds), LogSum.log(odds)
    slips = {"base-ten": math.log10(odds), "log-forgotten": odds, "odds-for-probability": math.log(pi)}
    lines = [rf"\frac{{\pi}}{{1-\pi}} = {tex(pi)} \div {tex(1 - pi)} = {tex(odds)}", stated(r"\eta", key)]
    prompt = rf"An event has probability $\pi = {tex(pi)}$. Find its log-odds $\eta$."
    return compute(prompt, key, slips | {"complement": -float(key)}, lines)


def two_groups(dice: Dice, *, intercept: bool = True) -> tuple[Exercise, str]:
    """Two groups that each have both outcomes, at their MLE, and their description."""
    sizes = [dice.pick([3, 4, 5, 6]) for _ in range(2)]
    events = [1 + dice.below(size - 1) for size in sizes]
    x = np.repeat([0.0, 1.0], sizes)
    y = np.concatenate([np.arange(size) < count for size, count in zip(sizes, events, strict=True)]).astype(float)
    X = np.column_stack([np.ones(len(x)), x]) if intercept else x[:, None]
    beta = fit(X, y).coef
    exact = recognise_root(X, y, beta)
    assert exact is not None
    table = data_table(x=[0, 1], **{r"\text{rows}": sizes, r"\text{events}": events})
    model = r"\beta_0 + \beta_1 x" if intercept else r"\beta x"
    return Exercise(X, y, beta, tuple(exact)), f"The model is $\\eta = {model}$, and the data are\n\n{table}\n\n"


def group_mle(dice: Dice) -> Question:
    exercise, text = two_groups(dice)
    first, second = exercise.shown["pi"][[0, -1]]
    slips = {
        "base-ten": exercise.beta / math.log(10),
        "complement": -exercise.beta,
        "odds-for-probability": [math.log(first), math.log(second / first)],
        "log-forgotten": np.exp(exercise.beta),
    }
    odds = [share / (1 - share) for share in (first, second)]
    lines = [
        rf"U = 0 \text{{ makes each }} \pi \text{{ its group's share: }} {typeset([first, second])}",
        rf"e^{{\beta_0}} = {tex(odds[0])}, \quad e^{{\beta_0 + \beta_1}} = {tex(odds[1])}",
        stated(r"\hat\beta", exercise.exact_beta),
    ]
    return compute(text + r"Find the MLE $(\hat\beta_0, \hat\beta_1)$.", exercise.exact_beta, slips, lines)


def residual_sum(dice: Dice) -> Question:
    exercise, text = two_groups(dice, intercept=False)
    residual, zero = exercise.shown["residual"], exercise.X[:, 0] == 0
    key = residual.sum()
    slips = {"sum-without-intercept": 0, "reversed-residual": -key, "mean-for-sum": key / len(residual)}
    lines = [
        r"x = 1: \text{ the score equation makes these residuals sum to } 0",
        r"x = 0: \quad \eta = 0 \text{ and } \pi = \frac{1}{2} \text{ whatever } \beta \text{ is}",
        rf"\sum_i (y_i - \pi_i) = {int(exercise.y[zero].sum())} - \frac{{{zero.sum()}}}{{2}} = {tex(key)}",
    ]
    return compute(text + "There is no intercept. Find the sum of all the residuals at the MLE.", key, slips, lines)


def standard_error(dice: Dice) -> Question:
    exercise, _ = two_groups(dice)
    information = -exercise.shown["hessian"]
    inverse, determinant = invert(information)
    assert inverse is not None
    key, own = fit(exercise.X, exercise.y).std_err[1], information[1, 1]
    slips = {"elementwise-inverse": own**-0.5, "variance-for-error": inverse[1, 1], "not-inverted": own**0.5}
    lines = [
        rf"\det(-H) = {tex(determinant)}, \quad (-H)^{{-1}} = {matrix(inverse)}",
        rf"\mathrm{{SE}} = \sqrt{{{tex(inverse[1, 1])}}} \approx {tex(key)}",
    ]
    prompt = f"At the MLE,\n\n$$-H = {matrix(information)}$$\n\nFind the standard error of the second coefficient."
    return compute(prompt, key, slips, lines)


def newton_update(dice: Dice) -> Question:
    """From zero, where every weight is 1/4 and the step can be done on paper."""
    drawn = dice.exercise()
    exercise = Exercise(drawn.X, drawn.y, np.zeros(2), (LogSum(), LogSum()))
    slips = {
        slip: exercise.work(("update", slip))["update"] for slip in STEPS["update"].slips if slip != "step-for-update"
    }
    slips["zero-off-diagonals"] = exercise.work(("hessian", "zero-off-diagonals"))["update"]
    prompt = setting(exercise) + r"Take one full Newton step. Find the new $(\beta_0, \beta_1)$."
    return compute(prompt, exercise.shown["update"], slips, solution(exercise, "update"))


def error_variance(dice: Dice) -> Question:
    start, slope, x = Fraction(1 + dice.below(4), 10), Fraction(1 + dice.below(3), 20), 1 + dice.below(3)
    P = start + slope * x
    key = P * (1 - P)
    prompt = (
        f"A linear probability model says $P = {float(start):g} + {float(slope):g}x$. "
        f"Find the variance of the error $Y - P$ at $x = {x}$."
    )
    lines = [f"P = {tex(P)}", stated(r"\mathrm{Var} = P(1-P)^2 + (1-P)P^2 = P(1-P)", key)]
    return compute(prompt, key, {"half-a-weight": P, "squared-residual": (1 - P) ** 2}, lines)

"""Questions that offer one true statement among three that are each a named mistake."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from logitcore.lessons.linear import least_squares
from logitcore.lessons.rivals import newton_from
from logitcore.model.fit import fit, fit_own
from logitcore.model.numerics.preparing import prepare
from logitcore.notation import tex, typeset
from logitcore.practice.dice import Dice, line_through
from logitcore.practice.kinds.calculations import two_groups
from logitcore.practice.question import Option, Question, Redraw, data_table, require_distinct, setting


class Claim(NamedTuple):
    mistake: str
    false: str
    true: str
    numbers: str  # what shows the one false and the other true


def one_true(opening: str, claims: list[Claim], dice: Dice) -> Question:
    """The first claim always appears, true or false. The true option is drawn like any other."""
    chosen = dice.shuffled([claims[0], *dice.shuffled(claims[1:])[:3]])
    options = [Option(chosen[0].true), *(Option(claim.false, claim.mistake, claim.numbers) for claim in chosen[1:])]
    solution = chosen[0].true, chosen[0].numbers
    return Question(opening + "Which statement is true?", solution, tuple(dice.shuffled(options)))


def model(dice: Dice) -> Question:
    odds = dice.odds()
    pi, other = odds / (1 + odds), 2 * odds / (1 + 2 * odds)
    opening = rf"In a logit model two rows have odds ${tex(odds)}$ and ${tex(2 * odds)}$. "
    return one_true(
        opening,
        [
            Claim(
                "iid-logistic",
                "Their outcomes are independent draws from one logistic law.",
                "Their outcomes are independent, with different laws.",
                rf"They are Bernoulli, with $\pi = {tex(pi)}$ and $\pi = {tex(other)}$.",
            ),
            Claim(
                "y-is-p",
                "Each outcome equals its probability, 0 or 1.",
                "Each outcome is 0 or 1, but its probability is neither.",
                f"The first probability is ${tex(pi)}$.",
            ),
            Claim(
                "logit-for-logistic",
                r"The logistic function turns $\pi$ into log-odds.",
                r"The logistic function turns log-odds into $\pi$.",
                rf"It takes $\eta \approx {tex(math.log(odds))}$ to ${tex(pi)}$.",
            ),
            Claim(
                "cdf-for-pdf",
                r"The logistic density at $\eta$ is the row's probability.",
                r"The logistic cdf at $\eta$ is the row's probability.",
                f"In the first row the cdf is ${tex(pi)}$ and the density is ${tex(pi * (1 - pi))}$.",
            ),
            Claim(
                "log-of-difference",
                r"A row's log-odds are $\log(\pi - \log(1-\pi))$.",
                r"A row's log-odds are $\log(\pi) - \log(1-\pi)$.",
                f"In the first row they are about ${tex(math.log(odds))}$, "
                f"not ${tex(math.log(pi - math.log(1 - pi)))}$.",
            ),
        ],
        dice,
    )


def at_the_maximum(dice: Dice) -> Question:
    point, text = two_groups(dice)
    residual, pi = point.shown.residual, point.shown.pi
    total = (point.data.y - 0.5)[point.data.X[:, 1] == 0].sum()
    if not total:
        raise Redraw
    shares = typeset(pi[[0, -1]])
    return one_true(
        text + "It is fitted by maximum likelihood. ",
        [
            Claim(
                "residuals-vanish",
                "The score equations make each residual zero.",
                "The score is zero although none of the residuals is.",
                f"The first group's residuals are ${tex(residual[0])}$ and ${tex(-pi[0])}$, and they cancel in total.",
            ),
            Claim(
                "sum-without-intercept",
                "Refitted with no intercept, the residuals sum to zero.",
                "Refitted with no intercept, their sum is not zero.",
                f"Without the intercept the residuals sum to ${tex(Fraction(total))}$.",
            ),
            Claim(
                "never-closed-form",
                "The estimates can be found only by an iterative method.",
                "The estimates can be written down without iterating.",
                rf"The fitted probabilities are the shares ${shares}$, "
                rf"so $\hat\beta = {typeset(point.exact_beta)}$.",
            ),
            Claim(
                "y-is-p",
                "Each fitted probability is exactly 0 or exactly 1.",
                "Each fitted probability is its group's share.",
                f"The fitted probabilities are ${shares}$.",
            ),
        ],
        dice,
    )


def curvature(dice: Dice) -> Question:
    point = dice.point()
    H = point.shown.hessian
    require_distinct([point.at.hessian[0, 1], np.array(0.0), point.at.hessian[0, 0]])
    here = f"Here $H = {typeset(H)}$."
    asked = one_true(
        setting(point),
        [
            Claim(
                "one-mixed-partial",
                r"Every entry of $H$ is the mixed derivative in $\beta_0$ and $\beta_1$.",
                r"Two entries of $H$ are the mixed derivative in $\beta_0$ and $\beta_1$.",
                here,
            ),
            Claim(
                "zero-off-diagonals",
                "The rows are independent, so the off-diagonal entries of $H$ are zero.",
                "The rows are independent, yet $H$ is not a diagonal matrix.",
                here,
            ),
            Claim(
                "hessian-sign",
                "The weights are positive, so $H$ is positive definite.",
                "The two columns are independent, so $H$ is negative definite.",
                here,
            ),
            Claim(
                "rank-and-separation",
                r"Flipping one outcome would change $H$ at this same $\beta$.",
                r"Flipping one outcome would leave $H$ the same at this $\beta$.",
                rf"$H$ uses only $x$ and the weights ${typeset(point.shown.weight)}$.",
            ),
        ],
        dice,
    )
    return replace(asked, named_here={"rank-and-separation": "outcomes-in-hessian"})


def newton(dice: Dice) -> Question:
    n, start = dice.pick([3, 4, 5, 6]), dice.pick([-5, -4, 4, 5])
    events = 1 + dice.below(n - 1)
    X, y = np.ones((n, 1)), (np.arange(n) < events).astype(float)
    first, second = newton_from(fit(X, y), np.array([float(start)]), halve=False)[:2]
    if second.loglik > first.loglik - 0.1:
        raise Redraw
    numbers = rf"Here $U \approx {tex(first.score[0])}$ and $H \approx {tex(first.hessian[0, 0])}$"
    numbers += f", so the step is about ${tex(first.step[0])}$."
    return one_true(
        rf"An intercept-only model has {n} rows, with $y = 1$ in {events}. "
        rf"Newton's method starts at $\beta = {start}$. ",
        [
            Claim(
                "newton-always-works",
                "The log-likelihood is concave, so the first full step raises it.",
                "The log-likelihood is concave, yet the first full step lowers it.",
                rf"It takes $\ell$ from about ${tex(first.loglik)}$ to ${tex(second.loglik)}$.",
            ),
            Claim(
                "newton-sign",
                "The first full step points the opposite way to the score.",
                "The first full step points the same way as the score does.",
                numbers,
            ),
            Claim(
                "gradient-for-newton",
                "The first full step has the same length as the score has.",
                "The first full step is much longer than the score.",
                numbers,
            ),
            Claim(
                "never-closed-form",
                "The maximum of this model has no closed form at all.",
                "The maximum of this model is the log of the observed odds.",
                rf"It is $\log({events}/{n - events})$.",
            ),
        ],
        dice,
    )


def _split(dice: Dice) -> tuple[list[int], list[int]]:
    """Rows with every 0 below every 1."""
    x = sorted(dice.shuffled(range(8))[: dice.pick([4, 5])])
    cut = 1 + dice.below(len(x) - 1)
    return x, [int(at >= cut) for at in range(len(x))]


def separated(dice: Dice) -> Question:
    x, y = _split(dice)
    result, cut = fit_own(line_through(x, y), with_limits=False), y.index(1)
    late = result.path[20]
    split = f"$x = {(x[cut - 1] + x[cut]) / 2:g}$ splits the outcomes, so a steeper curve always fits better."
    return one_true(
        f"An intercept and a slope are fitted to\n\n{data_table(x=x, y=y)}\n\n",
        [
            Claim(
                "root-always-exists",
                "The log-likelihood is concave, so the score has a root.",
                "The log-likelihood is concave, but the score has no root.",
                split,
            ),
            Claim(
                "small-score",
                "Newton's score falls below 0.001, so it has found a maximum.",
                "Newton's score falls below 0.001 with no maximum in sight.",
                f"After 20 steps it is that small, yet the slope is about ${tex(late.beta[1], 3)}$ and still growing.",
            ),
            Claim(
                "rank-and-separation",
                "The outcomes are separated, so $H$ is singular.",
                "The outcomes are separated, yet $H$ is invertible.",
                rf"At $\beta = 0$, $H = {typeset(result.path[0].hessian)}$, which has full rank.",
            ),
            Claim(
                "residuals-vanish",
                "Some finite slope makes every one of the residuals zero.",
                "No finite slope makes any one of the residuals zero.",
                rf"At every finite $\beta$, $\ell$ is below 0. After 20 steps it is about ${tex(late.loglik, 2)}$.",
            ),
        ],
        dice,
    )


def has_an_estimate(dice: Dice) -> Question:
    x = sorted(dice.shuffled(range(8))[:5])
    x = sorted([*x, x[1 + dice.below(3)]])
    wanted = [None, "root-always-exists", "root-always-exists", "ties-overlap"]
    options = []
    for pattern in dice.shuffled(range(1, 63)):
        y = [pattern >> at & 1 for at in range(6)]
        ones, zeros = ([value for value, own in zip(x, y, strict=True) if own == side] for side in (1, 0))
        low, high = sorted([ones, zeros], key=lambda side: (min(side), max(side)))
        gap = min(high) - max(low)
        mistake = None if gap < 0 else "root-always-exists" if gap else "ties-overlap"
        if mistake in wanted:
            wanted.remove(mistake)
            why = f"One outcome has $x \\le {max(low)}$ and the other has $x \\ge {min(high)}$, so they do not overlap."
            options.append(Option(f"$y = {typeset(y)}$", mistake, why if mistake else ""))
    prompt = f"An intercept and a slope are fitted at $x = {typeset(x)}$. Which outcomes have a finite MLE?"
    solution = (f"Only {next(o.text for o in options if not o.mistake)} has 0s and 1s that overlap along $x$.",)
    return Question(prompt, solution, tuple(dice.shuffled(options)))


def linear(dice: Dice) -> Question:
    x, y = _split(dice)
    data = line_through(x, y)
    line = least_squares(data, prepare(data).basis)
    worst = line.furthest_row
    inside = line.fitted[(line.fitted > 0.011) & (line.fitted < 0.989)]
    if abs(line.fitted[worst] - 0.5) < 0.511 or not inside.size:
        raise Redraw
    P, ends = inside[0], f"${tex(float(line.shown[0]))}$ and ${tex(float(line.shown[-1]))}$"
    return one_true(
        f"A straight line for $P(Y=1)$ is fitted to\n\n{data_table(x=x, y=y)}\n\n",
        [
            Claim(
                "same-model",
                "The line is the logit model, written in another way.",
                "The line can predict values that the logit model cannot.",
                f"At $x = {x[worst]}$ the line gives about ${tex(line.fitted[worst])}$.",
            ),
            Claim(
                "no-least-squares",
                "Least squares cannot be computed on these outcomes.",
                "Least squares cannot be computed on their logits.",
                f"On $y$ it gives a slope of about ${tex(line.estimate.coef[1])}$. The logits of 0 and 1 are infinite.",
            ),
            Claim(
                "variance-biases",
                "Unequal variances bias the slope even if the line is right.",
                "Unequal variances make the usual standard errors unreliable.",
                f"They change the slope's error from ${tex(line.estimate.std_err[1])}$ to a robust "
                f"${tex(line.robust_std_err[1])}$.",
            ),
            Claim(
                "iid-normal",
                "A linear model gives all of the outcomes one distribution.",
                "A linear model gives each outcome a mean of its own.",
                f"The first and last fitted means are about {ends}.",
            ),
            Claim(
                "mean-of-event",
                "The mean of $Y$ at a given $x$ is either 0 or 1.",
                "The mean of $Y$ at a given $x$ is a probability.",
                rf"Where $P \approx {tex(P)}$, the mean is $1 \cdot P + 0 \cdot (1-P) = P$.",
            ),
        ],
        dice,
    )

"""Each true-or-false statement, judged on the numbers that its own question prints, by routes apart from the core."""

import re
from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, special, stats

from logitcore.practice.kinds import KINDS, question
from tests.cases import individuals, with_ones
from tests.practice.test_questions import printed

SEEDS = range(150)


def fractions(text):
    """Every number in some LaTeX, with a logarithm taken where one is written."""
    found = re.findall(r"(-?)(\\log )?(?:\\frac\{(\d+)\}\{(\d+)\}|(\d+))", text)
    values = [
        (sign, log, float(Fraction(int(top or whole), int(bottom or 1)))) for sign, log, top, bottom, whole in found
    ]
    return [(-1 if sign else 1) * (np.log(value) if log else value) for sign, log, value in values]


def model(asked):
    odds = np.array(fractions(asked.prompt))
    pi, eta = odds / (1 + odds), np.log(odds)
    laws = [stats.bernoulli(own) for own in pi]
    same = np.allclose
    return {
        "Their outcomes are independent draws from one logistic law.": same(laws[0].cdf(0.5), laws[1].cdf(0.5)),
        "Their outcomes are independent, with different laws.": not same(laws[0].pmf(1), laws[1].pmf(1)),
        "Each outcome equals its probability, 0 or 1.": np.isin(pi, [0, 1]).all(),
        "Each outcome is 0 or 1, but its probability is neither.": not np.isin(pi, laws[0].support()).any(),
        r"The logistic function turns $\pi$ into log-odds.": same(special.expit(pi), eta),
        r"The logistic function turns log-odds into $\pi$.": same(special.expit(eta), pi),
        r"The logistic density at $\eta$ is the row's probability.": np.isclose(stats.logistic.pdf(eta), pi).any(),
        r"The logistic cdf at $\eta$ is the row's probability.": same(stats.logistic.cdf(eta), pi),
        r"A row's log-odds are $\log(\pi - \log(1-\pi))$.": np.isclose(np.log(pi - np.log(1 - pi)), eta).any(),
        r"A row's log-odds are $\log(\pi) - \log(1-\pi)$.": same(np.log(pi) - np.log(1 - pi), eta),
    }


def balance(asked):
    sizes, events = np.array(printed(asked, r"\\text\{rows\}")), np.array(printed(asked, r"\\text\{events\}"))
    X, y = individuals(with_ones([0, 1]), events, sizes)
    full, bare = sm.Logit(y, X).fit(disp=0), sm.Logit(y, X[:, 1]).fit(disp=0)
    closed_form = np.allclose(full.params, np.diff(special.logit(events / sizes), prepend=0))
    vanishes = np.isclose(full.resid_response, 0)
    sums_to_zero = np.isclose(bare.resid_response.sum(), 0)
    return {
        "The score equations make each residual zero.": vanishes.all(),
        "The score is zero although none of the residuals is.": np.allclose(full.model.score(full.params), 0)
        and not vanishes.any(),
        "Refitted with no intercept, the residuals sum to zero.": sums_to_zero,
        "Refitted with no intercept, their sum is not zero.": not sums_to_zero,
        "The estimates can be found only by an iterative method.": not closed_form,
        "The estimates can be written down without iterating.": closed_form,
        "Each fitted probability is exactly 0 or exactly 1.": np.isin(full.predict(), [0, 1]).all(),
        "Each fitted probability is its group's share.": np.allclose(full.predict(), np.repeat(events / sizes, sizes)),
    }


def table(asked):
    return with_ones(printed(asked, "x")), np.array(printed(asked, "y"))


def curvature(asked):
    X, y = table(asked)
    beta = [fractions(text)[0] for text in re.findall(r"\\beta_\d = (.*?)\$", asked.prompt)]
    H = sm.Logit(y, X).hessian(beta)
    flipped = [sm.Logit(np.abs(y - flip), X).hessian(beta) for flip in np.eye(len(y))]
    unchanged = [np.allclose(own, H) for own in flipped]
    mixed, eigenvalues = np.isclose(H, H[0, 1]), np.linalg.eigvalsh(H)
    return {
        r"Every entry of $H$ is the mixed derivative in $\beta_0$ and $\beta_1$.": mixed.all(),
        r"Two entries of $H$ are the mixed derivative in $\beta_0$ and $\beta_1$.": mixed[[0, 1], [1, 0]].all(),
        "The rows are independent, so the off-diagonal entries of $H$ are zero.": np.isclose(H[0, 1], 0),
        "The rows are independent, yet $H$ is not a diagonal matrix.": not np.isclose(H[0, 1], 0),
        "The weights are positive, so $H$ is positive definite.": eigenvalues.min() > 0,
        "The two columns are independent, so $H$ is negative definite.": eigenvalues.max() < -1e-9,
        r"Flipping one outcome would change $H$ at this same $\beta$.": not all(unchanged),
        r"Flipping one outcome would leave $H$ the same at this $\beta$.": all(unchanged),
    }


def newton(asked):
    n, _, events, start = fractions(asked.prompt)
    peer = sm.Logit(np.arange(n) < events, np.ones((int(n), 1)))
    U = peer.score([start])[0]
    step = -U / peer.hessian([start])[0, 0]
    rise = peer.loglike([start + step]) - peer.loglike([start])
    closed_form = np.isclose(peer.fit(disp=0).params[0], np.log(events / (n - events)))
    return {
        "The log-likelihood is concave, so the first full step raises it.": rise > 0,
        "The log-likelihood is concave, yet the first full step lowers it.": rise < 0,
        "The first full step points the opposite way to the score.": step * U < 0,
        "The first full step points the same way as the score does.": step * U > 0,
        "The first full step has the same length as the score has.": np.isclose(abs(step), abs(U)),
        "The first full step is much longer than the score.": abs(step) > 5 * abs(U),
        "The maximum of this model has no closed form at all.": not closed_form,
        "The maximum of this model is the log of the observed odds.": closed_form,
    }


def separation(asked):
    X, y = table(asked)
    peer, beta, sign = sm.Logit(y, X), np.zeros(2), 2 * y - 1
    # Stiemke's lemma: the score has a root exactly if positive weights can balance the signed rows.
    has_root = optimize.linprog(np.zeros(len(y)), A_eq=X.T * sign, b_eq=[0, 0], bounds=(1, None)).success
    invertible = all(np.linalg.matrix_rank(peer.hessian(own)) == 2 for own in ([0, 0], [-3, 1], [2, -0.5]))
    for _ in range(20):
        beta = beta - np.linalg.solve(peer.hessian(beta), peer.score(beta))
    small = np.linalg.norm(peer.score(beta)) < 0.001
    log_misses = np.array([special.log_expit(-sign * (X @ (scale * beta))) for scale in (0, 1, 1e6)])
    return {
        "The log-likelihood is concave, so the score has a root.": has_root,
        "The log-likelihood is concave, but the score has no root.": not has_root,
        "Newton's score falls below 0.001, so it has found a maximum.": small and has_root,
        "Newton's score falls below 0.001 with no maximum in sight.": small and not has_root,
        "The outcomes are separated, so $H$ is singular.": not invertible,
        "The outcomes are separated, yet $H$ is invertible.": invertible and not has_root,
        "Some finite slope makes every one of the residuals zero.": np.isinf(log_misses).all(axis=1).any(),
        "No finite slope makes any one of the residuals zero.": np.isfinite(log_misses).all(),
    }


def linear(asked):
    X, y = table(asked)
    line = sm.OLS(y, X).fit()
    outside = ((line.fittedvalues < 0) | (line.fittedvalues > 1)).any()

    # Suppose a line is right, with P inside (0, 1) at these x, and go through every pattern of outcomes.
    P = 0.05 + 0.06 * X[:, 1]
    patterns = np.array(list(np.ndindex(*[2] * len(y))))
    chance = np.where(patterns, P, 1 - P).prod(axis=1)
    estimates = patterns @ np.linalg.pinv(X).T
    unbiased = np.isclose(chance @ estimates[:, 1], 0.06)
    variance = chance @ (estimates[:, 1] - 0.06) ** 2
    squared_errors = ((patterns - estimates @ X.T) ** 2).sum(axis=1)
    usual = chance @ squared_errors / (len(y) - 2) * np.linalg.inv(X.T @ X)[1, 1]
    means = chance @ patterns
    return {
        "The line is the logit model, written in another way.": not outside,
        "The line can predict values that the logit model cannot.": outside,
        "Least squares cannot be computed on these outcomes.": not np.isfinite(line.params).all(),
        "Least squares cannot be computed on their logits.": np.isinf(special.logit(y)).any(),
        "Unequal variances bias the slope even if the line is right.": not unbiased,
        "Unequal variances make the usual standard errors unreliable.": not np.isclose(
            usual, variance, rtol=1e-9, atol=0
        ),
        "A linear model gives all of the outcomes one distribution.": np.allclose(line.fittedvalues, y.mean()),
        "A linear model gives each outcome a mean of its own.": np.diff(line.fittedvalues).all(),
        "The mean of $Y$ at a given $x$ is either 0 or 1.": np.isin(means, [0, 1]).all(),
        "The mean of $Y$ at a given $x$ is a probability.": np.allclose(means, P),
    }


JUDGES = {
    "model-claims": model,
    "balance-claims": balance,
    "hessian-claims": curvature,
    "newton-claims": newton,
    "separation-claims": separation,
    "linear-claims": linear,
}


def test_every_kind_of_statement_has_a_judge():
    assert JUDGES.keys() == {kind for kind in KINDS if question(kind, 0).prompt.endswith("Which statement is true?")}


@pytest.mark.filterwarnings("ignore:.*overflow:RuntimeWarning")
@pytest.mark.parametrize("kind", JUDGES)
def test_only_the_key_is_true(kind):
    seen = set()
    for seed in SEEDS:
        asked = question(kind, seed)
        truths = JUDGES[kind](asked)
        for option in asked.options:
            assert truths[option.text] == (option.mistake is None), (seed, option.text)
            seen.add(option.text)
    assert seen == truths.keys()

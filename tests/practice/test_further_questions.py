"""The keys of the questions on inference, learning and effects, worked out again from what the student reads."""

import re

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import brentq, minimize_scalar
from scipy.special import expit, logit
from scipy.stats import binom, chi2, chisquare, norm
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from statsmodels.stats.proportion import proportions_ztest

from logitcore.practice.kinds import KINDS, question
from logitcore.practice.quiz import quiz
from logitcore.practice.skills import FURTHER_CHAPTERS
from tests.cases import with_ones
from tests.practice.test_skill_questions import has_a_maximum, near, numbers, odds, one_group, peer
from tests.released.test_numbers import fingerprint

SEEDS = range(60)
FURTHER = [kind for kind, own in KINDS.items() if own.topic in FURTHER_CHAPTERS]
_ARRAY = r"\$\$\\begin\{array\}\{.*?\} (.*?) \\end\{array\}\$\$"


def given(asked):
    """The numbers in the prompt's sentences, apart from those in a statement of the penalty's convention."""
    return numbers(re.sub(rf"{_ARRAY}|\^2|^A penalised fit .*? in it\.", "", asked.prompt))


def cells(asked, which=0):
    """A table's lines, without the cells that are headings."""
    lines = re.findall(_ARRAY, asked.prompt)[which].replace(r"\hline ", "").split(r" \\ ")
    lines = [[float(own) for own in line.split(" & ") if re.fullmatch(r"-?[\d.]+", own)] for line in lines]
    return np.array([line for line in lines if line])


def slope_of(function, at):
    """By central differences."""
    at = np.array(at, dtype=float)
    steps = np.eye(at.size).reshape(at.size, *at.shape) * 1e-5
    return np.reshape([(function(at + step) - function(at - step)) / 2e-5 for step in steps], at.shape)


def profile(asked, slope):
    _, sizes, events = cells(asked)

    def loss(intercept):
        eta = intercept + slope * np.array([0, 1])
        return -(events * eta - sizes * np.logaddexp(0, eta)).sum()

    return -minimize_scalar(loss, bounds=(-20, 20), method="bounded").fun


def added_columns(levels):
    return np.linalg.matrix_rank(with_ones(np.eye(int(levels)))) - 1


def penalised(beta, loglik, C):
    """scikit-learn's objective, divided by C."""
    return (C * -loglik + beta[1:] @ beta[1:] / 2) / C


# Each of these gives the key of a typed answer.


def ratio_test(asked):
    _, levels, before, after = given(asked)
    return -2 * np.log(np.exp(before) / np.exp(after)), added_columns(levels)


def wald_statistic(asked):
    slope, error = given(asked)
    return chi2.isf(2 * norm.sf(abs(slope), scale=error), 1)


def score_statistic(asked):
    n, events, pi = given(asked)
    return proportions_ztest(events, n, pi, prop_var=pi)[0] ** 2


def slope_interval(asked):
    slope, variance, level, multiplier = given(asked)
    assert multiplier == round(norm.interval(level / 100)[1], 3)
    return norm.interval(1 - 2 * norm.sf(multiplier), slope, variance**0.5)


def read_profile(asked):
    slopes, logliks = cells(asked, 1).T
    assert_allclose([profile(asked, own) for own in slopes], logliks, atol=0.03)
    best = slopes[logliks.argmax()]
    cut = profile(asked, best) - chi2.ppf(0.95, 1) / 2
    ends = [brentq(lambda own: profile(asked, own) - cut, best, best + side, xtol=1e-4) for side in (-9, 9)]
    return [min(slopes, key=lambda own: abs(own - end)) for end in ends]


def firth_slope(asked):
    from firthmodels import FirthLogisticRegression

    x, sizes, events = cells(asked).astype(int)
    y = np.concatenate([np.arange(size) < count for size, count in zip(sizes, events, strict=True)])
    return FirthLogisticRegression().fit(np.repeat(x, sizes)[:, None], y).coef_.item()


def pearson_term(asked):
    n, events, pi = given(asked)
    return chisquare([events, n - events], [n * pi, n * (1 - pi)]).statistic


def fitted_count(asked):
    intercept, slope, n, x = given(asked)
    return binom.mean(n, expit(intercept + slope * x))


def residual_df(slopes, groups):
    X = np.vander(np.arange(groups), int(slopes) + 1)
    return sm.GLM(np.ones((int(groups), 2)), X, sm.families.Binomial()).df_resid


def deviance_per_df(asked):
    slopes, _, groups, deviance = given(asked)
    return deviance / residual_df(slopes, groups)


def mean_loss(X, y):
    return lambda beta: metrics.log_loss(y, expit(X @ beta))


def descent_step(asked):
    (x, y, pi), (*beta, rate) = cells(asked), given(asked)
    assert_allclose(expit(with_ones(x) @ beta), pi, atol=5.1e-5)
    return beta - rate * slope_of(mean_loss(with_ones(x), y), beta)


def loss_gradient(asked):
    model, beta = peer(asked)
    return slope_of(mean_loss(model.exog, model.endog), beta)


def safe_rate(asked):
    """The rate at which an update stops shrinking the distance from the minimum."""
    n, *eigenvalues = given(asked)
    return brentq(lambda rate: np.linalg.norm(np.eye(2) - rate * np.diag(eigenvalues) / n, 2) - 1, 1e-6, 1e3)


def penalised_gradient(asked):
    C, *rest = given(asked)
    beta, U = np.reshape(rest, (2, 2))
    return slope_of(lambda own: penalised(own, U @ own, C), beta)


def penalised_loss(asked):
    C, *beta, loglik = given(asked)
    return penalised(np.array(beta), loglik, C)


def penalised_score(asked):
    C, *beta = given(asked)
    return slope_of(lambda own: penalised(own, 0, C), beta)


def boundary(asked):
    b0, b1, b2, _, threshold, x1 = given(asked)
    return brentq(lambda x2: expit(b0 + b1 * x1 + b2 * x2) - threshold, -99, 99)


def count_errors(asked):
    pi, y = cells(asked).T
    return metrics.confusion_matrix(y, pi >= given(asked)[1], labels=[0, 1]).ravel()[1:3]


def cases(asked):
    """What was observed and what was predicted, for each case in the table."""
    counts = cells(asked)[1:].ravel().astype(int)
    return np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)


def table_share(asked):
    if "precision" in asked.prompt:
        return metrics.precision_score(*cases(asked))
    return metrics.recall_score(*cases(asked), pos_label=int("recall" in asked.prompt))


def dose(asked, pi=None):
    intercept, slope, *rest = given(asked)
    return brentq(lambda x: expit(intercept + slope * x) - (pi or rest[0]), 0, 99)


def ratio_over(slope, change):
    return odds(expit(slope * change - 1)) / odds(expit(-1))


def rescale_ratio(asked):
    ratio, first, second = given(asked)
    return ratio_over(brentq(lambda slope: ratio_over(slope, first) - ratio, 0, 1), second)


def effect_at(asked, curve=expit):
    *beta, x = given(asked)
    return slope_of(lambda own: curve(np.polyval(beta[::-1], own)), x)


def average_effect(asked):
    slope, *pi = given(asked)
    return slope_of(lambda move: expit(logit(pi) + slope * move).mean(), 0)


def indicator_effect(asked):
    intercept, slope, shift, *_, x = given(asked)
    return expit(intercept + slope * x + shift) - expit(intercept + slope * x)


def probit_change(asked):
    eta, heights, slopes = cells(asked).T
    assert_allclose([norm.cdf(eta), norm.pdf(eta)], [heights, slopes], atol=5.1e-5)
    intercept, slope, *x = given(asked)
    return np.diff(norm.cdf(intercept + slope * np.array(x))).item()


def probit_row(asked):
    intercept, slope, x, y = given(asked)
    return sm.Probit([y, 1 - y], [1, 0]).score([intercept + slope * x]).item()


TYPED = {
    "ratio-test": ratio_test,
    "wald-statistic": wald_statistic,
    "score-statistic": score_statistic,
    "ratio-interval": lambda asked: np.exp(norm.interval(0.95, *given(asked)[:2])),
    "slope-interval": slope_interval,
    "read-profile": read_profile,
    "firth-slope": firth_slope,
    "pearson-term": pearson_term,
    "fitted-count": fitted_count,
    "deviance-per-df": deviance_per_df,
    "descent-step": descent_step,
    "cross-entropy": lambda asked: metrics.log_loss(*cells(asked)[1:]),
    "loss-gradient": loss_gradient,
    "safe-rate": safe_rate,
    "penalised-gradient": penalised_gradient,
    "penalised-loss": penalised_loss,
    "penalised-score": penalised_score,
    "boundary": boundary,
    "count-errors": count_errors,
    "table-share": table_share,
    "dose": dose,
    "median-dose": lambda asked: dose(asked, 0.5),
    "change-ratio": lambda asked: ratio_over(*given(asked)),
    "rescale-ratio": rescale_ratio,
    "effect-at": effect_at,
    "average-effect": average_effect,
    "square-effect": effect_at,
    "indicator-effect": indicator_effect,
    "probit-change": probit_change,
    "probit-effect": lambda asked: effect_at(asked, norm.cdf),
    "probit-row": probit_row,
}
# These keys come from a printed table or constant, or the other library stops early.
ROUGH = {"ratio-interval": 1e-4, "firth-slope": 1e-3, "probit-change": 1e-3, "probit-effect": 5e-4, "probit-row": 2e-3}


# Each of these says whether one option is true, reason and all.


def deviance_test(asked, text):
    assert_allclose(chi2.isf(0.05, cells(asked)[0]), cells(asked)[1], atol=0.005)
    _, levels, before, after, *_ = given(asked)
    drop, df = before - after, added_columns(levels)
    is_so = text.startswith("Yes") == (chi2.sf(drop, df) < 0.05)
    return is_so and numbers(text) == pytest.approx([drop, df, chi2.isf(0.05, df)], abs=0.005)


def p_value_words(asked, text):
    slope, error, p = given(asked)
    assert p == pytest.approx(2 * norm.sf(abs(slope), scale=error), rel=0.05)
    return text.startswith("If $x$ had no effect") and numbers(text) == [p]


def wald_words(asked, text):
    n, (events, wald, ratio) = given(asked)[0], cells(asked)
    fits = [one_group(n, own).fit(disp=0) for own in events]
    assert_allclose([own.tvalues[0] ** 2 for own in fits], wald, atol=0.051)
    assert_allclose([2 * (own.llf - own.model.loglike([0])) for own in fits], ratio, atol=0.051)
    stronger = binom.cdf(np.minimum(events, n - events), n, 0.5).argmin()
    assert wald.argmin() == stronger
    return text.startswith(f"Sample {'AB'[stronger]}") and "loses its force" in text


def coverage_words(asked, text):
    slope, error, level, *ends, _ = given(asked)
    assert_allclose(norm.interval(level / 100, slope, error), ends, atol=0.0052)
    return "cover the true value" in text


def interval_words(asked, text):
    ratio, _, low, high = given(asked)
    assert np.sqrt(low * high) == pytest.approx(ratio, rel=0.01)
    if low < 1 < high:
        return "compatible" in text
    return text.startswith("There is evidence that") and ("raises" in text) == (low > 1)


def open_interval_words(asked, text):
    cut, low = profile(asked, 15) - chi2.ppf(0.95, 1) / 2, given(asked)[1]
    assert profile(asked, low - 0.051) < cut < profile(asked, low + 0.051)
    return "no upper limit" in text and numbers(text) == [low]


def deviance_words(asked, text):
    slopes, _, groups, deviance, df, critical, _ = given(asked)
    assert (df, critical) == (residual_df(slopes, groups), round(chi2.isf(0.05, df), 2))
    verdict = "evidence of a poor fit" if chi2.sf(deviance, df) < 0.05 else "no sign of a poor fit"
    return verdict in text and numbers(text) == [deviance, critical]


def rows_deviance_words(asked, text):
    x, chances = np.random.default_rng(int(given(asked)[0])).random((2, 40))
    fitted = sm.Logit(chances < x, with_ones(x)).fit(disp=0)
    pi = fitted.predict()
    assert fitted.llf == pytest.approx(pi @ logit(pi) + np.log1p(-pi).sum())  # in which no outcome appears
    return text.startswith("Nothing, because")


def rate_words(asked, text):
    (n, events), (beta, loss, gradient) = given(asked), cells(asked).T
    model, away = one_group(n, events), beta - logit(events / n)
    assert_allclose([-model.loglike([own]) / n for own in beta], loss, atol=0.0011)
    assert_allclose([-model.score([own])[0] / n for own in beta], gradient, atol=0.0007)
    if abs(away[-1]) < 0.005:
        return "settled" in text
    return "jump across" in text if (away[1:] * away[:-1] < 0).all() else "creep" in text and (away * away[0] > 0).all()


def strength_words(asked, text):
    slope, *strengths = given(asked)
    x = np.sign(slope) * np.arange(6)[:, None]
    fits = (LogisticRegression(alpha=1 / C, solver="newton-cholesky").fit(x, [0, 0, 1, 0, 1, 1]) for C in strengths)
    before, after = (abs(own.coef_.item()) for own in fits)
    return ("further from" if after > before else "nearer to") in text and after > 0


def minimum_words(asked, text):
    (x, y), (C,) = cells(asked), given(asked)
    slope = LogisticRegression(alpha=1 / C, solver="newton-cholesky").fit(x[:, None], y).coef_.item()
    assert not has_a_maximum(x, y) and 0.01 < abs(slope) < 5
    return "costs more" in text


def threshold_words(asked, text):
    pi, y = np.repeat(np.linspace(0.005, 0.995, 100), 2), np.tile([0, 1], 100)
    before, after = (np.array([(pi[y == 0] >= own).sum(), (pi[y == 1] < own).sum()]) for own in given(asked)[1:3])
    return re.findall("more|fewer", text) == ["more" if own > 0 else "fewer" for own in after - before]


def accuracy_words(asked, text):
    observed, predicted = cases(asked)
    accuracy = metrics.accuracy_score(observed, predicted)
    assert given(asked)[-1] == pytest.approx(100 * accuracy, abs=0.051)
    if "%" in text:
        return near(
            accuracy, (metrics.recall_score if "finds" in text else metrics.precision_score)(observed, predicted)
        )
    return (accuracy < (observed == 0).mean()) == ("less often" in text)


def dose_words(asked, text):
    intercept, slope, _ = given(asked)
    pi = expit(intercept + slope * numbers(text)[0])
    return "one half" in text and (odds(pi) if "odds" in text else pi) == pytest.approx(0.5, abs=0.006)


def unit_words(asked, text):
    slope = given(asked)[2]
    return "the odds" in text and "times" not in text and near(numbers(text)[1], ratio_over(slope, 0.01))


def effect_words(asked, text):
    slope, effect, _ = given(asked)
    assert 0 < effect / slope < 0.25 and ("raises" in text) == (effect > 0)
    return text.startswith("On average") and "percentage points" in text and near(numbers(text)[0], abs(100 * effect))


def scales_words(asked, text):
    by_logit, by_probit = given(asked)
    x = np.linspace(-1.5, 1.5, 9) / by_probit
    assert_allclose(expit(by_logit * x), norm.cdf(by_probit * x), atol=0.02)
    return "much alike" in text


def cancel_words(asked, text):
    eta = np.array([0, 2])
    factors = slope_of(lambda move: norm.logcdf(eta + move).sum(), np.zeros(2)) / norm.sf(eta)
    assert numbers(asked.solution[0])[-4::2] == pytest.approx(factors, abs=0.005)
    return text.startswith("The probit's score weights")


CHOSEN = {
    "deviance-test": deviance_test,
    "p-value-words": p_value_words,
    "wald-words": wald_words,
    "coverage-words": coverage_words,
    "interval-words": interval_words,
    "open-interval-words": open_interval_words,
    "deviance-words": deviance_words,
    "rows-deviance-words": rows_deviance_words,
    "rate-words": rate_words,
    "strength-words": strength_words,
    "minimum-words": minimum_words,
    "threshold-words": threshold_words,
    "accuracy-words": accuracy_words,
    "dose-words": dose_words,
    "unit-words": unit_words,
    "effect-words": effect_words,
    "scales-words": scales_words,
    "cancel-words": cancel_words,
}


def test_every_kind_is_checked_here():
    assert {*TYPED, *CHOSEN} == set(FURTHER)


@pytest.mark.parametrize("kind", TYPED)
def test_a_typed_key(kind):
    for seed in SEEDS:
        asked = question(kind, seed)
        assert_allclose(asked.target.key, TYPED[kind](asked), ROUGH.get(kind, 1e-6), 1e-7, err_msg=asked.prompt)


@pytest.mark.parametrize("kind", CHOSEN)
def test_only_the_key_is_true_and_each_other_option_is_answered_with_numbers(kind):
    for seed in SEEDS[:30]:
        asked = question(kind, seed)
        for option in asked.options:
            assert CHOSEN[kind](asked, option.text) == (option.mistake is None), (asked.prompt, option.text)
            assert option.mistake is None or re.search(r"\d", option.why)


def test_the_penalty_is_scikit_learns():
    x, y, C = np.arange(6.0), np.array([0, 0, 0, 1, 1, 1]), 0.4
    fitted = LogisticRegression(alpha=1 / C, solver="newton-cholesky", tol=1e-12).fit(x[:, None], y)
    beta, model = [*fitted.intercept_, *fitted.coef_[0]], sm.Logit(y, with_ones(x))
    assert_allclose(slope_of(lambda own: penalised(own, model.loglike(own), C), beta), 0, atol=1e-7)


# Students' own working. `r` rounds a value as it is written down.


def chance(eta, r):
    return r(1 / r(1 + r(np.exp(-eta))))


def by_hand(kind, asked, r):
    match kind, given(asked):
        case "wald-statistic", [slope, error]:
            return r(slope / error) ** 2
        case "score-statistic", [n, events, pi]:
            return (events - n * pi) ** 2 / r(n * pi * (1 - pi))
        case "ratio-interval", [slope, error, *_]:
            return np.exp([r(slope + side * r(1.96 * error)) for side in (-1, 1)])
        case "slope-interval", [slope, variance, _, multiplier]:
            return [slope + side * r(multiplier * r(variance**0.5)) for side in (-1, 1)]
        case "pearson-term", [n, events, pi]:
            return sum(r((events - n * pi) ** 2 / own) for own in (n * pi, n * (1 - pi)))
        case "fitted-count", [intercept, slope, n, x]:
            return n * chance(intercept + slope * x, r)
        case "descent-step", [*beta, rate]:
            x, y, pi = cells(asked)
            errors = np.array([r(own) for own in pi]) - y
            gradient = [r(r(sum(r(own) for own in errors * column)) / 3) for column in (1, x)]
            return [own - r(rate * slope) for own, slope in zip(beta, gradient, strict=True)]
        case "cross-entropy", _:
            _, y, pi = cells(asked)
            return r(sum(r(-np.log(own)) for own in np.where(y, pi, 1 - pi))) / 3
        case "safe-rate", [n, _, large]:
            return 2 / r(large / n)
        case "boundary", [b0, b1, b2, _, threshold, x1]:
            return r(r(np.log(r(odds(threshold)))) - b0 - b1 * x1) / b2
        case "dose", [intercept, slope, pi]:
            return r(r(np.log(r(odds(pi)))) - intercept) / slope
        case "change-ratio", [slope, change]:
            return r(np.exp(slope)) ** change
        case "rescale-ratio", [ratio, first, second]:
            return np.exp(r(r(np.log(ratio)) * second / first))
        case "effect-at" | "square-effect", [*beta, x]:
            pi = chance(np.polyval(beta[::-1], x), r)
            return np.polyval(np.polyder(beta[::-1]), x) * r(pi * (1 - pi))
        case "indicator-effect", [intercept, slope, shift, *_, x]:
            return chance(intercept + slope * x + shift, r) - chance(intercept + slope * x, r)
        case "probit-change", [intercept, slope, first, last]:
            return r(norm.cdf(intercept + slope * last)) - r(norm.cdf(intercept + slope * first))
        case "probit-row", [intercept, slope, x, y]:
            pi, density = r(norm.cdf(intercept + slope * x)), r(norm.pdf(intercept + slope * x))
            return density / (pi if y else pi - 1)


@pytest.mark.parametrize("kind", [kind for kind in TYPED if by_hand(kind, question(kind, 0), float) is not None])
@pytest.mark.parametrize("habit", [".3g", ".4g", ".3f", ".15g"])
def test_honest_rounding_is_right(kind, habit):
    for seed in SEEDS:
        asked = question(kind, seed)
        answer = np.ravel(by_hand(kind, asked, lambda value: float(format(value, habit))))
        assert asked.check(", ".join(format(own, habit) for own in answer)).verdict == "correct", asked.prompt


@pytest.mark.parametrize("kind", TYPED)
def test_the_leeway_for_rounding_takes_in_no_answer_that_is_three_per_cent_out(kind):
    for asked in (question(kind, seed) for seed in SEEDS[:20]):
        assert asked.check(", ".join(f"{1.03 * own:.5f}" for own in np.ravel(asked.target.key))).verdict == "incorrect"


@pytest.mark.parametrize(
    ("kind", "form"),
    [
        *[("wald-statistic", "z^2 = {}"), ("wald-statistic", "W = {}"), ("score-statistic", "χ² = {}")],
        *[("ratio-test", "G^2 = {}, df = {}"), ("ratio-interval", "[{}, {}]")],
        *[
            ("ratio-interval", "CI = ({}; {})"),
            ("read-profile", "lower = {}, upper = {}"),
        ],
        *[("dose", "x = {}"), ("median-dose", "LD50 = {}"), ("boundary", "x2 = {}"), ("change-ratio", "OR = {}")],
        *[("effect-at", "dπ/dx = {}"), ("average-effect", "AME = {}"), ("count-errors", "FP = {}, FN = {}")],
        *[
            ("cross-entropy", "L = {}"),
            ("cross-entropy", "J = {}"),
            ("safe-rate", "α = {}"),
            ("pearson-term", "X^2 = {}"),
        ],
        *[
            ("descent-step", "b0 = {}, b1 = {}"),
            ("penalised-gradient", "∇J = ({}, {})"),
            ("table-share", "recall = {}"),
        ],
    ],
)
def test_an_answer_under_its_usual_name(kind, form):
    asked = question(kind, 1)
    assert asked.check(form.format(*(f"{own:.5g}" for own in np.ravel(asked.target.key)))).verdict == "correct"


def test_stored_answers_and_quiz_numbers_go_on_naming_the_same_questions():
    assert fingerprint((kind, seed) for kind in FURTHER[:49] for seed in range(30)) == "c4687bba8b25413c"
    quizzes = [quiz(number, topic) for topic in ("inference", "learning", "effects") for number in range(1, 6)]
    assert fingerprint(own for questions in quizzes for own in questions) == "fdba349a28258fc6"

from itertools import pairwise

import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from logitcore import evaluate, fit
from logitcore.model.inference import predict, wald
from logitcore.model.nested import term_tests
from logitcore.model.newton import maximise
from logitcore.model.objective import Restricted
from tests.cases import arrays, assert_matches, layer, likelihood, simulated, summary_of, with_ones

seeds = st.integers(0, 10**6)
LOG2 = np.log(2)


def test_intercept_only():
    result = fit(np.ones((3, 1)), [1, 0, 1])
    assert_allclose([result.coef[0], result.path[-1].hessian[0, 0]], [LOG2, -2 / 3], rtol=1e-12)
    assert np.exp(result.loglik) == pytest.approx(4 / 27, rel=1e-12)


def test_two_groups():
    result = fit(with_ones([0, 0, 0, 1, 1, 1]), [1, 0, 0, 1, 1, 0])
    assert_allclose(result.coef, [-LOG2, 2 * LOG2], rtol=1e-12)
    assert_allclose(-result.path[-1].hessian, [[4 / 3, 2 / 3], [2 / 3, 2 / 3]], rtol=1e-12)
    assert_allclose(result.path[0].score, [0, 1 / 2], atol=1e-15)
    assert_allclose(result.path[1].beta, [-2 / 3, 4 / 3], rtol=1e-12)


@pytest.mark.parametrize("case", layer("fit"))
def test_cases(case):
    X, y = arrays(case["file"], **case["options"])
    result = fit(X, y)
    assert_matches(result, case)
    if "lr_p" in case:
        summary = summary_of(X, y)
        found = [-summary.null_deviance / 2, summary.model_test.p]
        assert_allclose(found, [case["null_log_likelihood"], case["lr_p"]], rtol=1e-9)
        assert_allclose(wald(result.coef, result.std_err).p, case["wald_p"], rtol=1e-9)
        assert next(term_tests(likelihood(X, y), result, [[X.shape[1] - 1]])).p == pytest.approx(case["lr_p"], rel=1e-9)


@pytest.mark.parametrize("file", ["diverge_leverage.csv", "diverge_6rows.csv"])
def test_a_step_is_halved_only_when_the_loglik_would_fall(file):
    X, y = arrays(file)
    path = fit(X, y).path
    assert any(iterate.halvings for iterate in path)
    for before, after in pairwise(path):
        at = evaluate(X, y, before.beta)
        step = np.linalg.solve(-at.hessian, at.score)
        assert_allclose(after.beta, before.beta + step / 2**after.halvings, rtol=1e-9, atol=1e-12)
        assert after.loglik >= before.loglik - 1e-12
        if after.halvings:
            assert evaluate(X, y, before.beta + step / 2 ** (after.halvings - 1)).loglik < before.loglik


@given(seeds, st.sampled_from([2, 4, 15]))
def test_agrees_with_statsmodels(seed, p):
    X, y = simulated(seed, 250, p)
    result, peer = fit(X, y), sm.Logit(y, X).fit(disp=0, tol=1e-12)
    tests, summary = wald(result.coef, result.std_err), summary_of(X, y)
    assert_allclose(
        [result.coef, result.std_err, tests.z, tests.p], [peer.params, peer.bse, peer.tvalues, peer.pvalues]
    )
    assert_allclose([tests.low, tests.high], peer.conf_int().T, atol=1e-9)
    assert_allclose([summary.aic, summary.bic, summary.mcfadden], [peer.aic, peer.bic, peer.prsquared], atol=1e-6)
    band = peer.get_prediction(X[:5]).summary_frame()
    assert_allclose(predict(result.estimate, X[:5]), band[["predicted", "ci_lower", "ci_upper"]].T)


@pytest.mark.parametrize("case", [case for case in layer("fit") if not case.values[0]["options"]])
def test_each_terms_test_is_a_refit_without_it(case):
    X, y = arrays(case["file"])
    result, columns = fit(X, y), range(1, X.shape[1])
    for j, test in zip(columns, term_tests(likelihood(X, y), result, [[j] for j in columns]), strict=True):
        smaller = fit(np.delete(X, j, axis=1), y)
        assert test.df == result.rank - smaller.rank
        assert test.statistic == pytest.approx(2 * (result.loglik - smaller.loglik), abs=1e-7)


@given(seeds, st.sampled_from([1e-200, 1e-9, 1, 1e9, 1e200]), st.sampled_from([0, 2000, 1.7e12, 1e15]))
def test_row_order_units_and_offsets_do_not_matter(seed, unit, offset):
    X, y = simulated(seed, 80, 3)
    X[:, 2] = np.round(10 * X[:, 2])
    order = np.random.default_rng(seed).permutation(len(y))
    plain, moved = fit(X, y), fit((X * [1, unit, 1] + [0, 0, offset])[order], y[order])
    assert moved.status == plain.status == "finite"
    assert_allclose(moved.coef[1:] * [unit, 1], plain.coef[1:], rtol=1e-9)
    assert_allclose(moved.std_err[1:] * [unit, 1], plain.std_err[1:], rtol=1e-9)


def test_a_decimal_sum_is_aliased():
    X, y = simulated(2, 60, 3)
    a, b = np.round(X[:, 1] + 1e6, 2), np.round(X[:, 2], 2)
    result = fit(with_ones(a, b, np.round(a + b, 2)), y)
    assert (result.status, result.aliased) == ("rank_deficient", [3])
    assert_allclose(result.coef[:3], fit(with_ones(a, b), y).coef, rtol=1e-9)


def test_the_later_column_is_aliased_even_when_it_is_the_intercept():
    X, y = arrays("dummy_trap.csv", intercept=False)
    result = fit(np.column_stack([X, np.ones(len(y))]), y)
    assert result.aliased == [4]
    assert_allclose(result.coef[:4], sm.Logit(y, X).fit(disp=0).params)


def test_no_prediction_for_a_row_that_breaks_a_dependence():
    X, y = simulated(3, 50, 2)
    pi = predict(fit(X[:, [0, 1, 1]], y).estimate, np.array([[1.0, 2, 2], [1, 2, 3]]))[0]
    assert np.isnan(pi).tolist() == [False, True]


@pytest.mark.parametrize(
    ("columns", "y"),
    [
        ([[1, 2, 3, 4, 5, 1e12]], [0, 1, 0, 1, 1, 1]),
        ([[1, 2, 3, 4, 5, 1e12]], [0, 1, 0, 1, 1, 0]),
        ([[0, 1, 1 + 1e-9, 2]], [0, 1, 0, 1]),
        ([[-1, -1, -1, 1, 1, 1, -70, 90], [0, 0, 0, 0, 0, 0, 1, 1]], [0, 0, 1, 0, 1, 1, 0, 1]),
    ],
)
def test_extreme_but_finite_maxima_at_80_digits(columns, y):
    X = with_ones(*columns)
    result = fit(X, y)
    assert result.status == "finite"
    with mpmath.workdps(80):
        Z, beta = mpmath.matrix(X.tolist()), mpmath.matrix(result.coef.tolist())
        for _ in range(8):
            pi = [1 / (1 + mpmath.exp(-eta)) for eta in Z * beta]
            information = Z.T * mpmath.diag([p * (1 - p) for p in pi]) * Z
            beta += information**-1 * Z.T * (mpmath.matrix(y) - mpmath.matrix(pi))
        std_err = [float(mpmath.sqrt((information**-1)[j, j])) for j in range(len(beta))]
    assert_allclose(result.coef, [float(b) for b in beta], rtol=1e-6, atol=1e-12)
    assert_allclose(result.std_err, std_err, rtol=1e-6)


def test_holding_a_coefficient_is_a_fit_with_an_offset():
    X, y = simulated(4)
    held = Restricted(likelihood(X, y), np.array([0, 0, 0.7, 0]), np.eye(4)[:, [0, 1, 3]])
    peer = sm.Logit(y, X[:, [0, 1, 3]], offset=0.7 * X[:, 2]).fit(disp=0, tol=1e-12)
    top = maximise(held, np.zeros(3))[-1]
    assert_allclose([*(top.beta + top.step), top.loglik], [*peer.params, peer.llf])


@pytest.mark.parametrize("kind", ["ordinary", "an empty cell", "a copied column", "separated"])
def test_each_terms_test_on_wide_data(kind):
    X, y = simulated(6, 1500, 25)
    rows = np.ones(len(y), dtype=bool)
    if kind == "an empty cell":
        X[:, -1] = X[:, -1] > 2
        y, rows = np.maximum(y, X[:, -1]), X[:, -1] == 0
    elif kind == "a copied column":
        X[:, -1] = X[:, -2]
    elif kind == "separated":
        y = (X[:, 1] > 0) * 1.0

    def deviance(columns):
        own = X[rows][:, columns]
        return sm.GLM(y[rows], own, family=sm.families.Binomial()).fit(tol=1e-13).deviance

    first, second = term_tests(likelihood(X, y), fit(X, y), [[1], [2, 3]])
    others = list(range(25 if kind in ("ordinary", "separated") else 24))
    full = 0 if kind == "separated" else deviance(others)
    assert (first.df, second.df) == (1, 2)
    assert first.statistic == pytest.approx(deviance([0, *others[2:]]) - full, abs=1e-7)
    assert second.statistic == pytest.approx(
        0 if kind == "separated" else deviance([0, 1, *others[4:]]) - full, abs=1e-7
    )

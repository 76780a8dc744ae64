"""The mathematics behind the lessons."""

from fractions import Fraction as F

import mpmath
import numpy as np
import pytest
import scipy.stats
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit

from logitcore import evaluate, fit
from logitcore.model import distribution
from logitcore.model.balance import balance, residual_kinds
from logitcore.model.curvature import curvature, ellipse
from logitcore.model.exact import LogSum, evaluate_exactly, exact_step, invert, recognise_root
from logitcore.model.firth import firth
from logitcore.model.linear import least_squares, marginal_effects
from logitcore.model.routes import correct_digits, gradient_ascent, irls_update, newton_from
from logitcore.model.surface import surface
from logitcore.notation import equals, text
from tests.cases import arrays, simulated, with_ones

THREE = with_ones([0, 1, 2]), np.array([0.0, 1, 1])
GROUPS = with_ones([0, 0, 0, 1, 1, 1]), np.array([1.0, 0, 0, 1, 1, 0])


def test_three_points_in_fractions():
    at = evaluate_exactly(*THREE, [LogSum(), LogSum.log(F(2))])
    assert (at.score.tolist(), at.loglik.exp()) == ([F(1, 30), F(11, 15)], F(4, 15))
    assert (-at.hessian).tolist() == [[F(569, 900), F(122, 225)], [F(122, 225), F(194, 225)]]
    assert (invert(-at.hessian)[1], exact_step(at).tolist()) == (F(113, 450), [F(-166, 113), F(401, 226)])


@given(
    st.lists(st.tuples(st.integers(-4, 4), st.integers(0, 1)), min_size=1, max_size=8),
    st.fractions(F(1, 4), 4, max_denominator=4),
    st.sampled_from([F(4), F(9), F(1, 4), F(4, 9)]),
)
def test_exact_and_floating_results_agree(rows, base, ratio):
    X, y = with_ones([x / 2 for x, _ in rows]), np.array([float(y) for _, y in rows])
    exact = evaluate_exactly(X, y, [LogSum.log(base), LogSum.log(ratio)])
    assume(exact)
    for name, value in vars(evaluate(X, y, np.log([float(base), float(ratio)]))).items():
        assert_allclose(np.array(getattr(exact, name), dtype=float), value, atol=1e-12)


def test_only_a_true_root_is_called_exact():
    assert [value.exp() for value in recognise_root(*GROUPS, fit(*GROUPS).coef)] == [F(1, 2), 4]
    assert recognise_root(*THREE, np.log([1, 2])) is None


def test_long_fractions_become_decimals():
    long = F(10**7 + 1, 3 * 10**7)
    assert (text(long), equals(long), text(F(-1, 3)), text(0.50001), equals(0.5)) == (
        "0.3333",
        r"\approx",
        "−1/3",
        "0.5000",
        r"\approx",
    )


def test_only_response_residuals_balance():
    X, y = simulated(0)
    peer = sm.GLM(y, X, family=sm.families.Binomial()).fit(tol=1e-14)
    for name, residual in residual_kinds(evaluate(X, y, fit(X, y).coef), y).items():
        assert_allclose(residual, getattr(peer, "resid_" + name.lower()), rtol=1e-7)
        assert balance(X, residual).total.any() == (name != "Response")


def test_eigenvalues_and_inverse_of_a_raw_cubic():
    X, y = arrays("year_cubic.csv")
    result = fit(X, y)
    weight = evaluate(X, y, result.coef).weight
    found = curvature(X, weight, result.basis)
    with mpmath.workdps(80):
        Z = mpmath.matrix(X.tolist())
        H = -Z.T * mpmath.diag(weight.tolist()) * Z
        assert_allclose(found.eigenvalues, [float(value) for value in mpmath.eigsy(H)[0]], rtol=1e-6)
        assert_allclose(found.inverse, np.array(((-H) ** -1).tolist(), dtype=float), rtol=1e-6)


def test_a_dependent_column_gives_a_zero_eigenvalue():
    X = GROUPS[0][:, [0, 1, 1]]
    found = curvature(X, np.full(6, 0.25), fit(X, GROUPS[1]).basis)
    assert_allclose(found.eigenvalues, np.linalg.eigvalsh(-X.T @ X / 4), atol=1e-14)
    assert found.inverse is None


def test_the_ellipse_is_the_chi_squared_contour():
    result = fit(*GROUPS)
    offsets = ellipse(result.coef, result.estimate.spread) - result.coef
    assert_allclose(((offsets @ [[4 / 3, 2 / 3], [2 / 3, 2 / 3]]) * offsets).sum(axis=1), -2 * np.log(0.05))


def test_the_surface_is_the_loglik():
    X, y = simulated(1, 50, 3)
    beta = np.array([0.1, 0.2, 0.3])
    grid = surface(X[:, 1:], y, X @ beta, beta[1:], np.array([[-1.0, 1], [-2, 2]]))
    assert grid.loglik[3, 20] == pytest.approx(evaluate(X, y, [0.1, grid.first[3, 20], grid.second[3, 20]]).loglik)


def test_full_steps_from_three_run_away():
    X, y = np.ones((3, 1)), np.array([1.0, 0, 1])
    full, halved = (newton_from(X, y, fit(X, y).basis, np.array([3.0]), halve=halve) for halve in (False, True))
    assert_allclose([iterate.beta[0] for iterate in full], [3, -3.329, 15.59, -1.97e6], rtol=2e-3)
    assert halved[-1].beta[0] == pytest.approx(np.log(2))


def test_irls_takes_the_newton_step_and_digits_double():
    X, y = simulated(2)
    result = fit(X, y)
    assert_allclose(irls_update(X, evaluate(X, y, result.path[1].beta), result.basis)[1], result.path[2].beta)
    digits = correct_digits(result.path, result)
    assert digits[3] > 1.8 * digits[2] > 1.8**2 * digits[1] > 0


def test_centring_speeds_gradient_ascent():
    X, y = simulated(3, 100, 2)
    X[:, 1] += 30
    raw, centred = (gradient_ascent(X, y, np.zeros(2), 1, 200, column) for column in (None, 0))
    assert_allclose(raw[0][1], raw[2] * X.T @ (y - 0.5))
    assert_allclose(centred[0][-1], fit(X, y).coef, rtol=1e-6)
    assert (np.diff(raw[1]) >= 0).all() and raw[1][-1] < centred[1][-1] - 1


@pytest.mark.parametrize("data", [THREE, GROUPS, arrays("joint_sep.csv"), arrays("quasi_empty_cell.csv")])
def test_firth_against_a_direct_maximisation(data):
    X, y = data

    def loss(beta):
        pi = expit(X @ beta)
        return -scipy.stats.bernoulli.logpmf(y, pi).sum() - np.linalg.slogdet(X.T * (pi * (1 - pi)) @ X)[1] / 2

    peer = minimize(loss, np.zeros(X.shape[1]), method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-13})
    assert_allclose(firth(X, y, fit(X, y).basis).beta, peer.x, atol=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_the_linear_model_and_marginal_effects_match_statsmodels(seed):
    X, y = simulated(seed)
    X[:, 3] = X[:, 3] > 0
    result, peer = fit(X, y), sm.OLS(y, X).fit()
    line = least_squares(X, y, result.basis)
    assert_allclose([line.coef, line.std_err, line.robust_std_err], [peer.params, peer.bse, peer.HC1_se])
    effects = marginal_effects(X, X @ result.coef, result.coef, [[3]])
    assert_allclose(effects[1:], sm.Logit(y, X).fit(disp=0).get_margeff(dummy=True).margeff)


def test_the_logistic_distribution():
    t, law = np.linspace(-9, 9, 7), scipy.stats.logistic(1, 2)
    assert_allclose([distribution.cdf(t, 1, 2), distribution.pdf(t, 1, 2)], [law.cdf(t), law.pdf(t)])

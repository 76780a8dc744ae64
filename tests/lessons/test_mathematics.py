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

from logitcore import evaluate, fit
from logitcore.lessons import distribution
from logitcore.lessons.balance import balance, residual_kinds
from logitcore.lessons.curvature import curvature, ellipse
from logitcore.lessons.exact import evaluate_exactly, exact_step, in_fractions, invert, recognise_root
from logitcore.lessons.linear import least_squares
from logitcore.lessons.logsum import LogSum
from logitcore.lessons.point import Point
from logitcore.lessons.rivals import correct_digits, gradient_ascent, irls_update, newton_from
from logitcore.lessons.surface import surface
from logitcore.notation import equals, text
from tests.cases import arrays, individuals, likelihood, simulated, simulated_counts, with_ones

THREE = with_ones([0, 1, 2]), np.array([0.0, 1, 1])
GROUPS = with_ones([0, 0, 0, 1, 1, 1]), np.array([1.0, 0, 0, 1, 1, 0])


def test_three_points_in_fractions():
    at = evaluate_exactly(in_fractions(likelihood(*THREE)), [LogSum(), LogSum.log(F(2))])
    assert (at.score.tolist(), at.loglik.exp()) == ([F(1, 30), F(11, 15)], F(4, 15))
    assert (-at.hessian).tolist() == [[F(569, 900), F(122, 225)], [F(122, 225), F(194, 225)]]
    assert (invert(-at.hessian)[1], exact_step(at).tolist()) == (F(113, 450), [F(-166, 113), F(401, 226)])


@given(
    st.lists(st.tuples(st.integers(-4, 4), st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=8),
    st.fractions(F(1, 4), 4, max_denominator=4),
    st.sampled_from([F(4), F(9), F(1, 4), F(4, 9)]),
)
def test_exact_and_floating_results_agree(rows, base, ratio):
    x, y, failures = np.array(rows).T
    X, n = with_ones(x / 2), y + failures
    exact = evaluate_exactly(in_fractions(likelihood(X, y, n)), [LogSum.log(base), LogSum.log(ratio)])
    assume(exact)
    for own, value in zip(exact, evaluate(X, y, np.log([float(base), float(ratio)]), n), strict=True):
        assert_allclose(np.array(own, dtype=float), value, atol=1e-12)


def test_only_a_true_root_is_called_exact():
    data = likelihood(*GROUPS)
    assert [value.exp() for value in Point.at_maximum(data, fit(*GROUPS)).exact_beta] == [F(1, 2), 4]
    assert recognise_root(likelihood(*THREE), np.log([1, 2, 4]), [0, 1]) is None


def test_a_large_two_by_two_table_in_fractions():
    data = likelihood([[1, 0], [1, 1]], [189, 104], [11034, 11037])
    best = Point.at_maximum(data, fit(*data))
    assert best.shown.pi.tolist() == [F(189, 11034), F(104, 11037)]
    assert [value.exp() for value in best.exact_beta] == [F(189, 10845), F(104 * 10845, 10933 * 189)]
    assert best.shown.weight[1] == F(104 * 10933, 11037) and not best.at.residual.any()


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
    for name, residual in residual_kinds(likelihood(X, y), evaluate(X, y, fit(X, y).coef)).items():
        assert_allclose(residual, getattr(peer, "resid_" + name.lower()), rtol=1e-7)
        assert balance(X, residual).total.any() == (name != "Response")


def test_residuals_of_counts():
    X, y, n = simulated_counts(0)
    peer = sm.GLM(np.column_stack([y, n - y]), X, family=sm.families.Binomial()).fit(tol=1e-14)
    working = (y / n - peer.mu) / (peer.mu * (1 - peer.mu))
    found = residual_kinds(likelihood(X, y, n), evaluate(X, y, fit(X, y, n).coef, n))
    assert_allclose(
        list(found.values()), [y - n * peer.mu, peer.resid_deviance, peer.resid_pearson, working], rtol=1e-6
    )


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
    X, y, n = simulated_counts(1)
    beta = np.array([0.1, 0.2, 0.3])
    grid = surface(Point(likelihood(X, y, n), beta), [1, 2], beta[1:], np.array([[-1.0, 1], [-2, 2]]))
    assert grid.loglik[3, 20] == pytest.approx(evaluate(X, y, [0.1, grid.first[3, 20], grid.second[3, 20]], n).loglik)


def test_full_steps_from_three_run_away():
    X, y = np.ones((3, 1)), np.array([1.0, 0, 1])
    full, halved = (newton_from(fit(X, y), np.array([3.0]), halve=halve) for halve in (False, True))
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
    raw, centred = (gradient_ascent(likelihood(X, y), np.zeros(2), 1, 200, column) for column in (None, 0))
    assert_allclose(raw[0][1], raw[2] * X.T @ (y - 0.5))
    assert_allclose(centred[0][-1], fit(X, y).coef, rtol=1e-6)
    assert (np.diff(raw[1]) >= 0).all() and raw[1][-1] < centred[1][-1] - 1


@pytest.mark.parametrize("seed", range(5))
def test_the_linear_model_on_counts_matches_statsmodels_on_individuals(seed):
    X, y, n = simulated_counts(seed)
    each_X, each_y = individuals(X, y, n)
    line, peer = least_squares(likelihood(X, y, n), fit(X, y, n).basis), sm.OLS(each_y, each_X).fit()
    assert_allclose([*line.estimate.reported(), line.robust_std_err], [peer.params, peer.bse, peer.HC1_se])


def test_the_logistic_distribution():
    t, law = np.linspace(-9, 9, 7), scipy.stats.logistic(1, 2)
    assert_allclose([distribution.cdf(t, 1, 2), distribution.pdf(t, 1, 2)], [law.cdf(t), law.pdf(t)])

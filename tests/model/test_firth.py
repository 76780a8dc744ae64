import mpmath
import numpy as np
import pytest
import scipy.stats
from firthmodels import FirthLogisticRegression
from numpy.testing import assert_allclose
from scipy.optimize import minimize
from scipy.special import expit

from logitcore import fit
from logitcore.model.firth import Penalised, firth
from tests.cases import arrays, individuals, likelihood, simulated, simulated_counts, with_ones


def estimate(X, y, trials=None):
    return firth(likelihood(X, y, trials), fit(X, y, trials))


@pytest.mark.parametrize(
    "data",
    [
        (with_ones([0, 1, 2]), np.array([0.0, 1, 1])),
        *map(arrays, ["joint_sep.csv", "quasi_empty_cell.csv", "near_sep.csv"]),
    ],
)
def test_against_a_direct_maximisation(data):
    X, y = data

    def loss(beta):
        pi = expit(X @ beta)
        return -scipy.stats.bernoulli.logpmf(y, pi).sum() - np.linalg.slogdet(X.T * (pi * (1 - pi)) @ X)[1] / 2

    peer = minimize(loss, np.zeros(X.shape[1]), method="Nelder-Mead", options={"xatol": 1e-9, "fatol": 1e-13})
    assert_allclose(estimate(X, y).coef, peer.x, atol=1e-5)


@pytest.mark.parametrize(
    ("a", "b", "c", "d"), [(1, 2, 2, 1), (0, 5, 5, 0), (3, 4, 9, 0), (0, 1e6, 1e6, 0), (40, 60, 1e9, 0)]
)
def test_two_groups_get_a_half_in_each_cell(a, b, c, d):
    first, second = np.log((a + 0.5) / (b + 0.5)), np.log((c + 0.5) / (d + 0.5))
    assert_allclose(estimate(with_ones([0, 1]), [a, c], [a + b, c + d]).coef, [first, second - first], rtol=1e-7)


def test_counts_give_what_their_individuals_do():
    X, y, n = simulated_counts(3)
    assert_allclose(estimate(X, y, n).reported(), estimate(*individuals(X, y, n)).reported(), rtol=1e-7)


@pytest.mark.parametrize("every_row", [False, True])
def test_its_derivatives_match_finite_differences(every_row):
    penalised, beta, h = Penalised(likelihood(*simulated_counts(1)), every_row), np.array([0.2, -0.4, 0.1]), 1e-5
    at = penalised.at(beta)
    for j, unit in enumerate(np.eye(3)):
        up, down = penalised.at(beta + h * unit), penalised.at(beta - h * unit)
        assert at.score[j] == pytest.approx((up.loglik - down.loglik) / (2 * h), abs=1e-7)
        assert_allclose(at.hessian[j], (up.score - down.score) / (2 * h), atol=1e-7)


def distance_from_the_root(X, y, beta):
    """Firth's modified score at 50 digits, in standard errors. Rows too far out to have any weight are passed over."""
    near = (2 * y - 1) * (X @ beta) < 120
    with mpmath.workdps(50):
        Z = np.vectorize(mpmath.mpf, otypes="O")(X[near])
        pi = np.array([1 / (1 + mpmath.exp(-eta)) for eta in Z @ beta])
        weight = pi * (1 - pi)
        inverse = np.array((mpmath.matrix(((Z.T * weight) @ Z).tolist()) ** -1).tolist())
        leverage = weight * ((Z @ inverse) * Z).sum(axis=1)
        U = Z.T @ (y[near] - pi + leverage * (0.5 - pi))
        return float(mpmath.sqrt(U @ inverse @ U))


@pytest.mark.parametrize("shape", [(10_000, 2), (100_000, 5), (2000, 12)])
def test_large_separated_data(shape):
    X, _ = simulated(0, *shape)
    y = (X @ np.linspace(0.3, 2, shape[1]) > 0) * 1.0
    assert distance_from_the_root(X, y, estimate(X, y).coef) < 1e-6


@pytest.mark.parametrize("events", [0, 1, 3])
def test_rare_events(events):
    X, _ = simulated(events, 3000, 3)
    y = (np.arange(3000) < events) * 1.0
    assert distance_from_the_root(X, y, estimate(X, y).coef) < 1e-6


@pytest.mark.parametrize("seed", range(30))
def test_wild_predictors(seed):
    rng = np.random.default_rng(seed)
    X = with_ones(rng.standard_cauchy((40, 2)) ** rng.choice([1, 3]))
    y = (rng.logistic(size=40) < X @ rng.normal(size=3) * rng.choice([1, 100])) * 1.0
    assert distance_from_the_root(X, y, estimate(X, y).coef) < 1e-6


def test_a_redundant_column_is_left_out():
    X, y = arrays("joint_sep.csv")
    assert_allclose(estimate(X[:, [0, 1, 2, 1]], y).coef, [*estimate(X, y).coef, np.nan], rtol=1e-7)


@pytest.mark.parametrize("file", ["joint_sep.csv", "quasi_empty_cell.csv", "hauck_donner.csv"])
def test_estimates_and_errors_match_firthmodels(file):
    X, y = arrays(file)
    peer = FirthLogisticRegression(fit_intercept=False, gtol=1e-7, xtol=1e-7, max_iter=500).fit(X, y)
    assert_allclose(estimate(X, y).reported(), [peer.coef_, peer.bse_], rtol=1e-5)

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logitcore import InputError, evaluate, fit
from tests.cases import simulated, with_ones


def test_three_points():
    at = evaluate(with_ones([0, 1, 2]), [0, 1, 1], [0, np.log(2)])
    np.testing.assert_allclose(at.pi, [1 / 2, 2 / 3, 4 / 5], rtol=1e-14)
    np.testing.assert_allclose(at.score, [1 / 30, 11 / 15], rtol=1e-13)
    np.testing.assert_allclose(-at.hessian, [[569 / 900, 122 / 225], [122 / 225, 194 / 225]], rtol=1e-14)
    assert at.loglik == pytest.approx(np.log(4 / 15), rel=1e-14)


@pytest.mark.parametrize("y", [0, 1])
def test_tails_keep_their_relative_accuracy(y):
    sign = 2 * y - 1
    at = evaluate([[1.0]], [y], [50 * sign])
    np.testing.assert_allclose([sign * at.score[0], -at.hessian[0, 0], -at.loglik], np.exp(-50), rtol=1e-14)


def test_no_overflow():
    at = evaluate([[1], [1], [-1], [-1]], [0, 1, 0, 1], [1e4])
    assert (at.loglik, at.score[0], at.hessian[0, 0]) == (-2e4, -2, 0)


@given(st.integers(0, 10**6), st.sampled_from([1, 2, 5, 15]))
def test_derivatives_match_finite_differences(seed, p):
    X, y = simulated(seed, 30, p)
    beta, h = np.random.default_rng(seed).normal(size=p), 1e-5
    at = evaluate(X, y, beta)
    for j, unit in enumerate(np.eye(p)):
        up, down = evaluate(X, y, beta + h * unit), evaluate(X, y, beta - h * unit)
        assert at.score[j] == pytest.approx((up.loglik - down.loglik) / (2 * h), abs=1e-6)
        np.testing.assert_allclose(at.hessian[j], (up.score - down.score) / (2 * h), atol=1e-6)


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([1, 2], [0, 1]),
        ([[1], [2]], [0]),
        ([[1], [2]], [[0], [1]]),
        ([[1], [2, 3]], [0, 1]),
        ([[1], [np.nan]], [0, 1]),
        ([[1], [np.inf]], [0, 1]),
        ([[1], [2]], [0, np.nan]),
        ([[1], [2]], [1, 2]),
        ([[1], [2]], [0, 0.5]),
        ([["a"], ["b"]], [0, 1]),
        ([[1j], [2]], [0, 1]),
        (np.empty((0, 1)), []),
        (np.empty((2, 0)), [0, 1]),
        (None, None),
    ],
)
def test_bad_data_is_an_input_error(X, y):
    with pytest.raises(InputError):
        fit(X, y)
    with pytest.raises(InputError):
        evaluate(X, y, [0])


@pytest.mark.parametrize("beta", [[0, 0], [np.nan], [np.inf], [[0]], "b", [1e308]])
def test_bad_beta_is_an_input_error(beta):
    with pytest.raises(InputError):
        evaluate([[10]], [1], beta)

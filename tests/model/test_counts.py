"""A row of y events in n trials is n individuals who share an x."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from logitcore import InputError, evaluate, fit
from tests.cases import individuals, simulated_counts, with_ones

seeds = st.integers(0, 10**6)


@given(seeds)
def test_the_likelihood_is_that_of_the_individuals(seed):
    X, y, n = simulated_counts(seed)
    beta = np.random.default_rng(seed).normal(size=3)
    counts, each = evaluate(X, y, beta, n), evaluate(*individuals(X, y, n), beta)
    for name in ("loglik", "score", "hessian"):
        assert_allclose(getattr(counts, name), getattr(each, name), atol=1e-12)
    assert_allclose([counts.residual, counts.weight], [y - n * counts.pi, n * counts.pi * (1 - counts.pi)], atol=1e-13)


@settings(max_examples=300)
@given(seeds)
def test_every_verdict_is_that_of_the_individuals(seed):
    rng = np.random.default_rng(seed)
    rows, p = rng.integers(1, 8), rng.integers(1, 4)
    X, n = with_ones(rng.integers(-1, 3, (rows, p))), rng.integers(0, 4, rows)
    n[0] += 1
    y = rng.binomial(n, rng.choice([0, 0.5, 1], rows))
    counts, each = fit(X, y, n), fit(*individuals(X, y, n))
    assert (counts.status, counts.aliased) == (each.status, each.aliased)
    assert_allclose([counts.coef, counts.std_err], [each.coef, each.std_err], atol=1e-9)
    assert counts.loglik == pytest.approx(each.loglik)
    assert_allclose(counts.path[0].step, each.path[0].step, atol=1e-12)
    if each.separated is not None:
        assert_array_equal(np.repeat(counts.separated, n), each.separated)


@pytest.mark.parametrize(
    ("a", "b", "c", "d"),
    [
        (1, 2, 3, 4),
        (3e11, 7e11, 4e11, 6e11),
        (1, 2, 4e13, 6e13),
        (1, 1e12, 3, 2e12),
        (1e14, 2, 5, 1e14),
        (3e9, 4e9, 1, 1),
    ],
)
@pytest.mark.parametrize("x", [(0, 1), (7, 8)])
def test_any_totals_give_woolfs_formulas(a, b, c, d, x):
    result = fit(with_ones(x), [a, c], [a + b, c + d])
    assert result.status == "finite"
    assert result.coef[1] == pytest.approx(np.log(c * b / (d * a)), rel=1e-9)
    assert result.std_err[1] == pytest.approx(np.sqrt(1 / a + 1 / b + 1 / c + 1 / d), rel=1e-8)


@pytest.mark.parametrize(
    ("y", "trials"),
    [
        ([1, 3], [2, 2]),
        ([1, -1], [2, 2]),
        ([1, 0.5], [2, 2]),
        ([1, 1], [2, 2.5]),
        ([1, 1], [2]),
        ([1, 1], 2),
        ([1, 1], [2, np.nan]),
        ([1, 1], [2, np.inf]),
        ([0, 0], [-1, 2]),
        ([1, 1], [1e308, 1e308]),
    ],
)
def test_bad_counts_are_an_input_error(y, trials):
    with pytest.raises(InputError):
        fit([[1], [2]], y, trials)
    with pytest.raises(InputError):
        evaluate([[1], [2]], y, [0], trials)


def test_nobody_to_fit():
    with pytest.raises(InputError, match="nobody"):
        fit([[1], [2]], [0, 0], [0, 0])

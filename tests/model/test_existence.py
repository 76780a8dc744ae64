import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog

from logitcore import fit
from logitcore.model.numerics import farkas, separation
from tests.cases import simulated, with_ones

INF = np.inf


def reaches(A, c):
    """Whether some direction with A b >= 0 has c'b > 0: one plain linear program for each question."""
    return -linprog(-c, A_ub=-A, b_ub=np.zeros(len(A)), bounds=(-1, 1)).fun > 1e-7


def check_against_linear_programs(seed):
    rng = np.random.default_rng(seed)
    n, p = rng.integers(1, 14), rng.integers(1, 5)
    X, y = rng.integers(-1, 3, (n, p)).astype(float), rng.integers(0, 2, n)
    if seed % 3:
        X[:, 0 if seed % 3 == 1 else -1] = 1
    check_table(X, y, units=rng.choice([1, 0.1, 1e-9, 7e5], p))


def check_table(X, y, units=1):
    p = X.shape[1]
    kept = [j for j in range(p) if np.linalg.matrix_rank(X[:, : j + 1]) > (np.linalg.matrix_rank(X[:, :j]) if j else 0)]
    A = (X * (2 * y - 1)[:, None])[:, kept]
    perfect = np.array([bool(kept) and reaches(A, row) for row in A])
    result = fit(X * units, y)
    assert result.basis.kept.tolist() == kept
    if not perfect.any():
        assert result.status == ("finite" if len(kept) == p else "rank_deficient")
        return
    assert result.status == ("complete_separation" if perfect.all() else "quasi_separation")
    assert_array_equal(result.separated, perfect)
    for j, unit in zip(kept, np.eye(len(kept)), strict=True):
        up, down = reaches(A, unit), reaches(A, -unit)
        assert np.isfinite(result.std_err[j]) == np.isfinite(result.coef[j]) == (not up and not down)
        if up or down:
            assert_array_equal(result.coef[j], np.nan if up and down else INF if up else -INF)


@settings(max_examples=250)
@given(st.integers(0, 10**6))
def test_verdict_rows_and_limits(seed):
    check_against_linear_programs(seed)


@pytest.mark.parametrize(
    "rows",  # each is its indicators and then its outcome
    [
        "0010 1101 1100 0010 0100 0110 0100 0110 1110 1010 1011",  # sums that should cancel fill most of a column
        "0000 0100 1100 1111 1110 0010 0011 1110 1100",
        (
            "0011000 0001011 0001101 1101100 1010000 0101000 0101011 1111100 0100111 0101010 1010100 1010110 "
            "1110010 1011000 1100101 0111110 1101111"
        ),
    ],
)
def test_limits_on_tied_indicators(rows):
    table = np.array([list(row) for row in rows.split()], dtype=float)
    check_table(np.column_stack([np.ones(len(table)), table[:, :-1]]), table[:, -1])


def test_limits_do_not_rest_on_the_least_squares_solvers_word(monkeypatch):
    """The intercept of two separated groups at -1 and 1 can run either way."""
    monkeypatch.setattr(farkas, "nnls", lambda A, b, maxiter: (np.ones(A.shape[1]), 0.0))
    assert_array_equal(fit(with_ones([-1, 1]), [0, 1]).coef, [np.nan, INF])


def test_three_points_are_separated_although_the_score_vanishes():
    X, y = with_ones([0, 1, 2]), np.array([0, 1, 1])
    result = fit(X, y)
    assert (result.status, result.loglik, result.coef.tolist()) == ("complete_separation", 0, [-INF, INF])
    assert np.abs(result.path[-1].score).max() < 1e-8
    assert ((2 * y - 1) * (X @ result.direction) > 0).all()


@pytest.mark.parametrize(
    ("X", "y", "status"),
    [
        ([[1]], [1], "complete_separation"),
        ([[1, 2, 3]], [0], "complete_separation"),
        ([[1, 2, 3], [1, 2, 3]], [0, 1], "rank_deficient"),
        ([[0], [0]], [0, 1], "rank_deficient"),
        (with_ones([0, 1, 1 + 1e-9, 2]), [0, 0, 1, 1], "complete_separation"),
        (with_ones(1.7e12 + np.array([0, 1, 1, 2])), [0, 0, 1, 1], "quasi_separation"),
        (with_ones([1, 2, 3, 4, 1e12, 2], [0, 0, 0, 0, 0, 1]), [0, 1, 0, 1, 1, 1], "quasi_separation"),
    ],
)
def test_awkward_shapes(X, y, status):
    assert fit(X, y).status == status


def test_separated_and_rank_deficient_names_both():
    result = fit(with_ones([1, 2, 3, 4], [2, 4, 6, 8]), [0, 0, 1, 1])
    assert (result.status, result.aliased) == ("complete_separation", [2])
    assert_array_equal(result.coef, [-INF, INF, np.nan])


def test_a_raw_cubic_separated_in_the_year():
    year = np.arange(2000.0, 2024)
    result = fit(with_ones(year, year**2, year**3), ((year > 2004) & (year < 2012)) | (year > 2019))
    # The cubic must change sign at three years near 2010, which fixes the sign of all four coefficients.
    assert_array_equal(result.coef, [-INF, INF, -INF, INF])


def test_large_separated_data():
    X, y = simulated(5, 20_000, 6)
    truth = np.array([1, 2, -1, 0.5, -3, 1])
    assert_array_equal(fit(X, X @ truth > 0).coef, truth * INF)
    rare = np.arange(len(y)) % 5000 == 4999
    result = fit(np.column_stack([X, rare]), np.maximum(y, rare))
    assert_array_equal(result.separated, rare)
    assert_allclose(result.coef, [*fit(X[~rare], y[~rare]).coef, INF])


def assert_no_estimate(result):
    assert result.status == "undetermined" and result.separated is None and result.direction is None
    assert np.isnan([*result.coef, *result.std_err, result.loglik]).all()


def test_an_overlap_too_fine_for_the_arithmetic_is_undetermined():
    # The middle rows overlap, by 1e-15, so a maximum exists. It must not be passed off as separation.
    assert_no_estimate(fit(with_ones([0, 1, 1 + 1e-15, 2, 3, 4, 5]), [0, 1, 0, 1, 1, 1, 1]))


@pytest.mark.parametrize("answer", [None, "overlap", "a wrong direction"])
def test_a_failed_or_false_linear_program_is_undetermined(answer, monkeypatch):
    def solve(rows):
        return answer and (np.full(len(rows), answer != "overlap"), -np.ones(rows.shape[1]))

    monkeypatch.setattr(separation, "_solve", solve)
    assert_no_estimate(fit(with_ones([1, 2, 3, 3, 4, 5]), [0, 0, 0, 1, 1, 1]))

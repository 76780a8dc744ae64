"""Blocks, threads, the head start and the deferred path change nothing but the time."""

import multiprocessing
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal

from logitcore import evaluate, fit
from logitcore.model import likelihood
from logitcore.model.numerics import threads
from tests.cases import simulated, simulated_counts

SHARED = [(150_000, 4), (3000, 80)]


@pytest.mark.parametrize("shape", SHARED)
def test_the_threaded_fit_is_the_unthreaded_one_to_the_last_bit(shape, monkeypatch):
    X, y = simulated(0, *shape)
    used, hessian = set(), likelihood.hessian

    def watched(*arguments):
        used.add(threading.get_ident())
        return hessian(*arguments)

    monkeypatch.setattr(likelihood, "hessian", watched)
    results = []
    for workers in (1, 2, 3):
        monkeypatch.setattr(threads, "WORKERS", workers)
        used.clear()
        results.append(fit(X, y))
        assert (len(used) > 1) == (workers > 1)
    for result in results[1:]:
        assert_array_equal([result.coef, result.std_err], [results[0].coef, results[0].std_err])
        assert result.loglik == results[0].loglik


@pytest.mark.parametrize("shape", [*SHARED, (30_000, 5), (400, 60), (20_000, 10, 6)])
def test_against_statsmodels(shape):
    X, y = simulated(1, *shape)
    result, peer = fit(X, y), sm.Logit(y, X).fit(disp=0, tol=1e-13)
    assert_allclose(result.coef, peer.params, rtol=1e-10, atol=1e-13)
    assert_allclose([*result.std_err, result.loglik], [*peer.bse, peer.llf], rtol=1e-9)


def test_many_rows_of_counts():
    X, y, n = simulated_counts(0, 40_000, 12, 500)
    result, peer = fit(X, y, n), sm.GLM(np.column_stack([y, n - y]), X, family=sm.families.Binomial()).fit(tol=1e-13)
    assert_allclose([result.coef, result.std_err], [peer.params, peer.bse], rtol=1e-8)


def test_fits_at_the_same_time():
    problems = [simulated(seed, 3000, 80) for seed in range(4)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda data: fit(*data).coef, problems))
    assert_allclose(together, [fit(*data).coef for data in problems], rtol=1e-11, atol=1e-14)


@pytest.mark.skipif(sys.platform != "linux", reason="Needs fork.")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_fit():
    X, y = simulated(0, 3000, 80)
    parent = fit(X, y)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert_allclose(pool.apply_async(fit, (X, y)).get(60).coef, parent.coef)


def test_the_path_is_the_textbooks_even_if_the_caller_has_since_changed_the_data():
    X, y = simulated(2, 20_000, 8)
    own_X, own_y = X.copy(), y.copy()
    result = fit(own_X, own_y)
    own_X[:], own_y[:] = 0, 1
    beta = np.zeros(8)
    for iterate in pickle.loads(pickle.dumps(result)).path:
        assert_allclose(iterate.beta, beta, atol=1e-12)
        at = evaluate(X, y, beta)
        beta = beta - np.linalg.solve(at.hessian, at.score)
    assert_allclose(beta, result.coef, atol=1e-12)

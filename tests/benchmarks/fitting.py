"""`fit` against its peers: python -m tests.benchmarks.fitting [ROWSxCOLUMNS ...]"""

import sys
import time
import tracemalloc
import warnings
from functools import partial
from itertools import islice
from statistics import geometric_mean

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from logitcore import fit
from logitcore.model.firth import firth
from logitcore.model.nested import seconds_to_test, term_tests
from tests.benchmarks.timing import seconds
from tests.cases import likelihood, simulated

# Rows, columns, the correlation between predictors, and the size of the true coefficients.
WITHIN_LIMITS = [
    *[(30, 2), (75, 4), (200, 3), (1000, 5), (2500, 12), (10_000, 2), (40_000, 7), (100_000, 10), (300_000, 4)],
    *[(500_000, 3), (500_000, 20), (500, 50), (8000, 70), (500, 100), (2000, 100), (20_000, 100), (100_000, 100)],
    *[(5000, 40, 0.5), (50_000, 20, 0.9), (30_000, 15, 0, 4)],
]
BEYOND_LIMITS = [(600_000, 3), (1_000_000, 20), (3000, 150)]


def scikit(solver, X, y, tol):
    model = LogisticRegression(alpha=0, solver=solver, tol=tol, fit_intercept=False, max_iter=2000)
    return model.fit(X, y).coef_[0]


def glum(X, y, tol):
    return GeneralizedLinearRegressor(family="binomial", alpha=0, fit_intercept=False, gradient_tol=tol).fit(X, y).coef_


def statsmodels(X, y, tol):
    return sm.Logit(y, X).fit(disp=0, tol=tol).params


# Each peer with its default tolerance.
PEERS = {
    "statsmodels": (statsmodels, 1e-8),
    "newton-cholesky": (partial(scikit, "newton-cholesky"), 1e-4),
    "lbfgs": (partial(scikit, "lbfgs"), 1e-4),
    "glum": (glum, 1e-4),
}


def with_errors(peer, X, y, tol):
    """The same job as `fit`: one Hessian for the standard errors, formed in the quickest plain way."""
    pi = expit(X @ peer(X, y, tol))
    scaled = X * np.sqrt(pi * (1 - pi))[:, None]
    return np.sqrt(np.linalg.inv(scaled.T @ scaled).diagonal())


def peer_times(X, y):
    """Each peer's time without and with standard errors. Its tolerance is tightened only until it is within 1e-6."""
    answer = statsmodels(X, y, 1e-12)
    assert np.abs(fit(X, y).coef - answer).max() < 1e-9
    for name, (peer, default) in PEERS.items():
        close = (tol for tol in default / 10.0 ** np.arange(7) if np.abs(peer(X, y, tol) - answer).max() <= 1e-6)
        if tol := next(close, None):
            alone = seconds(partial(peer, X, y, tol))
            if name == "statsmodels":  # which has formed its Hessian already
                yield alone, name, alone
                continue
            same_job = partial(with_errors, peer, X, y, tol)
            with threadpool_limits(1):  # NumPy's and SciPy's thread pools can slow each other, so try both ways
                serial = seconds(same_job)
            yield alone, name, min(serial, seconds(same_job))


def data(n, p, correlation=0, size=1):
    X, y = simulated(n + p, n, p, size)
    shared = np.random.default_rng(0).normal(size=(n, 1))
    X[:, 1:] = np.sqrt(1 - correlation) * X[:, 1:] + np.sqrt(correlation) * shared
    return X, y


def compare(shapes):
    ratios = []
    print("shape | fit | fastest peer | times as fast | against a peer that gives standard errors too")
    for shape in shapes:
        X, y = data(*shape)
        peers = sorted(peer_times(X, y))
        ours = seconds(partial(fit, X, y))
        ratios.append((peers[0][0] / ours, min(same_job for *_, same_job in peers) / ours))
        print(f"{shape} | {ours * 1e3:.2f} ms | {peers[0][1]} | {ratios[-1][0]:.2f} | {ratios[-1][1]:.2f}", flush=True)
    print("geometric mean", *(f"{geometric_mean(column):.2f}" for column in zip(*ratios, strict=True)))


def memory():
    X, y = simulated(0, 1_000_000, 20)
    tracemalloc.start()
    fit(X, y)
    print(f"memory beyond X at 1,000,000 x 20: {tracemalloc.get_traced_memory()[1] / X.nbytes:.2f} X")
    tracemalloc.stop()


def kinds_of_data(n, p):
    X, y = simulated(0, n, p)
    rare, tied, truth = X.copy(), np.round(X), np.arange(p) - p // 2 + 2.0
    rare[:, -1] = X[:, -1] > 2
    yield "ordinary", X, y
    yield "complete separation", X, (X @ truth > 0) * 1.0
    yield "an empty cell", rare, np.maximum(y, rare[:, -1])
    yield "ties on the boundary", tied, np.where(tied @ truth == 0, y, tied @ truth > 0)


def separation():
    print("shape | data | status | fit, in ordinary fits | Firth after it, likewise")
    for shape in [(100, 3), (10_000, 2), (100_000, 5), (100_000, 10), (20_000, 50), (500, 100)]:
        ordinary = seconds(partial(fit, *simulated(0, *shape)))
        for name, X, y in kinds_of_data(*shape):
            result = fit(X, y)
            costs = seconds(partial(fit, X, y)), seconds(partial(firth, likelihood(X, y), result))
            print(shape, name, result.status, *(f"{cost / ordinary:.1f}" for cost in costs), sep=" | ", flush=True)


def tests_of_terms():
    print("shape | data | seconds to test every term | forecast")
    for shape in [(500, 100), (5000, 30), (100_000, 10), (100_000, 100)]:
        for name, X, y in islice(kinds_of_data(*shape), 1 if shape[0] * shape[1] > 10**6 else 4):
            result, terms, start = fit(X, y), [[j] for j in range(1, shape[1])], time.perf_counter()
            list(term_tests(likelihood(X, y), result, terms))
            print(f"{shape} | {name} | {time.perf_counter() - start:.2f} | {seconds_to_test(X, result, terms):.2f}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    compare([tuple(map(int, shape.split("x"))) for shape in sys.argv[1:]] or WITHIN_LIMITS)
    if not sys.argv[1:]:
        compare(BEYOND_LIMITS)
        memory()
        separation()
        tests_of_terms()

"""`fit` against its peers: python -m tests.benchmarks.fitting [ROWSxCOLUMNS ...]"""

import sys
import tracemalloc
import warnings
from functools import partial
from statistics import geometric_mean

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression

from logitcore import fit
from tests.benchmarks.timing import seconds
from tests.cases import simulated

SHAPES = [(30, 2, 0), (1000, 5, 0), (100_000, 10, 0), (1_000_000, 20, 0), (20_000, 100, 0), (50_000, 20, 0.9)]
SHAPES += [(200, 3, 0), (5000, 40, 0.5), (300_000, 4, 0)]


def scikit(solver, X, y, tol):
    model = LogisticRegression(C=np.inf, solver=solver, tol=tol, fit_intercept=False, max_iter=2000)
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


def peer_times(X, y):
    """Each peer's time, with its tolerance tightened only until it comes within 1e-6 of the answer."""
    answer = statsmodels(X, y, 1e-12)
    assert np.abs(fit(X, y).coef - answer).max() < 1e-9
    for name, (peer, default) in PEERS.items():
        close = (tol for tol in default / 10.0 ** np.arange(7) if np.abs(peer(X, y, tol) - answer).max() <= 1e-6)
        if tol := next(close, None):
            yield seconds(partial(peer, X, y, tol)), name


def compare(shapes):
    ratios = []
    for n, p, correlation in shapes:
        X, y = simulated(n + p, n, p)
        shared = np.random.default_rng(0).normal(size=(n, 1))
        X[:, 1:] = np.sqrt(1 - correlation) * X[:, 1:] + np.sqrt(correlation) * shared
        best, name = min(peer_times(X, y))
        ours = seconds(partial(fit, X, y))
        ratios.append(best / ours)
        print(f"{n:,} x {p}, r={correlation}: {ours * 1e3:.2f} ms; {name} {best * 1e3:.2f} ms; {ratios[-1]:.2f}x")
    print(f"geometric mean {geometric_mean(ratios):.2f}x")


def memory():
    X, y = simulated(0, 1_000_000, 20)
    tracemalloc.start()
    fit(X, y)
    print(f"memory beyond X at 1,000,000 x 20: {tracemalloc.get_traced_memory()[1] / X.nbytes:.2f} X")
    tracemalloc.stop()


def separation():
    X, y = simulated(0, 100_000, 10)
    ordinary = seconds(partial(fit, X, y))
    rare, tied, truth = X.copy(), np.round(X), np.arange(10) - 4.0
    rare[:, -1] = X[:, -1] > 2
    for name, data in {
        "complete": (X, X @ truth > 0),
        "quasi, an empty cell": (rare, np.maximum(y, rare[:, -1])),
        "quasi, ties on the boundary": (tied, np.where(tied @ truth == 0, y, tied @ truth > 0)),
    }.items():
        print(f"{name}: {fit(*data).status}, {seconds(partial(fit, *data)) / ordinary:.1f} ordinary fits")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    compare([(*map(int, shape.split("x")), 0) for shape in sys.argv[1:]] or SHAPES)
    if not sys.argv[1:]:
        memory()
        separation()

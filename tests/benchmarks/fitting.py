"""`fit` against its peers: python -m tests.benchmarks.fitting [ROWSxCOLUMNS ...]"""

import sys
import tracemalloc
import warnings
from functools import partial
from statistics import geometric_mean

import numpy as np
import statsmodels.api as sm
from glum import GeneralizedLinearRegressor
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from logitcore import fit
from tests.benchmarks.timing import seconds
from tests.cases import simulated

# Rows, columns, the correlation between predictors, and the size of the true coefficients.
WITHIN_LIMITS = [
    *[(30, 2), (75, 4), (200, 3), (1000, 5), (2500, 12), (10_000, 2), (40_000, 7), (100_000, 10), (300_000, 4)],
    *[(500_000, 3), (500_000, 20), (500, 50), (8000, 70), (500, 100), (2000, 100), (20_000, 100), (100_000, 100)],
    *[(5000, 40, 0.5), (50_000, 20, 0.9), (30_000, 15, 0, 4)],
]
BEYOND_LIMITS = [(600_000, 3), (1_000_000, 20), (3000, 150)]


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
            yield alone, name, alone if name == "statsmodels" else seconds(partial(with_errors, peer, X, y, tol))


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
    compare([tuple(map(int, shape.split("x"))) for shape in sys.argv[1:]] or WITHIN_LIMITS)
    if not sys.argv[1:]:
        compare(BEYOND_LIMITS)
        memory()
        separation()

"""The cases in data/, whose answers were worked to 60 digits."""

import doctest
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from logitcore import build_design, read_table, summary
from logitcore.model.likelihood import Likelihood

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
CASES = json.loads((DATA / "expected.json").read_text())


def layer(name):
    return [pytest.param(case, id=case["file"]) for case in CASES if case["layer"] == name]


def arrays(file, intercept=True):
    table = np.loadtxt(DATA / file, delimiter=",", skiprows=1)
    return (with_ones(table[:, :-1]) if intercept else table[:, :-1]), table[:, -1]


def with_ones(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def simulated(seed, n=200, p=4, size=1):
    rng = np.random.default_rng(seed)
    X = with_ones(rng.normal(size=(n, p - 1)))
    return X, (rng.logistic(size=n) < size * X @ rng.normal(size=p) / np.sqrt(p)).astype(float)


def simulated_counts(seed, rows=12, p=3, most=9):
    rng = np.random.default_rng(seed)
    X, n = with_ones(rng.normal(size=(rows, p - 1))), rng.integers(1, most, rows)
    return X, rng.binomial(n, 1 / (1 + np.exp(-X @ rng.normal(size=p) / np.sqrt(p)))), n


def individuals(X, y, n):
    return np.repeat(X, n, axis=0), np.concatenate([np.arange(size) < k for k, size in zip(y, n, strict=True)]) * 1.0


def likelihood(X, y, trials=None):
    return Likelihood(
        np.array(X, float), np.array(y, float), np.ones(len(y)) if trials is None else np.array(trials, float)
    )


def summary_of(X, y):
    """X is used as given."""
    frame = pd.DataFrame(X).add_prefix("x")
    table = read_table(frame.assign(y=y).to_csv(index=False).encode(), decimal=".")
    return summary(build_design(table, "y", list(frame), intercept=False))


def assert_matches(result, case):
    assert result.status == case["status"]
    assert result.loglik == pytest.approx(case["loglik"], rel=1e-9)
    if case["coef"] is None:
        assert not np.isfinite(result.coef).any()
        return
    for name in ("coef", "std_err"):
        expected = [np.nan if value is None else float(value) for value in case[name]]
        np.testing.assert_allclose(getattr(result, name), expected, rtol=1e-8)


def run_examples(path):
    text = path.read_text(encoding="utf-8").replace("```", "")
    failed, tried = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, path.name, path.name, 0))
    assert tried and not failed

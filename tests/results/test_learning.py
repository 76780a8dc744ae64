"""The loss, its descent, its penalised minimum and its predictions, against scikit-learn, statsmodels and mpmath."""

import mpmath as mp
import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from logitcore import InputError, build_design, read_table, summary
from logitcore.data.examples import EXAMPLES
from logitcore.dataset import example
from logitcore.results.classifying import Classifier
from logitcore.results.learning import Loss
from tests.cases import DATA, simulated, summary_of

WITH_PREDICTORS = [name for name in EXAMPLES if name != "intercept-only"]


def fitted(source, **options):
    if source in EXAMPLES:
        own = example(source).study.summary
    else:
        table = read_table((DATA / source).read_bytes() if source.endswith(".csv") else source.encode())
        own = summary(build_design(table, "y", [name for name in table.names if name != "y"], **options))
    return own.design, own.fit


def exact_minimum(loss, start):
    """Newton's method on the plain formulas, in 80 digits. The loss is strictly convex, so a root is the minimum."""
    with mp.workdps(80):
        X, y, n = (mp.matrix(np.array(own).tolist()) for own in loss.design.data)
        P = mp.diag([mp.mpf(loss.penalty) * loss.divisor * bool(column.factors) for column in loss.design.columns])
        beta = mp.matrix(start.tolist())
        for _ in range(8):
            pi = [1 / (1 + mp.exp(-eta)) for eta in X * beta]
            gradient = X.T * mp.matrix([n[i] * p - y[i] for i, p in enumerate(pi)]) + P * beta
            step = mp.lu_solve(X.T * mp.diag([n[i] * p * (1 - p) for i, p in enumerate(pi)]) * X + P, gradient)
            beta -= step
        assert mp.norm(step) < 1e-30
        return np.array([float(value) for value in beta])


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_loss_and_its_gradient_count_individuals(name):
    design, fit = fitted(name)
    beta = 0.3 / np.abs(design.matrix).max(axis=0)
    peer, n = sm.Logit(design.y, design.X, check_rank=False), len(design.y)
    assert Loss(design, fit).value(beta) == pytest.approx(metrics.log_loss(design.y, peer.predict(beta)))
    assert_allclose(Loss(design, fit).gradient(beta), -peer.score(beta) / n)
    assert_allclose(Loss(design, fit, mean=False).gradient(beta), -peer.score(beta))


@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("C", [0.01, 1, 100])
@pytest.mark.parametrize("name", WITH_PREDICTORS)
def test_the_penalised_fit_is_scikit_learns(name, C, standardise):
    design, fit = fitted(name)
    X = StandardScaler().fit_transform(design.X[:, 1:]) if standardise else design.X[:, 1:]
    peer = LogisticRegression(alpha=1 / C, solver="newton-cholesky", tol=1e-13).fit(X, design.y)
    for mean in (True, False):
        loss = Loss.with_c(design, fit, C, mean=mean, standardise=standardise)
        assert_allclose(loss.solved().coef, [*peer.intercept_, *peer.coef_[0]], rtol=1e-7, atol=1e-9)
        assert pytest.approx(C) == loss.C
        assert loss.solved().loss == pytest.approx(loss.value(loss.solved().coef))
    assert_allclose(loss.solved().classifier.beta @ design.X.T, peer.decision_function(X), atol=1e-7)


def test_scikit_learns_default_stops_short_on_unscaled_data():
    design, fit = fitted("income_year.csv")
    peer, loss = LogisticRegression().fit(design.X[:, 1:], design.y), Loss.with_c(design, fit)
    assert loss.value([*peer.intercept_, *peer.coef_[0]]) > loss.solved().loss + 1e-3
    centred = StandardScaler(with_std=False).fit_transform(design.X[:, 1:])
    peer = LogisticRegression(solver="newton-cholesky", tol=1e-10).fit(centred, design.y)
    assert_allclose(loss.solved().coef[1:], peer.coef_[0], rtol=1e-6)


HARD = ["complete_sep", "joint_sep", "quasi_empty_cell", "near_sep", "dummy_trap", "year_cubic", "income_year"]
HARD = [f"{name}.csv" for name in (*HARD, "diverge_leverage", "hauck_donner")] + [
    "a,b,c,d,y\n1,2,5,0,0\n2,4,3,1,0\n3,6,9,7,1",
    "a,b,y\n1,1e6,0\n2,2e6,1\n3,3e6,0\n4,4e6,1\n5,5e6,1",
    "k,t,s,y\n7,1700000000000,1e-9,0\n7,1700000010000,4e-9,1\n7,1700000020000,2e-9,0\n7,1700000050000,1e-9,1",
]


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("C", [1e-6, 1, 1e6])
@pytest.mark.parametrize("source", HARD, ids=range(len(HARD)))
def test_the_penalised_fit_on_hard_data(source, C, intercept):
    loss = Loss.with_c(*fitted(source, intercept=intercept), C)
    coef = loss.solved().coef
    exact = exact_minimum(loss, coef)
    assert_allclose(coef, exact, rtol=1e-6, atol=1e-12 * np.abs(exact).max())


@pytest.mark.parametrize("seed", [*range(40), 340, 468])
def test_any_penalty_gives_the_minimum_or_is_said_to_be_too_weak(seed):
    """Small tied tables in mixed units, which are often separated or short of full rank."""
    rng = np.random.default_rng(seed)
    rows, width = rng.integers(3, 9), rng.integers(1, 5)
    X = rng.integers(0, 3, (rows, width)) * 2.0 ** rng.integers(-10, 20, width)
    lines = [",".join(map(str, [*x, y])) for x, y in zip(X, [0, 1, *rng.integers(0, 2, rows - 2)], strict=True)]
    design, fit = fitted("\n".join([",".join([*"abcd"[:width], "y"]), *lines]), intercept=bool(seed % 3))
    for penalty in (1e-20, 1e-8, 1, 1e8, 1e20):
        loss = Loss(design, fit, penalty)
        if loss.minimum is None:
            assert not fit.has_maximum and penalty < 1e-11 * np.square(X).max()
        else:
            exact, reach = exact_minimum(loss, loss.minimum.coef), np.abs(design.matrix).max(axis=0)
            assert_allclose(loss.minimum.coef * reach, exact * reach, rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize(("size", "C"), [(1, 1), (1, 1e-4), (1e6, 1)])
def test_the_penalised_fit_on_many_rows(size, C):
    X, y = simulated(0, 20_000, 5, size)
    own = summary_of(X, y)
    peer = LogisticRegression(alpha=1 / C, fit_intercept=False, solver="newton-cholesky", tol=1e-13).fit(X, y)
    assert_allclose(Loss.with_c(own.design, own.fit, C).solved().coef, peer.coef_[0], rtol=1e-7)


def test_where_there_is_no_minimum():
    with pytest.raises(InputError, match="separated"):
        Loss(*fitted("three-points")).solved()
    with pytest.raises(InputError, match="leaves the intercept alone"):
        Loss(*fitted("x,y\n1,1\n2,1"), penalty=1).solved()
    with pytest.raises(InputError, match="too weak"):
        Loss(*fitted("x,y\n0.1,0\n0.1,1\n0.1,1\n1,1\n2,1\n3,1\n4,1"), penalty=1e-25).solved()
    loss = Loss(*fitted("x,y\n1,1\n2,1", intercept=False), penalty=1)
    assert_allclose(loss.solved().coef, exact_minimum(loss, np.zeros(1)))


def test_an_infinite_c_is_no_penalty():
    best = Loss.with_c(*fitted("two-groups"), np.inf).solved()
    assert best.coef == pytest.approx([-np.log(2), np.log(4)])
    constant, (slope,), level = best.classifier.boundary()
    assert (level - constant) / slope == pytest.approx(0.5)


def test_an_intercept_alone_is_not_shrunk():
    assert Loss(*fitted("intercept-only"), penalty=5).solved().coef == pytest.approx([np.log(2)])


def test_updates_by_hand():
    design, fit = fitted("three-points")
    assert_allclose(Loss(design, fit).descend(0.6, 1).betas, [[0, 0], [0.1, 0.3]])
    assert_allclose(Loss(design, fit, mean=False).descend(0.6, 1).betas[1], [0.3, 0.9])
    moved = Loss(design, fit, penalty=0.5).descend(1, 1, [0, np.log(2)])
    assert_allclose(moved.betas[1], [1 / 90, np.log(2) / 2 + 11 / 45])
    assert moved.losses[0] == pytest.approx(-np.log(4 / 15) / 3 + np.log(2) ** 2 / 4)


@pytest.mark.parametrize("penalty", [0, 0.05])
@pytest.mark.parametrize("name", ["challenger", "beetles", "study-hours", "duplicated-column"])
def test_the_eigenvalues_decide_what_a_rate_does(name, penalty):
    design, fit = fitted(name)
    loss = Loss(design, fit, penalty, standardise=True)
    best, rng = loss.solved(), np.random.default_rng(0)
    Z = sm.add_constant(StandardScaler().fit_transform(design.X[:, 1:]))
    for found, beta in ((loss.eigenvalue_at_zero, 0 * best.coef), (loss.eigenvalue_at_minimum, best.coef)):
        H = -sm.Logit(design.y, Z, check_rank=False).hessian(beta) / len(Z)
        assert found == pytest.approx(np.linalg.eigvalsh(H + np.diag([0] + [penalty] * (len(H) - 1)))[-1])
    assert 0.4 <= loss.safe_rate * loss.eigenvalue_at_zero <= 1 + 1e-12
    safe = loss.descend(1.99 / loss.eigenvalue_at_zero, 400, 5 * rng.normal(size=len(H)))
    assert not len(safe.rises) and safe.losses[-1] == pytest.approx(best.loss)
    near = best.coef + 1e-3 * rng.normal(size=len(H))
    below, above = (loss.descend(size / loss.eigenvalue_at_minimum, 400, near) for size in (1.9, 2.1))
    assert below.losses[-1] - best.loss < 1e-12 < 1e-4 < above.losses[-2:].max() - best.loss


def test_only_a_penalty_can_make_a_descent_explode():
    design, fit = fitted("study-hours")
    bouncing = Loss(design, fit).descend(100, 2000)
    assert len(bouncing.rises) > 100 and np.abs(bouncing.betas).max() < 1e4 and not bouncing.overflowed
    exploding = Loss(design, fit, penalty=1).descend(100, 2000)
    assert exploding.overflowed and np.isfinite(exploding.losses).all()


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.642])
@pytest.mark.parametrize("name", ["penguins", "beetles", "berkeley", "challenger"])
def test_the_confusion_matrix(name, threshold):
    design, fit = fitted(name)
    predicted = sm.Logit(design.y, design.X).fit(disp=0).predict() >= threshold
    found = Loss(design, fit).solved().classifier.confusion(threshold)
    (tn, fp), (fn, tp) = metrics.confusion_matrix(design.y, predicted)
    assert found == (tp, fp, fn, tn, 0)
    for measure in ("accuracy", "recall", "precision", "f1"):
        assert getattr(found, measure) == pytest.approx(getattr(metrics, f"{measure}_score")(design.y, predicted))
    assert found.specificity == pytest.approx(metrics.recall_score(design.y, predicted, pos_label=0))


def test_a_tie_is_predicted_to_be_one_and_is_counted():
    groups = Loss(*fitted("two-groups")).solved().classifier
    assert groups.confusion(2 / 3) == (2, 1, 1, 2, 3) and groups.confusion(1 / 3) == (3, 3, 0, 0, 3)
    assert np.isnan(groups.confusion(0.9).precision)
    assert Loss(*fitted("quasi-separated"), penalty=1).solved().classifier.confusion().tied == 2  # by symmetry
    assert Classifier.at(fitted("study-hours")[0], [-0.3, 0.1]).confusion().tied == 1  # 3 × 0.1 is not 0.3 in floats


def test_the_boundary():
    text = "a,b,g,y\n1,5,p,0\n2,3,q,1\n4,4,p,1\n3,1,q,0"
    design, _ = fitted(text, centre=["a"], products=[("b", "g")])
    a, b, _ = design.variables
    constant, slopes, level = Classifier.at(design, [1, 2, 3, 4, 5]).boundary_over([a, b], {"g": 1}, 0.8)
    assert [constant, *slopes, level] == pytest.approx([1 - 2 * 2.5 + 4, 2, 3 + 5, np.log(4)])
    for options in ({"squares": ["a"]}, {"logs": ["b"]}, {"products": [("a", "b")]}):
        design, _ = fitted(text, **options)
        assert Classifier.at(design, np.ones(len(design.columns))).boundary() is None


@pytest.mark.parametrize("bad", [-1, np.nan, np.inf, "1", None, [1]])
def test_bad_numbers_are_refused(bad):
    design, fit = fitted("two-groups")
    loss = Loss(design, fit)
    calls = [loss.descend, loss.solved().classifier.confusion, loss.value, lambda steps: loss.descend(1, steps)]
    calls += [] if bad == np.inf else [lambda C: Loss.with_c(design, fit, C)]
    for call in [*calls, lambda penalty: Loss(design, fit, penalty)]:
        with pytest.raises(InputError):
            call(bad)

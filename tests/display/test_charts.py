"""What the charts draw is where the mathematics puts it."""

from types import SimpleNamespace

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from logitcore.dataset import example
from logitcore.display.charts import curves, iterations, landscape, live
from logitcore.display.charts.clipping import clipped, is_inside
from logitcore.display.charts.sliders import Search
from logitcore.display.charts.svg import svg
from logitcore.display.sentences import ending

SQUARE = np.array([[0.0, 1.0], [0.0, 1.0]])


def series(figure, name):
    """The points of the layer that the legend calls by this name."""
    (data,) = (data for data in figure.datasets.values() if data.get("series", [""])[0].rstrip("\u2060") == name)
    return np.column_stack([data["x"], data["y"]])


def peer(study, columns=slice(None), offset=None):
    X, y, n = study.design.data
    return sm.GLM(np.column_stack([y, n - y]), X[:, columns], sm.families.Binomial(), offset=offset).fit(tol=1e-12)


@pytest.mark.parametrize("pair", [[0, 1], [3, 1], [2, 3]])
def test_the_dot_on_a_slice_is_its_own_top(pair):
    study = example("penguins").study
    X, beta = study.design.matrix, np.array([-20, 0.005, 1, -4])
    others = np.delete(np.arange(4), pair)
    figure = landscape.where(study, study.point(beta), pair)
    top = peer(study, pair, X[:, others] @ beta[others]).params
    assert_allclose(series(figure, "Top of this slice"), [top], rtol=1e-6)
    assert_allclose(series(landscape.where(study, study.mle, pair), "MLE"), [peer(study).params[pair]], rtol=1e-6)


@pytest.mark.parametrize("name", ["runaway", "challenger", "quasi-separated"])
def test_contours_are_convex_and_level(name):
    study = example(name).study
    X, y, n = study.design.data
    figure = landscape.where(study, study.zero(), [0, 1])
    points, groups = series(figure, "Contours of ℓ"), figure.datasets["d0"]["group"]
    box = np.array([figure.spec["layer"][0]["encoding"][axis]["scale"]["domain"] for axis in "xy"])
    for group in range(7):
        own = points[groups == group]
        dx, dy = np.diff(own, axis=0).T
        assert (dx[:-1] * dy[1:] - dy[:-1] * dx[1:] >= -1e-12).all()
        eta = own[is_inside(own, box)] @ X.T
        heights = (y * eta - n * np.logaddexp(0, eta)).sum(axis=1)
        assert np.ptp(heights) < 0.15 * abs(heights.mean())


def test_the_landing_dot_follows_the_halving():
    study = example("intercept-only").study
    start = study.point([3.0])
    step = (2 - 3 / (1 + np.exp(-3))) / (3 * np.exp(3) / (1 + np.exp(3)) ** 2)
    for halvings in (1, 0):
        beta = 3 + step / 2**halvings
        dots = landscape.parabola(study, start, np.array([step]), halvings).datasets["d3"]
        assert dots["y"][1] == pytest.approx(2 * beta - 3 * np.log1p(np.exp(beta)))


def test_a_path_is_cut_at_the_frame():
    points = np.array([[0.25, 0.5], [0.5, 0.5], [1e80, 0.5], [-1e80, 0.5], [-1, 3], [0, 2], [0.5, 0.5]])
    expected = [[[0.25, 0.5], [0.5, 0.5], [1, 0.5]], [[1, 0.5], [0, 0.5]], [[1 / 3, 1], [0.5, 0.5]]]
    assert [piece.tolist() for piece in clipped(points, SQUARE)] == expected


@pytest.mark.parametrize(("name", "start"), [("runaway", [0, 0]), ("two-groups", [4, 0]), ("challenger", [3, 0])])
def test_a_runaway_is_drawn_to_the_edge_and_said_to_leave(name, start):
    study = example(name).study
    path, ascent = study.path(study.point(start), halve=False), study.ascent(study.point(start), 1.0, False)
    assert "ran away" in ending(study, path)
    figures = [
        (iterations.route(study, path, len(path) - 1, [0, 1]), "Newton's path"),
        (iterations.both_routes(study, path, ascent.betas, [0, 1]), "Newton"),
        (iterations.race(path, ascent.logliks), "Newton"),
    ]
    for figure, label in figures:
        box = np.array([figure.spec["layer"][0]["encoding"][axis]["scale"]["domain"] for axis in "xy"])
        shares = (series(figure, label) - box[:, 0]) / np.ptp(box, axis=1)
        assert np.abs(shares - 0.5).max() == pytest.approx(0.5)
        assert f"{label} leaves the frame at step" in figure.description


@pytest.mark.parametrize("name", ["challenger", "study-hours", "two-groups", "beetles"])
@pytest.mark.parametrize("start", [[0, 0], [12.1234567, -0.189], [-900, 40]])
def test_the_sliders_hold_both_their_start_and_the_mle(name, start):
    study = example(name).study
    search, best = Search.of(study, start, [0, 1]), peer(study)
    assert search.can_arrive
    for track, first, estimate, error in zip(search.tracks, start, best.params, best.bse, strict=True):
        assert track.start == first and track.low <= first <= track.high and len(track.settings) < 320
        assert np.abs(np.array(track.settings) - estimate).min() < 1e-3 * error


@pytest.mark.parametrize(("name", "pair"), [("two-groups", [0, 1]), ("intercept-only", [0]), ("berkeley", [3, 1])])
def test_the_live_formulas_are_the_models(name, pair):
    study = example(name).study
    best, beta = peer(study), np.linspace(-0.7, 0.4, study.width).round(2)
    rows = SimpleNamespace(**live.live(study, Search.of(study, beta, pair)).datasets["terms"])
    names = {"datum": rows, "exp": np.exp, "log": np.log, "max": np.maximum, "first": beta[pair[0]]}
    rows.eta = eval(live.ETA, names | {"second": beta[pair[-1]]})
    rows.pi = eval(live.PI, names)
    first, second, _, shortfall = (eval(term, names).sum() for term in live.SUMS.values())
    assert_allclose([first, second][: len(pair)], best.model.score(beta)[pair])
    assert shortfall == pytest.approx(best.llf - best.model.loglike(beta))


def test_the_sliders_know_when_no_maximum_is_within_reach():
    penguins, repeated = example("penguins").study, example("duplicated-column").study
    assert not Search.of(penguins, np.zeros(4), [0, 1]).can_arrive
    assert Search.of(penguins, penguins.mle.beta * [0, 0, 1, 1], [0, 1]).can_arrive
    assert Search.of(repeated, [0, 0, 0.5], [0, 1]).can_arrive  # the one copy makes up for the other
    assert not Search.of(example("quasi-separated").study, [0, 0], [0, 1]).can_arrive


def test_each_of_newtons_curves_carries_its_number_on_screen_and_on_paper():
    study = example("three-points").study
    figure = curves.fitted(study, curves.sweep(study, study.design.variables[0], {}))
    numbers = {int(own["text"][0].rstrip("\u2060")): own for own in figure.datasets.values() if "text" in own}
    assert list(numbers) == [1, 2, 4, 8]
    X, y, beta = np.array([[1, 0], [1, 1], [1, 2]]), np.array([0, 1, 1]), np.zeros(2)
    for step in range(1, 9):
        pi = 1 / (1 + np.exp(-X @ beta))
        beta = beta + np.linalg.solve(X.T * pi * (1 - pi) @ X, X.T @ (y - pi))
        if step in numbers:
            assert_allclose(numbers[step]["y"], 1 / (1 + np.exp(-beta[0] - beta[1] * numbers[step]["x"])))
            assert f'"central">{step}</text>' in svg(figure)

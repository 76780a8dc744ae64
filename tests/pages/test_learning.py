"""The Machine learning explorer."""

import json
import re

import altair as alt
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from logitcore.data.examples import EXAMPLES
from logitcore.storage import keys
from logitcore.study import Study
from tests.pages.driver import choose, go, open_page, paste, ran, specs, study, unfold, upload, words
from tests.pages.test_lessons import AWKWARD
from tests.pages.test_statuses import CASES, FALSE, same

PLANE = "a,b,y\n1,5,0\n2,3,1\n4,4,1\n3,1,0\n2,2,0\n1,1,1\n5,2,1\n4,0,0"
TOUR = [
    *[(view, {}) for view in keys.LEARNING_VIEW.values],
    ("descent", {"learning.standardise": True, "learning.descent lambda": "1/10", "m.rate": "50"}),
    ("descent", {"learning.loss": "sum", "m.rate": "0.01", "m.descent start": True, "m.descent start.0": "-3"}),
    ("penalty", {}),
    ("boundary", {"m.classifier": "penalised"}),
]


def at(app, view, settings=None):
    app.session_state.visit.view |= {"learning.view": view, **(settings or {})}
    return ran(app)


def every_view(app):
    go(app, "learning")
    vars(study(app).design).pop("expanded", None)  # another test may have asked a shared example for it
    for view, settings in TOUR:
        for fold in ("update", "scales", "shrinking", "raw"):
            app.session_state[f"open.{fold}"] = True
        assert not at(app, view, settings).error, (view, app.error[0].value)
        assert not re.search(r"(?<!\.)\b(nan|inf)\b", words(app)), view
        yield view
    assert not study(app).design.has_counts or "expanded" not in vars(study(app).design)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_view_on_every_example(name):
    assert len(list(every_view(open_page(example=name)))) == len(TOUR)


@pytest.mark.parametrize("name", AWKWARD)
def test_every_view_on_awkward_data(name):
    assert len(list(every_view(upload(AWKWARD[name])))) == len(TOUR)


@pytest.mark.parametrize("name", CASES)
def test_no_view_claims_what_the_data_do_not_bear_out(name):
    status, table, verdict = CASES[name]
    app = upload(table)
    for view in every_view(app):
        assert all(part in words(app) for part in verdict), view
        assert not re.findall(FALSE[status], words(app) + json.dumps(specs(app), ensure_ascii=False)), view


def test_the_charts_are_valid_and_nothing_remembered_is_stale(monkeypatch):
    remember = Study.remember

    def checked(self, name, key, compute):
        found = remember(self, name, key, compute)
        assert same(found, compute()), name
        return found

    monkeypatch.setattr(Study, "remember", checked)
    app = paste(PLANE)
    for _ in every_view(app):
        for spec in specs(app):
            alt.LayerChart.from_dict(spec)


def test_the_loss_and_its_gradient_in_fractions():
    app = open_page("learning", example="three-points")
    assert r"\left(-1/90,\; -11/45\right)" in words(app) and "0.44059" in words(app)  # log(15/4) / 3
    assert r"\left(-1/30,\; -11/15\right)" in words(choose(app, "learning.loss", "sum"))


def test_the_first_update_is_written_out():
    app = at(open_page("learning", example="three-points"), "descent", {"m.rate": "0.6"})
    assert r"- 0.6\,\left(-0.1667,\; -0.5\right)" in words(app) and r"\left(0.1,\; 0.3\right)" in words(app)
    assert "3 2 1 0.7 0.6682 −0.3318" in words(choose(unfold(app, "update"), "learning.update", 2))  # η = 0.1 + 2 × 0.3


@pytest.mark.parametrize(
    ("rate", "penalty", "said"),
    [
        # The curvature is π(1 − π): 1/4 at zero and 2/9 at the minimum, giving limits of 8 and 9.
        ("7.9", "0", ["no update can raise the loss", "That is its minimum"]),
        ("8.5", "0", ["only the run can tell"]),
        ("9.5", "0", ["cannot settle", "The loss rose"]),
        ("9.5", "1", ["bounces and does not explode"]),
    ],
)
def test_what_is_said_of_a_rate(rate, penalty, said):
    settings = {"m.rate": rate, "learning.descent lambda": penalty}
    shown = words(at(open_page("learning", example="intercept-only"), "descent", settings))
    assert all(part in shown for part in said) and "At β = 0 0.25 8 At the minimum 0.2222 9" in shown


def test_a_penalty_with_too_large_a_rate_explodes():
    app = at(open_page("learning", example="two-groups"), "descent", {"m.rate": "100", "learning.descent lambda": "1"})
    assert "passed 10¹⁰⁰" in words(app) and "1 − αλ = −99" in words(app)


@pytest.mark.parametrize("standardise", [False, True])
def test_the_code_for_scikit_learn_gives_the_table(standardise):
    settings = {"learning.strength": "mean", "learning.lambda": "0.02", "learning.standardise": standardise}
    app = at(open_page("learning", example="beetles"), "penalty", settings)
    names = {own.__name__: own for own in (LogisticRegression, StandardScaler, make_pipeline)}
    model = eval(app.code[0].value, names).fit(study(app).design.X[:, 1:], study(app).design.y)
    slope = (model[-1] if standardise else model).coef_[0, 0]
    assert f"{slope:#.6g}" in words(app) and f"C = {1 / (481 * 0.02):#.4g}" in words(app)


def test_a_boundary_from_typed_coefficients():
    typed = {"m.classifier": "typed", "m.typed.0": "-6", "m.typed.1": "1", "m.typed.2": "2"}
    app = at(go(paste(PLANE), "learning"), "boundary", typed)
    assert r"x_2 \approx 3\, - 0.5\,x_1" in words(app) and "wherever b is larger" in words(app)
    # η is 5, 2, 6, −1, 0, −3, 3 and −2.
    said = words(at(app, "confusion"))
    assert "TN = 2 FP = 2 4 Observed 1 FN = 1 TP = 3 4" in said and "equals the threshold for 1 individual," in said


@pytest.mark.parametrize(
    ("table", "options", "said"),
    [
        ("a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,0", {}, "there is no boundary"),  # exclusive or: the MLE is 0
        ("a,b,y\n0,0,0\n0,1,0\n1,0,0\n1,1,1", {"m.classifier": "penalised"}, r"- 1\,x_1"),  # by symmetry
        ("a,b,c,g,y\n1,5,2,p,0\n2,3,1,q,1\n4,4,7,p,1\n3,1,3,q,0", {"m.up": 2}, "x₂ is c"),
    ],
)
def test_awkward_boundaries(table, options, said):
    assert said in words(at(go(paste(table), "learning"), "boundary", options))


@pytest.mark.parametrize("typed", ["-1", "abc", "1e999", "![](x)"])
@pytest.mark.parametrize(
    ("view", "key"),
    [
        *[("descent", "m.rate"), ("descent", "learning.descent lambda"), ("penalty", "learning.C")],
        *[("boundary", "learning.threshold"), ("confusion", "learning.threshold")],
    ],
)
def test_a_bad_number_is_answered_and_can_be_mended(view, key, typed):
    app = choose(at(open_page("learning", example="two-groups"), view), key, typed)
    assert (app.error or app.warning) and not specs(app)
    assert specs(choose(app, key, "")) and not app.error

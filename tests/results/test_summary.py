import json
import tracemalloc

import mpmath
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from logitcore import InputError, build_design, read_table, summary
from logitcore.dataset import example
from tests.cases import DATA

COURSEWORK = json.loads((DATA / "coursework" / "expected.json").read_text())  # from R's glm


def summary_of(text, outcome="y", **options):
    return summary(build_design(read_table(text.encode()), outcome, **options))


@pytest.mark.parametrize("case", COURSEWORK, ids=lambda case: case["file"])
def test_textbook_tables_match_r(case):
    found = summary(build_design(read_table(DATA / "coursework" / case["file"]), **case["model"]))
    for name in ("coef", "loglik", "deviance", "df_residual", "pearson", "aic"):
        assert_allclose(getattr(found, name), case[name], rtol=2e-7)
    for test in (found.model_test, next(found.term_tests())[1]):
        assert (test.statistic, test.df) == (pytest.approx(case["test"]["likelihood_ratio"]), 1)
    for name, effect in case.get("marginal_effects", {}).items():
        assert found.marginal_effects[name] == pytest.approx(effect, rel=1e-6)


def peer_measures(peer):
    return [peer.llf, peer.deviance, peer.pearson_chi2, peer.null_deviance, peer.aic, peer.df_resid]


def own_measures(found):
    return [found.loglik, found.deviance, found.pearson, found.null_deviance, found.aic, found.df_residual]


@pytest.mark.parametrize("name", ["challenger", "berkeley", "beetles"])
def test_the_individuals_measures(name):
    found = example(name).study.summary
    peer = sm.GLM(found.design.y, found.design.X, family=sm.families.Binomial()).fit(tol=1e-13)
    assert_allclose(own_measures(found.individual), peer_measures(peer))
    assert found.mcfadden == pytest.approx(1 - peer.llf / peer.llnull)
    assert (found.measures == found.individual) == (name != "beetles")


def test_a_frequency_beside_trials_repeats_the_row():
    repeated = summary_of("x,n,y,f\n0,3,1,2\n1,4,3,3\n2,5,2,1\n3,9,9,0", trials="n", frequency="f")
    X, counts = sm.add_constant([0, 0, 1, 1, 1, 2]), [[1, 2]] * 2 + [[3, 1]] * 3 + [[2, 3]]
    peer = sm.GLM(counts, X, family=sm.families.Binomial()).fit(tol=1e-13)
    assert_allclose([*own_measures(repeated), repeated.bic], [*peer_measures(peer), peer.bic_llf])


def test_a_two_by_two_table_is_fitted_exactly():
    found = summary_of("g,y,n\na,30,100\nb,45,110", trials="n")
    assert (found.deviance, found.pearson, found.df_residual) == (0, 0, 0)


@pytest.mark.parametrize(
    ("text", "predictors"),
    [
        ("g,y,n\na,3,100\nb,1,110", ["g"]),
        ("a,b,y,n\n1,0,3,100\n0,1,1,110", ["a", "b"]),
        ("a,b,y,n\n0.3,0.7,3,100\n0.9,0.1,1,110", ["a", "b"]),
    ],
)
def test_columns_that_make_a_constant_keep_the_constant_as_the_null(text, predictors):
    plain = summary_of("g,y,n\na,3,100\nb,1,110", trials="n")
    found = summary_of(text, predictors=predictors, trials="n", intercept=False)
    peer = sm.Logit(plain.design.y, plain.design.X).fit(disp=0)
    assert_allclose([found.mcfadden, *found.model_test], [peer.prsquared, peer.llr, 1, peer.llr_pvalue], rtol=1e-6)


@pytest.mark.parametrize("predictors", [["species"], ["body_mass_g", "species"]])
def test_switching_the_intercept_off_changes_no_test_where_a_category_stands_in(predictors):
    table = example("penguins").table
    plain, without = (summary(build_design(table, "sex", predictors, intercept=on)) for on in (True, False))
    assert_allclose([test for _, test in without.term_tests()], [test for _, test in plain.term_tests()], rtol=1e-7)


def test_without_any_constant_the_null_is_one_half():
    found = summary_of("x,y\n0,1\n0,0\n0,0\n1,1\n1,1\n1,0", intercept=False)
    assert (found.null_deviance, found.model_test.df) == (pytest.approx(12 * np.log(2)), 1)


def test_measures_under_separation_are_their_limits():
    found = summary_of("x,y,n\n1,0,4\n2,1,4\n3,4,4", trials="n")
    assert found.status == "quasi_separation" and np.isnan(found.marginal_effects["x"])
    assert_allclose([found.loglik, found.deviance, found.pearson], [np.log(4 * 0.25 * 0.75**3), 0, 0], atol=1e-12)


def test_a_trillion_trials_a_row_against_60_digits():
    y = [250_000_400_000, 499_999_100_000, 750_000_900_000]
    tracemalloc.start()
    found = summary_of("x,n,y\n" + "".join(f"{x},{10**12},{k}\n" for x, k in enumerate(y)), trials="n")
    assert "3,000,000,000,000 individuals" in str(found) and tracemalloc.get_traced_memory()[1] < 5e6
    tracemalloc.stop()
    with mpmath.workdps(60):
        n = mpmath.mpf(10**12)

        def expected(a, b):
            return [n / (1 + mpmath.exp(-a - b * x)) for x in range(3)]

        def score(a, b):
            return [sum(x**power * (y[x] - mu) / n for x, mu in enumerate(expected(a, b))) for power in (0, 1)]

        pairs = list(zip(y, expected(*mpmath.findroot(score, (-1, 1))), strict=True))
        deviance = 2 * sum(k * mpmath.log(k / mu) + (n - k) * mpmath.log((n - k) / (n - mu)) for k, mu in pairs)
        loglik = sum(mpmath.log(mpmath.binomial(n, k) * (mu / n) ** k * (1 - mu / n) ** (n - k)) for k, mu in pairs)
    assert_allclose([found.deviance, found.loglik], [float(deviance), float(loglik)], rtol=1e-8)
    with pytest.raises(InputError, match=r"design\.matrix"):
        len(found.design.X)


def survey():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"age": rng.uniform(20, 70, 60), "dose": rng.uniform(1, 9, 60), "site": rng.choice([*"abc"], 60)}
    )
    frame = frame.round(2).assign(smokes=rng.integers(0, 2, 60), n=rng.integers(2, 9, 60))
    return frame.assign(y=rng.binomial(frame.n, 0.2 + frame.dose / 15))


@pytest.mark.parametrize(
    ("options", "formula"),
    [
        ({}, "age + dose + site + smokes"),
        ({"squares": ["age"], "logs": ["dose"]}, "age + I(age**2) + np.log(dose) + site + smokes"),
        (
            {
                "squares": ["dose"],
                "logs": ["dose"],
                "centre": ["dose", "age", "smokes"],
                "products": [("age", "dose"), ("site", "age"), ("smokes", "site")],
            },
            "age * np.log(dose) + I(np.log(dose)**2) + site * age + smokes * site",
        ),
        ({"intercept": False}, "age + dose + site + smokes"),
    ],
)
def test_a_marginal_effect_passes_through_every_column_made_from_its_predictor(options, formula):
    frame = survey()
    found = summary_of(frame.to_csv(index=False), trials="n", **options).marginal_effects
    peer = sm.GLM.from_formula(f"y + I(n - y) ~ {formula}", frame, family=sm.families.Binomial()).fit(tol=1e-13)

    def mean(**changes):
        return np.average(peer.predict(frame.assign(**changes)), weights=frame.n)

    for name in ("age", "dose"):
        slope = (mean(**{name: frame[name] + 1e-5}) - mean(**{name: frame[name] - 1e-5})) / 2e-5
        assert found[name] == pytest.approx(slope, rel=1e-6)
    assert found["smokes"] == pytest.approx(mean(smokes=1) - mean(smokes=0))
    assert found["site"] == pytest.approx({level: mean(site=level) - mean(site="a") for level in "bc"})


def test_a_redundant_predictor_has_no_effect_of_its_own():
    first, copy = example("duplicated-column").study.summary.marginal_effects.values()
    design = example("duplicated-column").study.design
    assert np.isnan(copy) and first == pytest.approx(
        sm.Logit(design.y, design.X[:, :2]).fit(disp=0).get_margeff().margeff[0]
    )


def test_it_prints_in_a_terminal_and_a_notebook():
    found = example("beetles").study.summary
    text = " ".join(str(found).split())
    for part in ("-60.7175 5.18071", "34.2703 2.91214", "Deviance 11.2322 6", "10.0268 6", "AIC 41.4303", "372.471"):
        assert part in text
    assert text.encode("cp1252") and "<td>11.2322</td>" in found._repr_html_()
    marked_up = summary_of("<b>,y\n0,0\n1,1\n2,1")
    assert "<b>" not in marked_up._repr_html_() and "runs to +inf" in str(marked_up)


def test_only_a_design_is_summarised():
    with pytest.raises(InputError, match="build_design"):
        summary([[1, 2]])

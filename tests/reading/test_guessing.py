"""The first guess at a model: on evidence, or else a question."""

import csv
import io
import pickle
from itertools import islice, permutations

import numpy as np
import pytest

from logitcore import InputError, Undecided, build_design, read_table, summary
from logitcore.data.examples import example_source
from logitcore.data.model import Model

RNG = np.random.default_rng(0)


def table(text):
    return read_table(text.replace(" / ", "\n").encode())


def people(**columns):
    """Forty individuals. A column is given by the values to draw from, or by a list of all forty."""
    drawn = [own if len(own) == 40 else RNG.permutation(np.resize(own, 40)) for own in map(list, columns.values())]
    return " / ".join(",".join(map(str, row)) for row in [columns, *zip(*drawn, strict=True)])


def reordered(text):
    rows = list(csv.reader(text.split(" / ")))
    for order in islice(permutations(range(len(rows[0]))), 0, 120, 1 if len(rows[0]) < 4 else 7):
        out = io.StringIO()
        csv.writer(out).writerows([[row[j] for j in order] for row in rows])
        yield table(out.getvalue())


def asked(own, **settled):
    with pytest.raises(Undecided) as question:
        Model.guess(own, **settled)
    return question.value


AGES, YES_NO, BITS = range(20, 60), ["yes", "no"], [0, 1]
REMARKS = ["late", "late", "moved"] + [""] * 37


@pytest.mark.parametrize(
    ("text", "outcome", "predictors"),
    [
        (people(bought=YES_NO, age=AGES, town="abc"), "bought", {"age", "town"}),
        (people(y=BITS, smoke=BITS, age=AGES), "y", {"smoke", "age"}),
        (people(Outcome=BITS, smoke=YES_NO, n=range(3, 90, 2)), None, None),
        (people(passed=BITS, hours=AGES, notes=REMARKS), "passed", {"hours"}),
        (people(x=BITS, cured=BITS), "cured", {"x"}),
        (people(x=AGES, y=RNG.normal(size=40), label=BITS), "label", {"x", "y"}),
        (people(sex="mf", **{"class": ["tested_negative", "tested_positive"]}), "class", {"sex"}),
        (people(id=range(40), admit=BITS, gre=range(400, 800, 10), rank=[1, 2, 3, 4]), "admit", {"gre", "rank"}),
    ],
)
def test_individuals_whose_outcome_is_evident(text, outcome, predictors):
    for own in reordered(text):
        if outcome is None:
            assert "one" in asked(own).choices  # it is asked only what n is
            continue
        design = build_design(own)
        assert (design.outcome, {variable.name for variable in design.variables}) == (outcome, predictors)
        assert design.individuals == 40 and design.successes.sum() == 20


@pytest.mark.parametrize(
    ("text", "candidates"),
    [
        (people(bought=YES_NO, age=AGES, sex="mf"), ["bought", "sex"]),
        (people(low=BITS, age=AGES, smoke=BITS, male=BITS), ["low", "male", "smoke"]),
        (people(diagnosis="MB", smoker=YES_NO, age=AGES), ["diagnosis", "smoker"]),
        (people(bought=["yes", "no", "maybe"], age=AGES, male=BITS), ["bought", "male"]),
        (people(died=[0, 1] * 19 + [9, 9], age=AGES, male=BITS), ["died", "male"]),
        (people(**{"class": "AB"}, passed=YES_NO), ["class", "passed"]),
        (people(grade=["low", "mid", "high"], sex="mf", age=AGES), ["grade", "sex"]),
        (people(hired=YES_NO, correct=[3, 5, 6, 8, 9], total=[10, 12]), ["correct", "hired"]),
        ("dose,insects,moribund / 1,20,2 / 2,22,5 / 4,19,9 / 9,21,15", ["insects", "moribund"]),
        ("site,mild,bad,total / A,3,4,7 / B,9,2,11 / C,5,8,13", ["bad", "mild"]),
    ],
)
def test_the_same_question_whatever_the_order_of_the_columns(text, candidates):
    for own in reordered(text):
        question = asked(own)
        assert question.choices == {name: {"outcome": name} for name in candidates}
        with pytest.raises(InputError) as error:
            build_design(own)
        assert str(error.value) == str(question) and all(f"“{name}”" in str(question) for name in candidates)


def test_each_answer_leads_on_to_the_next_question():
    own = table(people(bought=YES_NO, age=AGES, sex="mf"))
    settled = asked(own).choices["sex"]
    question = asked(own, **settled)
    assert question.choices == {"f": {"event": ("f",)}, "m": {"event": ("m",)}}
    assert Model.guess(own, **settled, **question.choices["f"]).design(own).meaning == "sex is f"
    assert str(pickle.loads(pickle.dumps(question))) == str(question)


def test_counts_that_nothing_names_are_asked_about():
    own = table("dose,insects,moribund / 1,20,2 / 2,22,5 / 4,19,9 / 9,21,15")
    choices = asked(own, outcome="moribund").choices
    assert list(choices.values()) == [{"trials": "insects"}, {"failures": "insects"}, {"trials": ""}]
    assert Model.guess(own, outcome="moribund", trials="") == Model("moribund")


@pytest.mark.parametrize(
    ("name", "event", "other"),
    [
        ("y", "diseased", "healthy"),
        ("y", "dead", "alive"),
        ("y", "Malignant", "Benign"),
        ("y", "fraud", "legitimate"),
        ("y", "abnormal", "normal"),
        ("y", "HIV+", "HIV-"),
        ("y", "1 - Yes", "2 - No"),
        ("y", "recurrence-events", "no-recurrence-events"),
        ("y", "cancer", "cancer free"),
        ("y", "Disease", "No disease"),
        ("y", ">50K", "<=50K"),
        ("y", "smoker", "nonsmoker"),
        ("churn", "churned", "stayed"),
        ("default", "defaulted", "paid"),
        ("survival", "survived", "died"),
    ],
)
def test_an_evident_event(name, event, other):
    own = table(people(age=AGES, **{name: [event, other]}))
    assert build_design(own).event == build_design(own, name).event == event


@pytest.mark.parametrize("labels", [("f", "m"), ("1", "2"), ("died", "survived"), ("left", "right"), ("n", "s")])
def test_without_evidence_the_event_is_asked_for_unless_the_outcome_is_named(labels):
    own = table(people(age=AGES, y=labels))
    assert tuple(asked(own).choices) == labels
    assert str(build_design(own, "y").event) == labels[1]


DOSES, TRIALS, KILLED = [1, 2, 3, 4, 5], [20, 20, 19, 21, 20], [2, 5, 9, 15, 18]
SPARED = [n - k for n, k in zip(TRIALS, KILLED, strict=True)]
SHARE = np.divide(KILLED, TRIALS)


def assay(**columns):
    columns = {name.replace("_", " "): values for name, values in columns.items()}
    return " / ".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)])


def written(pattern):
    return [pattern.format(k=k, n=n, p=100 * k / n) for n, k in zip(TRIALS, KILLED, strict=True)]


@pytest.mark.parametrize(
    "text",
    [
        assay(dose=DOSES, number_tested=TRIALS, number_killed=KILLED),
        assay(batch=DOSES, n=TRIALS, r=KILLED),
        assay(li=DOSES, cases=TRIALS, remissions=KILLED),
        assay(dose=DOSES, cases=KILLED, population=TRIALS),
        assay(dose=DOSES, cases=KILLED, controls=SPARED, total=TRIALS),
        assay(dose=DOSES, **{"No. exposed": TRIALS, "No. dead": KILLED}),
        assay(dose=DOSES, total_insects=TRIALS, down=KILLED),
        assay(dose=DOSES, n=TRIALS, killed=KILLED, proportion=SHARE.round(3)),
        assay(dose=DOSES, a=TRIALS, b=KILLED, c=SHARE.round(2)),
        assay(dose=DOSES, n=TRIALS, killed=KILLED, mortality=(100 * SHARE).round().astype(int)),
        assay(dose=DOSES, n=TRIALS, killed=KILLED, mortality=written("{p:.1f}%")),
        assay(dose=DOSES, n=TRIALS, killed=KILLED, logit=np.log(SHARE / (1 - SHARE)).round(2)),
        assay(dose=DOSES, n=TRIALS, dead=KILLED, alive=SPARED, odds=np.divide(KILLED, SPARED).round(2)),
        assay(dose=DOSES, died=KILLED, survived=SPARED),
        assay(dose=DOSES, n_dead=KILLED, n_alive=SPARED),
        assay(dose=DOSES, successes=KILLED, failures=SPARED),
        assay(dose=DOSES, germinated=KILLED, not_germinated=SPARED),
        assay(dose=DOSES, n=TRIALS, rate=SHARE.round(3)),
        assay(dose=DOSES, killed=written("{k}/{n}")),
        assay(dose=DOSES, killed=written("{k} of {n}"), share=SHARE.round(2)),
        assay(dose=DOSES, killed=written("{k}/{n} ({p:.0f}%)")),
        assay(dose=DOSES, n=TRIALS, killed=written("{k} ({p:.1f}%)")),
        assay(dose=DOSES * 2, dead=["yes"] * 5 + ["no"] * 5, count=KILLED + SPARED),
        assay(dose=DOSES * 2, dead=[1] * 5 + [0] * 5, n=KILLED + SPARED, percent=KILLED + SPARED),
    ],
)
def test_one_assay_as_people_print_it(text):
    for own in reordered(text):
        design = build_design(own)
        assert (design.successes.sum(), design.individuals, len(design.terms)) == (49, 100, 2)
        assert summary(design).coef == pytest.approx([-3.27772258, 1.06720118])  # statsmodels' GLM


def test_blisss_slope_beside_a_column_of_proportions():
    frame = example_source("beetles").read().frame
    frame["proportion"] = (frame["killed"] / frame["exposed"]).round(3)
    assert summary(build_design(read_table(frame.to_csv(index=False).encode()))).coef[1] == pytest.approx(34.27, 1e-3)


def test_a_share_that_is_chosen_as_a_predictor_gets_a_note():
    own = table(assay(dose=DOSES, n=TRIALS, killed=KILLED, share=SHARE.round(3)))
    assert "gives the outcome away" in " ".join(build_design(own, "killed", ["dose", "share"], trials="n").notes)


@pytest.mark.parametrize(
    "text", ["dose,n,y / 10,10,1 / 20,10,2 / 30,10,3", "male,n,y / 0,5,0 / 1,6,6", "batch,n,y / 1,9,1 / 2,8,2 / 3,9,3"]
)
def test_a_predictor_that_happens_to_match_the_counts_stays(text):
    assert build_design(table(text), "y", trials="n").terms == ["Intercept", text.partition(",")[0]]


def test_two_valued_factors_of_a_table_of_counts_are_predictors():
    text = "smoker,obese,n,ill / no,no,60,5 / yes,no,17,2 / no,yes,8,1 / yes,yes,23,8"
    assert build_design(table(text)).terms == ["Intercept", "smoker = yes", "obese = yes"]


def test_other_parts_of_the_total_are_not_predictors():
    own = table("dose,mild,moderate,severe,total / 1,9,4,1,14 / 2,7,7,3,17 / 3,2,6,8,16")
    assert Model.guess(own, outcome="severe").design(own).terms == ["Intercept", "dose"]


def answered(own, *labels):
    settled = {}
    for label in labels:
        settled |= asked(own, **settled).choices[label]
    return Model.guess(own, **settled).design(own)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (",Disease,No disease / Exposed,30,70 / Not exposed,12,88", []),
        (",No disease,Disease,Total / Unexposed,88,12,100 / Exposed,70,30,100 / Total,158,42,200", []),
        (",Cases,Controls,All / Treated,30,70,100 / Placebo,12,88,100 / All,42,158,200", []),
        (",Ill,Well,Summe / B,30,70,100 / A,12,88,100 / ,42,158,200", []),
        (",Exposed,Not exposed,Total / Disease,30,12,42 / No disease,70,88,158 / Total,100,100,200", []),
        (",Placebo,Aspirin / Died,12,30 / Survived,88,70", []),
        ("smoker,yes,no / yes,30,70 / no,12,88", ["yes"]),
        ("stroke,men,women / yes,12,30 / no,88,70", ["stroke (no or yes)"]),
        ("arm,Better,Same / A,12,88 / B,30,70", ["Better", "beside the non-events in Same"]),
        (",Disease,No disease / Exposed,30 (30%),70 (70%) / Not exposed,12 (12%),88 (88%)", []),
    ],
)
def test_a_two_by_two_table_gives_its_cross_product_ratio(text, answers):
    design = answered(table(text), *answers)
    assert (design.individuals, design.successes.sum()) == (200, 42)
    assert np.exp(summary(design).coef) == pytest.approx([12 / 88, 30 * 88 / (70 * 12)])
    assert "column" not in design.terms[1]


def test_frequencies_under_any_name_are_asked_about():
    own = table("sex,y,people / m,yes,30 / m,no,70 / f,yes,12 / f,no,88")
    assert answered(own, "as many as people says").individuals == 200
    assert answered(example_source("berkeley").read(), "decision").individuals == 4526


def test_a_resolved_model_leaves_nothing_to_a_default():
    own = table("id,Town,x,y / 1,b,1,no / 2,a,2,yes / 3,b,3,yes")
    assert Model("Y").resolved(own) == Model("y", ("Town", "x"), ("yes",), reference={"Town": "a"})
    counts = table("x,n,y / 1,4,0.5 / 2,5,0.2")
    assert Model("y", trials="n").resolved(counts) == Model("y", ("x",), trials="n", proportions=True)
    assert Model("x").resolved(own).event is None and Model("z").resolved(own) == Model("z")

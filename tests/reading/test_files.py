"""The files in data/reading, whose log-likelihoods are statsmodels'."""

import json

import pytest

from logitcore import Undecided, build_design, fit, read_table
from tests.cases import DATA

CASES = json.loads((DATA / "reading" / "expected.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_fit_is_of_what_the_file_holds(case):
    table = read_table(DATA / "reading" / case["file"], **case["read"])
    try:
        design = build_design(table, **case["model"])
    except Undecided as question:
        design = build_design(table, **question.choices[case["or_asks_about"]])
    assert (len(design.y), design.y.sum()) == (case["rows"], case["events"])
    assert fit(design.X, design.y).loglik == pytest.approx(case["loglik"], abs=1e-7)

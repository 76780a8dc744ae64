"""Links and saved work made by the release that wrote format 1. The samples must never be edited."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.cases import DATA
from tests.pages.driver import choose, go, open_page, press, reopen, study, unfold, widget, words

RELEASE = DATA / "format-1"
LINKS = json.loads((RELEASE / "links.json").read_text(encoding="utf-8"))

# Format 1 counted individuals. The beetles' first rows have 59, 60 and 62 of them, out of 481 in 8 rows.
ROW_OF_COUNTS = {("beetles", "m.row", "120"): 3, ("beetles", "m.error row", "481"): 8}


@pytest.mark.parametrize("link", LINKS, ids=lambda link: f"{link['page']} {link['data']} {[*link['view'].values()]}")
def test_a_link_opens_its_data_model_and_controls(link):
    app = unfold(open_page(link["page"], s=link["s"]), "coefficients", "line", "model.2", "model.3", "model.4")
    opened = study(app)
    assert not app.error and "Nothing was changed" not in words(app)
    assert (opened.design.terms, opened.fit.status) == (link["terms"], link["status"])
    assert_allclose(opened.fit.coef, np.array(link["coef"], dtype=float), rtol=1e-8)
    for key, value in link["view"].items():
        if key.startswith("steps."):
            assert f"**{value}.**" in words(app)
        elif (link["data"], key) == ("berkeley", "m.from"):  # its 24 rows of counts need no paging
            assert "24 0 0 0 0 0 1 0 317" in words(app)
        else:
            assert widget(app, key).value == ROW_OF_COUNTS.get((link["data"], key, str(value)), value)


def opened(name):
    return reopen(open_page("data"), (RELEASE / name).read_bytes())


def filled(app):
    return {box.label: box.value for box in app.text_input if box.key.startswith("working.") and box.value}


def test_answers_and_drafts():
    app = opened("answers.json")
    assert "5 right, 1 wrong, 4 to go" in words(app) and "1× Expecting residuals to sum to zero" in words(app)
    unfold(go(app, "review"), "words.0", "model.0")
    assert widget(app, "draft.review-1").value == "log(1-"
    assert widget(app, "draft.words.0").value == "Only 1 − π is left."
    assert [box.value for box in app.checkbox] == [False, True, False]
    press(choose(go(app, "data"), "draft.way", "paste"), "Go back to Pasted data")
    assert widget(app, "draft.paste").value == "x = 1, 2"
    assert widget(press(app, "Go back to Typed table"), "draft.paste").value.startswith("dose\t")


def test_a_workbook_and_its_sheet():
    assert_allclose(study(opened("workbook.json")).fit.coef, [-3.29776435, 1.74846188], rtol=1e-8)


@pytest.mark.parametrize(
    ("name", "cells", "first_wrong"),
    [
        ("working.json", {"π₂": "2", "r₂": "-1", "U₁": "11/15"}, "π₂"),
        ("working-counts.json", {"π₂": "1/3", "r₃": "1/3", "w₇": "1/4", "H₁₁": "-1"}, "r₃"),
        ("working-generated.json", {"η₁": "5"}, "η₁"),
        ("working-fitted.json", {"η₁": "9"}, "η₁"),
    ],
)
def test_cells_of_working(name, cells, first_wrong):
    app = opened(name)
    assert filled(app) == cells and f"The first wrong cell is {first_wrong}" in words(app)


def test_working_on_problems_other_than_the_one_on_screen():
    app = opened("working-fitted.json")
    assert filled(choose(app, "m.beta", "mle")) == {"r₁": "7", "U₀": "0"}
    assert filled(choose(app, "m.working", "generated")) == {"η₁": "5"}

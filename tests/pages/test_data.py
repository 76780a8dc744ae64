import pytest

from logitcore.display.escaping import JOINER
from tests.cases import DATA, assert_matches, layer
from tests.pages.driver import choose, go, open_page, paste, press, study, unfold, upload, widget, words


def choose_inside(app, fold, key, value):
    unfold(app, fold)
    app.session_state[f"open.{fold}"] = True
    return choose(app, key, value)


@pytest.mark.parametrize("case", layer("file"))
def test_cases_through_the_page(case):
    app = upload((DATA / case["file"]).read_bytes())
    if case["status"] == "refuse":
        assert "“9” (1 row)" in app.error[0].value
    else:
        assert_matches(study(app).fit, case)


def test_a_failed_load_keeps_the_data_and_the_text():
    app = paste("x,y\n1,0\n2,1\n3,0")
    paste("x,y\n1,0\n4O,1\n3,0", app)
    assert "Row 2 (line 3) of column “x” has “4O”" in words(app)
    assert study(go(app, "fit")).design.X[:, 1].tolist() == [1, 2, 3]
    assert "4O" in widget(go(app, "data"), "draft.paste").value


def test_a_control_settles_each_ambiguity():
    app = choose_inside(paste("x;y\n4,750;0\n1,250;1"), "reading", "read.decimal", ",")
    assert study(app).design.X[:, 1].tolist() == [4.75, 1.25]
    app = choose(paste("x,y\n1,low\n2,mid\n3,high\n4,low"), "model.event", ["mid", "high"])
    assert study(app).design.y.tolist() == [0, 1, 1, 0]
    app = choose_inside(upload((DATA / "y_stray_code.csv").read_bytes()), "reading", "read.missing", "9")
    assert study(app).design.dropped == 1


def test_the_model_controls():
    app = choose(open_page("data", example="penguins"), "model.one event", "female")
    choose_inside(app, "transforms", "model.reference.species", "Gentoo")
    choose_inside(app, "transforms", "model.squares", ["body_mass_g"])
    assert study(app).design.terms[2:] == ["species = Adelie", "species = Chinstrap", "body_mass_g²"]
    assert "sex is female" in words(go(app, "score"))
    assert study(choose(go(app, "data"), "model.predictors", ["island"])).design.terms[1] == "island = Dream"


def test_own_data_can_be_had_back_after_an_example():
    app = choose(choose(paste("1 0 1 1"), "draft.way", "example"), "example", "beetles")
    assert len(study(press(app, "Go back to Pasted data")).design.y) == 4


def test_a_name_is_escaped_wherever_it_is_markdown():
    app = paste("![](u),y\n1,0\n2,1\n3,0\n4,1")
    for page in ("data", "fit", "score", "hessian", "existence"):
        go(app, page)
        for element in [*app.markdown, *app.caption]:
            assert "![](u)" not in element.value
        assert f"{JOINER}\\!" in app.sidebar.caption[0].value

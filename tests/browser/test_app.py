import re

import pytest

from logitcore import evaluate
from logitcore.practice.kinds import question
from logitcore.practice.quiz import quiz
from tests.browser.harness import click, fill, go, pick, said, serve, settle, upload, visit
from tests.cases import DATA, with_ones

MARKS = "[data-testid=stVegaLiteChart] .role-mark :is(path, line, text)"
LESSONS = ["Fit", "Likelihood", "Score", "Hessian", "Convergence", "Existence", "Linear model"]


def test_a_deep_link_as_a_cold_servers_first_request(page):
    with serve() as (url, _):
        assert r"\dfrac{569}{900}" in said(visit(page, f"{url}/hessian?example=three-points"))
        assert "Common mistakes" in page.get_by_test_id("stSidebarNav").inner_text()
        assert "not found" not in page.inner_text("body")


def test_an_upload_is_drawn_in_every_view(page, url):
    upload(visit(page, f"{url}/data"), (DATA / "semicolon.csv").read_bytes())
    assert "0.587113" in said(go(page, "Fit"))
    for lesson in LESSONS:
        assert go(page, lesson).locator(MARKS).count() > 2
        views = page.get_by_role("radiogroup", name="View").get_by_role("radio")
        for at in range(1, views.count()):
            views.nth(at).click()
            while settle(page).get_by_text("Show all").count():
                click(page, "Show all")
            assert not page.locator(".katex-error, [data-testid=stException]").count()
            for chart in page.get_by_test_id("stVegaLiteChart").all():
                assert chart.locator(".role-mark :is(path, line)").count()


def test_dragging_follows_the_core_with_no_trip_to_the_server(page, url):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    slider = (
        click(visit(page, f"{url}/score?example=two-groups"), "Balance it yourself").locator(".vega-bind input").last
    )
    box, before = slider.bounding_box(), len(sent)
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2, steps=5)
    texts = settle(page).locator(".mark-text.role-mark text").all_text_contents()
    score = evaluate(with_ones([0, 0, 0, 1, 1, 1]), [1, 0, 0, 1, 1, 0], [0, float(slider.input_value())]).score
    assert [float(text.replace("−", "-")) for text in texts] == pytest.approx(score, rel=5e-3)
    assert len(sent) == before


@pytest.mark.parametrize("name", ["a.b", "x:y $x$ it's", "![](u) =2+2", "constructor", ":red[x] a*b*c >= www.a.io \\"])
def test_names_appear_as_typed(page, url, name):
    fill(click(visit(page, f"{url}/data"), "Paste or type"), "Paste", f"{name}\ty\n1\t0\n2\t1\n3\t0\n4\t1")
    go(click(page, "Use this text"), "Fit")
    assert f"Where “{name}” is one unit higher" in said(page) and not page.locator("[data-testid=stMain] img").count()
    for lesson in ("Fit", "Score"):
        assert go(page, lesson).locator(MARKS).count() > 2
        assert name[:12] in page.get_by_test_id("stVegaLiteChart").text_content()


def test_a_quiz_by_keyboard_survives_a_reload(page, url):
    visit(page, f"{url}/mistakes?explore=1")
    for at, (kind, seed) in enumerate(quiz(1)):
        asked = question(kind, seed)
        if asked.options:
            page.get_by_role("radiogroup", name="Your answer").get_by_role("radio").nth(asked.right_option).press(
                "Space"
            )
        else:
            page.get_by_role("textbox").fill("0" if at == 2 else asked.key)
        page.get_by_role("button", name="Check", exact=True).press("Enter")
        assert ("Not right" if at == 2 else "Right.") in said(settle(page))
        page.get_by_role("button", name=re.compile("Next question|See the summary")).press("Enter")
        settle(page)
    page.reload()
    assert "9 right, 1 wrong" in said(settle(page))


def test_a_review_question_wrongly_and_then_rightly(page, url):
    visit(page, f"{url}/review")
    assert "wrong outcome" in said(click(fill(page, "Your answer", "ln(p)"), "Check"))
    assert "Right." in said(click(fill(page, "Your answer", "−ln(1 + e^η)"), "Check"))
    assert "Right." in said(go(go(page, "Score"), "Review questions"))


def test_a_choice_follows_its_changed_label(page, url):
    pick(pick(visit(page, f"{url}/data"), "Example", "Two groups"), "Example", "Three points")
    assert page.get_by_role("combobox", name="Value that counts as 1").input_value() == "1 (2 rows)"
    assert "cannot be fitted" not in said(click(page, "Intercept"))


def test_back_goes_to_the_page_before_and_undoes_nothing(page, url):
    go(visit(page, f"{url}/score?example=three-points"), "Hessian")
    click(click(page, "Row by row"), "Zero").go_back()
    assert "β=(0,0)" in said(settle(page)).replace(" ", "") and "Residual balance" in said(page)

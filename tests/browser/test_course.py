import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_findings
from tests.browser.harness import PATIENCE_MS, PRESS_MS, choose_page, click, reload, said, settle, type_in, visit


def tab_to(page, text):
    for _ in range(12):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.ariaLabel || document.activeElement.innerText") == text:
            return page.keyboard
    raise AssertionError(f"{text} is not within a few presses of Tab")


def test_a_chapter_by_keyboard_alone_and_its_place_after_a_reload(page, url):
    visit(page, f"{url}/score").get_by_role("radio", name="It should go up").press("Space")
    tab_to(settle(page), "Check").press("Enter")
    tab_to(settle(page), "Continue").press("Enter")
    tab_to(settle(page), "Your answer").type("-1/2\n")
    tab_to(settle(page), "Continue").press("Enter")
    slider = tab_to(settle(page), "Intercept β")
    for _ in range(26):
        slider.press("ArrowLeft", delay=30)
    tab_to(settle(page), "Check").press("Enter")
    assert "It gets the total right." in said(settle(page))
    assert "It gets the total right." in said(reload(page)) and "?" not in page.url
    assert "at the step “When the pulls cancel”" in said(choose_page(page, "Start"))


def test_between_a_chapter_its_explorer_and_a_term(page, url):
    assert "Residual balance" in said(reload(click(visit(page, f"{url}/score"), "Explore your data")))
    assert "Which way is uphill?" in said(click(page, "Read the chapter"))
    choose_page(page, "Common mistakes").get_by_role("link", name="score", exact=True).click(delay=PRESS_MS)
    assert "Up or down?" in said(settle(page)) and len(page.context.pages) == 1
    page.go_back()
    assert "An extra factor in the score" in said(settle(page))


def test_the_scripts_for_charts_and_formulas_arrive_before_a_step_needs_them(page, server):
    visit(page, f"{server}/hessian")
    assert not page.locator(".marks, .katex").count()
    fetched = "name => performance.getEntriesByType('resource').some(own => own.name.includes(name))"
    for name in ("/ArrowVegaLiteChart.", "/rehype-katex."):
        page.wait_for_function(fetched, arg=name)
    assert click(page, "Show me").locator(".marks").count() == 1


def test_the_way_on_is_brought_into_view_even_if_the_typesetter_is_late(page, server):
    late = []
    page.set_viewport_size({"width": 1280, "height": 720})
    page.route("**/rehype-katex.*.js", lambda route: late.append(route))
    visit(page, f"{server}/score").get_by_role("button", name="Show me").click(delay=PRESS_MS)
    page.get_by_role("button", name="Continue").wait_for()
    page.wait_for_timeout(1000)
    late[0].continue_()
    expect(settle(page).get_by_role("button", name="Continue")).to_be_in_viewport()


@pytest.mark.parametrize("chapter", ["linear_model", "score"])
def test_on_a_phone_a_revealed_chart_comes_into_view_below_the_answer(page, server, chapter):
    page.set_viewport_size({"width": 390, "height": 844})
    click(visit(page, f"{server}/{chapter}"), "Show me")
    chart, answer = page.get_by_test_id("stVegaLiteChart"), page.get_by_text("Answer:")
    expect(chart).to_be_in_viewport(ratio=0.9)
    expect(answer).to_be_in_viewport()
    assert answer.bounding_box()["y"] < chart.bounding_box()["y"]


def test_the_page_follows_runs_that_are_too_quick_to_be_shown_as_running(page, server):
    page.set_viewport_size({"width": 390, "height": 844})
    visit(page, f"{server}/score").get_by_test_id("stApp").evaluate("app => { app.setAttribute = () => {}; }")
    page.get_by_role("button", name="Show me").click(delay=PRESS_MS)
    expect(page.get_by_test_id("stVegaLiteChart")).to_be_in_viewport(ratio=0.9, timeout=PATIENCE_MS)
    page.get_by_role("button", name="Continue").click(delay=PRESS_MS)
    heading = page.get_by_role("heading", name="Each student's pull")
    expect(heading).to_be_focused(timeout=PATIENCE_MS)
    expect(heading).to_be_in_viewport()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_the_course(page, server, scheme):
    page.emulate_media(color_scheme=scheme)
    assert not serious_findings(visit(page, server))
    assert not serious_findings(click(visit(page, f"{server}/score?step=cancel"), "Check"))
    assert not serious_findings(visit(page, f"{server}/likelihood?read=all"))


def test_a_doubt_is_raised_by_check_and_not_by_leaving_the_box(page, url):
    type_in(visit(page, f"{url}/review"), "Your answer", "-log 1+e^eta").keyboard.press("Tab")
    assert "Read as" in said(settle(page)) and "more than one way" not in said(page)
    assert "more than one way" in said(click(page, "Check"))

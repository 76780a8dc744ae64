"""Following the links of Find an exercise."""

from playwright.sync_api import expect

from tests.browser.harness import choose_page, click, visit


def test_a_link_to_a_view_of_the_fit_brings_it_on_screen(page, url):
    page.set_viewport_size({"width": 1280, "height": 720})
    click(visit(page, f"{url}/exercises"), "Find the deviance, AIC, BIC or pseudo-R²")
    expect(page.get_by_role("rowheader", name="AIC")).to_be_in_viewport()
    click(choose_page(page, "Find an exercise"), "Write the fitted equation, and read it in words")
    expect(page.get_by_role("heading", name="Fit", exact=True)).to_be_in_viewport()


def test_the_link_for_a_square_opens_the_transforms_on_screen(page, url):
    page.set_viewport_size({"width": 1280, "height": 720})
    click(visit(page, f"{url}/exercises"), "Add a square, a logarithm or an interaction")
    expect(page.get_by_role("combobox", name="square")).to_be_in_viewport()
    expect(click(page, "Categories and transforms").get_by_role("combobox", name="square")).to_be_hidden()

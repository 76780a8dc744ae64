"""axe finds nothing serious, in light and in dark, and the keyboard alone works the explorer."""

import pytest

from tests.browser.accessibility import serious_findings
from tests.browser.harness import click, said, settle, visit

# A page, and a view with something that no other has.
PLACES = {
    "fit": "Downloads and code",
    "score": "Balance it yourself",
    "existence": None,
    "data": None,
    "formulas": None,
}


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_nothing_serious_is_found(page, url, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 720})
    for name, view in PLACES.items():
        visit(page, f"{url}/{name}?example={'three-points' if name == 'existence' else 'penguins'}")
        assert serious_findings(click(page, view) if view else page) == [], name


def tab_to(page, target):
    for _ in range(80):
        page.keyboard.press("Tab")
        if target.evaluate("target => target.contains(document.activeElement)"):
            return page.keyboard
    raise AssertionError("Tab never reaches it")


def test_a_view_and_a_beta_are_chosen_by_keyboard(page, url):
    visit(page, f"{url}/hessian?example=two-groups")
    for label, option in (("View", "Row by row"), ("Coefficients β", "Zero")):
        group = page.get_by_role("radiogroup", name=label)
        keyboard, wanted = tab_to(page, group), group.get_by_role("radio", name=option)
        for _ in range(5):
            if not wanted.evaluate("option => option === document.activeElement"):
                keyboard.press("ArrowRight")
        keyboard.press("Space")
        settle(page)
    tab_to(page, page.get_by_test_id("stSlider")).press("End")
    assert "and it is H." in said(settle(page)) and r"\dfrac{3}{2} & \dfrac{3}{4}" in said(page)  # six weights of 1/4

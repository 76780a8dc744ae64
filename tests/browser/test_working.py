"""Check my working, where the timing of a rerun matters."""

import pytest

from tests.browser.harness import click, fill, said, settle, visit


def open_working(page, url):
    return click(visit(page, f"{url}/working"), "A practice problem")


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def check(page):
    page.get_by_role("button", name="Check my working").click()
    settle(page)


def marks_shown(page):
    texts = page.locator('[class*="st-key-mark-"] p').locator("visible=true").all_inner_texts()
    return [text for text in texts if text.strip()]


@pytest.mark.parametrize("size", [{"width": 1300, "height": 800}, {"width": 390, "height": 800}])
def test_a_slow_click_straight_from_a_box_is_never_lost(page, url, size):
    page.set_viewport_size(size)
    button = open_working(page, url).get_by_role("button", name="Check my working")
    # Each text changes the marks, and makes the feedback below the button longer or shorter.
    steps = [("1/", "could not be read"), ("77", "first wrong cell"), ("", "at least one"), ("log(2)/3", "first wrong")]
    for text, words in steps:
        box(page, "new β₁").fill(text)
        button.evaluate("button => button.scrollIntoView({block: 'start'})")
        page.mouse.move(size["width"] - 20, 400)
        page.mouse.wheel(0, -100)
        before = settle(page) and button.bounding_box()
        page.mouse.click(before["x"] + 20, before["y"] + 3, delay=100)
        assert words in said(settle(page))
        assert button.bounding_box() == before


def test_a_mark_stands_only_beside_the_text_that_it_was_given_for(page, url):
    check(fill(open_working(page, url), "η₁", "77"))
    assert marks_shown(page) == ["✗ wrong"]
    box(page, "η₁").press_sequentially("1")
    assert marks_shown(page) == []
    box(page, "η₁").fill("77")
    assert marks_shown(page) == ["✗ wrong"]
    fill(page, "η₁", '"] </style> \\ é')
    assert marks_shown(page) == ["? unreadable"]


def test_the_all_clear_goes_as_soon_as_a_box_changes(page, url):
    check(fill(open_working(page, url), "π₁", "1/5"))  # in problem 1, the first row's odds are 1/4
    clear = page.get_by_text("Everything that you entered holds.")
    assert clear.is_visible()
    box(page, "π₂").press_sequentially("9")
    assert not clear.is_visible() and marks_shown(page) == ["✓ right"]

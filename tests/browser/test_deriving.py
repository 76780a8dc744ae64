"""Writing a derivation, where the timing of a rerun matters."""

from tests.browser.harness import PRESS_MS, said, settle, type_in, visit

BOX = "Your working"


def test_marks_come_by_keyboard_go_with_an_edit_and_leave_the_button_still(page, url):
    button = visit(page, f"{url}/hessian?step=derive").get_by_role("button", name="Check")
    type_in(page, BOX, "-dp/deta\np(1-p)")
    before = button.bounding_box()
    page.keyboard.press("Control+Enter")
    assert "Line 2 does not follow" in said(settle(page))
    assert page.get_by_text("✗ wrong").is_visible() and button.bounding_box() == before

    page.keyboard.type("*(-")
    assert not page.get_by_text("✗ wrong").is_visible() and not page.get_by_text("✓ right").is_visible()
    button.click(delay=PRESS_MS)
    assert "Line 2: It stops too soon" in said(settle(page))
    assert page.get_by_text("? unreadable").is_visible() and button.bounding_box() == before

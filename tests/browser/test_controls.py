"""At a person's speed and on a slow line, every press and key takes effect."""

import pytest

from tests.browser.harness import (
    KEY_MS,
    PRESS_MS,
    choose_page,
    click,
    download,
    pick,
    reload,
    said,
    settle,
    type_in,
    upload,
    visit,
)


def cell(page, row, column):
    return page.get_by_role("textbox", name=f"Row {row}, column {column}", exact=True)


def read_back(page):
    return settle(page).locator(".lab-table tbody td").all_inner_texts()


def paste_into(box, text):
    box.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    box.click(delay=PRESS_MS)
    box.page.keyboard.press("ControlOrMeta+v")


def test_no_key_is_lost_in_the_grid(page, url):
    cell(click(visit(page, f"{url}/data"), "Grid"), 1, 1).click(delay=PRESS_MS)
    typed = [text for k in range(1, 9) for text in (f".{k}5", "no" if k % 3 else "yes")]
    for text in typed:
        page.keyboard.type(text, delay=4 * KEY_MS)
        page.keyboard.press("Tab")
    expected = [text.replace(".", "0.") for text in typed]
    assert read_back(page) == expected == read_back(reload(page))
    assert cell(page, 8, 1).input_value() == ".85"


@pytest.mark.parametrize("press", [0, PRESS_MS], ids=["a tap", "a press"])
def test_a_corrected_cell_reaches_the_next_page(page, url, press):
    paste_into(cell(click(visit(page, f"{url}/data"), "Grid"), 1, 1), "0\t0\n0\t1\n1\t0\n1\t1\n1\t0\n")
    type_in(settle(page), "Row 5, column 2", "1")
    page.get_by_test_id("stSidebarNav").get_by_text("Fit", exact=True).click(delay=press)
    assert "0.693147" in said(settle(page))  # log 2, where it was −log 2
    assert "−0.693147" not in said(page)


def test_a_wide_paste_a_copy_and_a_removal_that_is_undone(page, url):
    paste_into(cell(click(visit(page, f"{url}/data"), "Grid"), 1, 1), "a\tb\tc\ty\n1\t5\t2\t0\n2\t3\t7\t1\n")
    whole = ["1", "5", "2", "0", "2", "3", "7", "1"]
    assert read_back(page) == whole
    cell(page, 2, 3).dblclick()
    page.keyboard.press("ControlOrMeta+c")
    assert page.evaluate("navigator.clipboard.readText()") == "7"
    page.get_by_role("button", name="Remove column 2").click(delay=PRESS_MS)
    assert read_back(page) == ["1", "2", "0", "2", "7", "1"]
    assert read_back(click(page, "Undo")) == whole


def test_a_grid_filled_from_an_upload_keeps_its_edits_and_its_model(page, url):
    upload(visit(page, f"{url}/data"), b"x,y\n1,0\n2,1\n3,0\n4,1")
    click(click(pick(page, "Value that counts as 1", "0 ("), "Grid"), "Fill with the data in use")
    type_in(type_in(page, "Name of column 2", "cured"), "Row 4, column 1", "9").wait_for_timeout(800)
    assert read_back(reload(settle(page)))[-2] == "9" and "y = 1 when cured is 0" in said(page)
    assert "Go back to data.csv" in said(page) and "?" not in page.url


def test_every_press_of_check_counts_and_so_does_enter(page, url):
    visit(page, f"{url}/review")
    for k, hold in enumerate([0, 100, 200, 400]):
        type_in(page, "Your answer", f"log(p)/{k + 2}").get_by_role("button", name="Check").click(delay=hold)
        assert "Not right" in said(settle(page))
    type_in(page, "Your answer", "log(1-p)").keyboard.press("Enter")
    assert "Right." in said(settle(page))


def test_a_press_counts_though_the_button_moves_under_it(page, url):
    click(visit(page, f"{url}/mistakes?explore=1"), "3")
    box = type_in(page, "Your answer", "1/3").get_by_role("button", name="Next question").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 8, delay=700)
    assert settle(page).get_by_role("radio", name="4", exact=True).is_checked()


@pytest.mark.parametrize("press", [0, PRESS_MS], ids=["a tap", "a press"])
def test_a_download_is_of_the_set_that_was_just_typed(page, url, press):
    visit(page, f"{url}/worksheets").get_by_role("spinbutton", name="Set number").click(click_count=3)
    page.keyboard.type("8")
    with page.expect_download() as started:
        page.get_by_text("Sheets, to print").click(delay=press)
    keys = download(page, settle(page).get_by_text("Worked keys, to print"))
    assert b"1-15-8001" in started.value.path().read_bytes() and b"1-15-8001" in keys


def test_on_a_phone_the_sidebar_closes_when_a_page_is_chosen(page, url):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, url).get_by_test_id("stExpandSidebarButton").click(delay=PRESS_MS)
    links = choose_page(page, "Score").get_by_test_id("stSidebarNav").bounding_box()
    assert links is None or links["x"] + links["width"] <= 0

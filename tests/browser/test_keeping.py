"""Work lives in the browser, and outlives the server."""

import json

import pytest

from logitcore.practice.kinds import question
from logitcore.practice.quiz import quiz
from tests.benchmarks.reading import csv
from tests.browser.harness import (
    PRESS_MS,
    choose_file,
    click,
    download,
    fill,
    go,
    open_in_sidebar,
    pick,
    reload,
    said,
    serve,
    settle,
    type_in,
    upload,
    visit,
)
from tests.cases import DATA

TABLE = "dose = 1, 2, 3, 4\ny = 0, 1, 0, 1"
LARGE = csv(60_000, 10)  # several pieces
FAIL_WITH = """for (const [owner, name] of [[Storage.prototype, 'setItem'], [IDBFactory.prototype, 'open']])
    owner[name] = () => { throw new DOMException('refused', '%s') }"""


def paste(page, text):
    return click(type_in(click(page, "Paste or type"), "Paste", text), "Use this text")


def answer_review(page, text="log(1-p)"):
    return click(type_in(go(page, "Review questions"), "Your answer", text), "Check")


def test_work_outlives_the_server(page, line):
    go(answer_review(paste(visit(page, f"{line.url}/data"), TABLE)), "Common mistakes")
    page.get_by_role("radiogroup", name="Your answer").get_by_role("radio").nth(
        question(*quiz(1)[0]).right_option
    ).press("Space")
    go(click(settle(page), "Check"), "Formula sheet")
    assert "?" not in page.url
    with serve() as (line.target, _):
        line.cut()
        page.wait_for_timeout(500)
        line.mend()
        assert b"Formula sheet" in download(page, settle(page).get_by_text("Download a one-page copy"))
        assert "Pasted data · 4 rows" in said(go(page, "Score"))
        assert "Right." in said(go(page, "Review questions")) and "Right." in said(go(page, "Common mistakes"))


def test_back_and_forward_undo_nothing(page, url):
    click(pick(go(visit(page, f"{url}/fit?example=beetles"), "Data"), "Example", "enguin"), "Intercept")
    model = page.get_by_test_id("stSidebarUserContent").inner_text()
    for move in (page.go_back, page.go_forward, page.reload):
        move()
        assert settle(page).get_by_test_id("stSidebarUserContent").inner_text() == model and "Intercept" not in model


def test_uploads_are_kept_whether_in_use_put_aside_or_unfitted(page, url):
    upload(visit(page, f"{url}/data"), LARGE, "large.csv")
    assert "large.csv · 60,000 rows" in said(reload(page))
    upload(pick(click(page, "Example"), "Example", "Two groups"), b"x,y\n1,0\n4O,1\n3,0\n4,1", "typo.csv")
    assert "“4O”" in said(reload(page)) and "still use Two groups" in said(page)

    saved = download(page, open_in_sidebar(page, "Save or reopen work").get_by_text("Download my work"))
    elsewhere = visit(page.context.browser.new_page(), url)
    choose_file(open_in_sidebar(elsewhere, "Save or reopen work"), saved, "work.json")
    elsewhere.get_by_text("Undo that").wait_for()
    for tab in (page, elsewhere):
        assert "“4O”" in said(reload(settle(tab)))
        assert "large.csv · 60,000 rows" in said(click(tab, "Go back to large\u2060.csv"))
    elsewhere.close()


def test_an_abandoned_upload_never_replaces_a_newer_one(page, url):
    choose_file(click(visit(page, f"{url}/data"), "Upload"), csv(300_000, 10), "large.csv")
    page.get_by_test_id("stProgress").wait_for()
    choose_file(page, b"x,y\n1,0\n2,1\n3,0", "small.csv")
    page.wait_for_timeout(3000)
    assert "small.csv · 3 rows" in said(settle(page))


def test_tabs_are_independent_and_the_next_day_has_the_work_of_both(page, url):
    first, second = visit(page, f"{url}/data"), visit(page.context.new_page(), f"{url}/data")
    paste(first, TABLE)
    answer_review(upload(second, b"x,y\n1,0\n2,1\n3,0", "other.csv"))
    assert "Pasted data · " in said(reload(first)) and "Right." not in said(go(first, "Review questions"))
    click(go(first, "Score"), "Zero")
    second.close()
    later = visit(page.context.new_page(), f"{url}/data")
    assert "Pasted data · " in said(later) and "Go back to other.csv" in said(later)
    assert "Right." in said(go(later, "Review questions"))


def test_a_link_puts_own_data_aside_and_keeps_answers(page, url):
    answer_review(paste(visit(page, f"{url}/data"), TABLE))
    assert "Beetle mortality · " in said(visit(page, f"{url}/data?example=beetles"))
    assert "Pasted data · " in said(click(page, "Go back to Pasted data"))
    assert "Right." in said(go(page, "Review questions"))


def test_forgetting_leaves_nothing_in_any_tab(page, url):
    answer_review(upload(visit(page, f"{url}/data"), LARGE, "secret.csv"))
    other = visit(page.context.new_page(), f"{url}/data")
    with page.expect_navigation(), other.expect_navigation():
        open_in_sidebar(page, "Forget my work").get_by_text("Forget it all").click(delay=PRESS_MS)
    for tab in (page, other):
        tab.wait_for_timeout(1000)
        assert "example=challenger" in settle(tab).url and "secret" not in tab.inner_text("body")
        assert "secret" not in tab.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert "Right." not in said(page)
    state = page.context.storage_state(indexed_db=True)
    assert not [
        record for base in state["origins"][0]["indexedDB"] for own in base["stores"] for record in own["records"]
    ]


@pytest.mark.parametrize(("error", "word"), [("SecurityError", "switched off"), ("QuotaExceededError", "full")])
def test_trouble_with_storage_is_announced_and_a_lost_connection_still_loses_nothing(page, line, error, word):
    page.add_init_script(FAIL_WITH % error)
    assert f"storage is {word}" in said(visit(page, f"{line.url}/data"))
    upload(page, LARGE, "large.csv")
    line.cut()
    page.wait_for_timeout(500)
    line.mend()
    assert "large.csv · 60,000 rows" in said(go(settle(page), "Fit"))


def test_reopening_saved_work_can_be_undone(page, url):
    answer_review(paste(visit(page, f"{url}/data"), TABLE), "log(p)")
    content = (DATA / "format-1" / "first.json").read_bytes()
    choose_file(open_in_sidebar(page, "Save or reopen work"), content, "work.json")
    page.get_by_text("Undo that").wait_for()
    page.keyboard.press("Escape")
    assert "Right." in said(settle(page))
    assert "Not right" in said(click(page, "Undo that")) and "Pasted data · " in said(go(page, "Data"))
    assert f"Go back to {json.loads(content)['data']['name']}" in said(page)


def test_saved_work_and_links_open_in_a_new_visit(page, url):
    pick(visit(page, f"{url}/data"), "Example", "Two groups")
    fill(click(go(page, "Hessian"), "Typed"), "β₁", "log 3")
    code = open_in_sidebar(page, "Copy a link to this view").get_by_test_id("stCode")
    code.hover()
    code.get_by_role("button").click(delay=PRESS_MS)
    link = page.evaluate("navigator.clipboard.readText()")
    page.keyboard.press("Escape")
    content = download(page, open_in_sidebar(page, "Save or reopen work").get_by_text("Download my work"))

    reader = page.context.browser.new_page()
    assert r"\dfrac{21}{16}" in said(visit(reader, link))  # 3/4 + 3 (3/16)
    reader.close()
    reader = visit(page.context.browser.new_page(), url)
    choose_file(open_in_sidebar(reader, "Save or reopen work"), content, "work.json")
    reader.get_by_role("heading", name="Hessian").wait_for()
    assert r"\dfrac{21}{16}" in said(settle(reader))
    reader.close()

"""A real server stays within the default budget. tests/benchmarks/memory.py has the longer scenarios."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from logitcore.budget import DEFAULT_MB
from tests.benchmarks import memory
from tests.benchmarks.client import Client
from tests.benchmarks.reading import csv, megabytes
from tests.browser.harness import choose_file, click, download, go, reload, said, serve, settle, upload, visit
from tests.browser.test_controls import paste_into


def played(scene):
    with ThreadPoolExecutor(1) as pool:  # Playwright has this thread's event loop
        return pool.submit(asyncio.run, scene).result()


@pytest.mark.skipif(sys.platform != "linux", reason="Reads the server's peak memory from /proc.")
def test_an_upload_at_the_limits_fits_a_small_host_and_a_second_visitor_is_refused(page, browser):
    with serve(megabytes=DEFAULT_MB) as (url, server), browser.new_page() as other:
        upload(visit(page, f"{url}/data"), csv(500_000, 20, 1))
        assert "500,000 rows" in said(click(page, "Intercept"))
        assert "too little free" in said(upload(visit(other, f"{url}/data"), csv(100_000, 20, 1)))
        click(go(page, "Fit"), "Downloads and code")
        assert download(page, page.get_by_role("button", name="The coded data")).count(b"\n") == 500_001
        assert megabytes("VmHWM", server.pid) < DEFAULT_MB


def test_a_long_paste_travels_as_a_file(page, server):
    box = click(visit(page, f"{server}/data"), "Paste or type").get_by_role("textbox", name="Paste or type")
    paste_into(box, csv(40_000, 5).decode())
    page.get_by_text("too long to show in the box").wait_for()
    assert "Pasted data · 40,000 rows" in said(settle(page)) and box.input_value() == ""
    assert "Pasted data · 40,000 rows" in said(reload(page))


def test_a_reload_during_an_upload_carries_on_with_it(page, url):
    choose_file(click(visit(page, f"{url}/data"), "Upload"), csv(100_000, 12))
    page.get_by_text("Sending your file: 2 of").wait_for()
    reload(page).get_by_text("100,000 rows and 12 columns").wait_for()
    assert "data.csv · 100,000 rows" in said(settle(page))


def test_the_benchmarks_stand_in_for_a_browser_can_upload(server):
    async def scene():
        async with Client(server).connected() as tab:
            await memory.upload(tab, csv(300, 2))
            return tab.text

    assert "data.csv · 300 rows" in played(scene())


def test_a_download_outlasts_the_runs_of_other_visitors(server):
    async def keep_busy(tab):
        while True:
            await tab.go("formulas")

    async def scene():
        async with Client(server).connected() as mine, Client(server).connected() as other:
            await mine.go("formulas")
            busy = asyncio.create_task(keep_busy(other))
            sheet = await mine.download(*mine.widgets("download_button"), delay=2)
            busy.cancel()
            return sheet

    assert b"<math" in played(scene())

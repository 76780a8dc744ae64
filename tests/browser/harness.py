"""A real server on loopback, and Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.cases import ROOT

CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
LAUNCH = (sys.executable, "-c", "from logitcore.launch import main; main()")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
IDLE = """() => document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
    && document.querySelector('[data-testid=stMain] h1')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton]')
    && [...document.querySelectorAll('[data-testid=stVegaLiteChart]')].every(chart => chart.querySelector('.marks'))"""


@contextmanager
def serve(*command, cwd=ROOT):
    """Yields the address and the process. The default command is the app's own launcher."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = command or LAUNCH
    flags = ["--server.port", str(port), "--server.headless", "true", "--server.address", "127.0.0.1"]
    process = subprocess.Popen([*command, *flags], cwd=cwd, stdout=subprocess.DEVNULL)
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            assert process.poll() is None, "the server stopped"
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.kill()
        process.wait()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


def settle(page):
    for _ in range(2):
        page.wait_for_timeout(200)
        page.wait_for_function(IDLE, timeout=120_000)
    return page


def visit(page, address):
    page.goto(address)
    return settle(page)


def click(page, name):
    """A button, an option in a row of buttons, a toggle or a fold, by its text."""
    page.get_by_test_id("stMain").get_by_text(name, exact=True).locator("visible=true").first.click()
    return settle(page)


def go(page, title):
    page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click()
    return settle(page)


def fill(page, label, text):
    box = page.get_by_role("textbox", name=label).first
    box.fill(text)
    box.blur()
    return settle(page)


def pick(page, label, option):
    page.get_by_role("combobox", name=label).first.click()
    page.get_by_role("option", name=option).first.click()
    page.keyboard.press("Escape")
    return settle(page)


def upload(page, content, name="data.csv"):
    click(page, "Upload").locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "text/csv", "buffer": content}
    )
    loaded = "name => document.body.innerText.replaceAll('\\u2060', '').match(name + ' · |cannot be fitted')"
    page.wait_for_function(loaded, arg=name, timeout=120_000)
    return settle(page)


def said(page):
    """The page's text. It includes each formula's LaTeX."""
    return " ".join(page.get_by_test_id("stMain").text_content().replace("\u2060", "").split())

"""A real server on loopback, and Chromium, worked as a person would: with real presses and keystrokes."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

from logitcore.budget import SETTING
from tests.cases import ROOT

CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
LAUNCH = (sys.executable, "-c", "from logitcore.launch import main; main()")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
PRESS_MS, KEY_MS, PATIENCE_MS = 100, 25, 120_000
IDLE = """() => document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
    && !(performance.now() < window.runExpectedUntil)
    && document.querySelector('[data-testid=stMain] h1')
    && !document.querySelector('[data-stale=true], [data-testid=stSkeleton], [data-testid=stProgress]')
    && document.querySelector('[data-testid=stApp]').dataset.testConnectionState === 'CONNECTED'
    && [...document.querySelectorAll('[data-testid=stVegaLiteChart]')].every(chart => chart.querySelector('.marks'))"""
# Streamlit shows nothing between asking for a run, with a message that starts with this byte, and hearing of it.
WATCH_REQUESTS = """if (!('runExpectedUntil' in window)) {
    window.runExpectedUntil = 0;
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (bytes) {
        if (bytes[0] === 0x5a) window.runExpectedUntil = performance.now() + 3000;
        return send.call(this, bytes);
    };
    new MutationObserver(() => window.runExpectedUntil = 0)
        .observe(document, {subtree: true, attributeFilter: ['data-test-script-state']});
}"""


@contextmanager
def serve(*command, cwd=ROOT, megabytes=None):
    """Yields the address and the process. The default command is the app's own launcher."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = command or LAUNCH
    flags = ["--server.port", str(port), "--server.headless", "true", "--server.address", "127.0.0.1"]
    budget = {SETTING: str(megabytes)} if megabytes else {}
    process = subprocess.Popen([*command, *flags], cwd=cwd, stdout=subprocess.DEVNULL, env=os.environ | budget)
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
        page.wait_for_function(IDLE, timeout=PATIENCE_MS)
    return page


def visit(page, address):
    page.add_init_script(WATCH_REQUESTS)
    page.goto(address)
    return settle(page)


def click(page, name):
    """A button, an option in a row of buttons, a toggle or a fold, by its text."""
    page.get_by_test_id("stMain").get_by_text(name, exact=True).locator("visible=true").first.click(delay=PRESS_MS)
    return settle(page)


def choose_page(page, title):
    page.get_by_test_id("stSidebarNav").get_by_text(title, exact=True).click(delay=PRESS_MS)
    return settle(page)


def go(page, title):
    """To the page itself or, if it has a chapter, to its explorer or its quiz."""
    if choose_page(page, title).locator(".st-key-chapter").count():
        click(page, "Quiz" if title == "Common mistakes" else "Explore your data")
    return page


def type_in(page, label, text):
    """Over whatever the box held. The cursor stays in it."""
    page.get_by_role("textbox", name=label).first.click(delay=PRESS_MS)
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Backspace")
    for line_or_tab in re.split("(\t)", text):
        (page.keyboard.insert_text if line_or_tab == "\t" else partial(page.keyboard.type, delay=KEY_MS))(line_or_tab)
    return page


def fill(page, label, text):
    type_in(page, label, text).get_by_role("textbox", name=label).first.blur()
    return settle(page)


def pick(page, label, option):
    page.get_by_role("combobox", name=label).first.click(delay=PRESS_MS)
    page.get_by_role("option", name=option).first.click(delay=PRESS_MS)
    page.keyboard.press("Escape")
    return settle(page)


def open_in_sidebar(page, label):
    page.get_by_test_id("stSidebar").get_by_text(label).click(delay=PRESS_MS)
    return settle(page).get_by_test_id("stPopoverBody")


def choose_file(place, content, name="data.csv"):
    place.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": content})


def upload(page, content, name="data.csv"):
    choose_file(click(page, "Upload"), content, name)
    loaded = "name => document.body.innerText.replaceAll('\\u2060', '').match(name + ' · |Discard this change')"
    page.wait_for_function(loaded, arg=name, timeout=PATIENCE_MS)
    return settle(page)


def download(page, button):
    with page.expect_download() as started:
        button.click(delay=PRESS_MS)
    return started.value.path().read_bytes()


def reload(page):
    page.reload()
    return settle(page)


def said(page):
    """The page's text. It includes each formula's LaTeX."""
    return " ".join(page.get_by_test_id("stMain").text_content().replace("\u2060", "").split())

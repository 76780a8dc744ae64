import os
from contextlib import closing

import pytest

from tests.browser.harness import CHROMIUM, chromium, serve
from tests.browser.network import Line

CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        reason = "No Chromium on PATH. Install it, or set CHROMIUM to a Chrome or Chromium program."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def server(browser):
    with serve() as (address, _):
        yield address


@pytest.fixture
def line(server):
    with closing(Line(server)) as own:
        yield own


@pytest.fixture
def url(line):
    return line.url


@pytest.fixture
def page(browser):
    """Every browser test also holds that no other host is asked for anything, and that no formula fails."""
    context = browser.new_context(viewport={"width": 1300, "height": 1400}, permissions=CLIPBOARD)
    tab, requests = context.new_page(), []
    context.on("request", lambda request: requests.append(request.url))
    tab.on("websocket", lambda socket: requests.append(socket.url))
    yield tab
    assert not tab.locator(".katex-error, [data-testid=stException]").count()
    context.close()
    assert not [
        own
        for own in requests
        if not own.startswith(("http://127.0.0.1:", "ws://127.0.0.1:", "data:", "blob:", "file:"))
    ]

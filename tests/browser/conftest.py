import os
import shutil
from pathlib import Path

import pytest

TOOLS = Path(__file__).parent / "node_modules"


@pytest.fixture(scope="package")
def browser():
    names = os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"
    if not (chromium := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on the PATH; install it, or name it in $CHROMIUM")
    api = pytest.importorskip("playwright.sync_api", reason="Playwright comes with `make dev`")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser, server):
    """Opens tabs that must never log an error or ask another host for anything."""
    contexts, faults = [], []

    def note_message(message):
        if message.type == "error" and "the server responded with a status" not in message.text:
            faults.append(message.text)

    def open_at(path, **options):
        contexts.append(browser.new_context(base_url=server, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", note_message)
        page.on("request", lambda sent: sent.url.startswith(server) or faults.append(sent.url))
        page.goto(path)
        return page

    yield open_at
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    return expect


@pytest.fixture
def tool():
    def find(path):
        if not (TOOLS / path).exists():
            pytest.skip("axe and the W3C validator come with `make dev`")
        return TOOLS / path

    return find

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from running import Table

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}

# A refusal, and Chromium's remark that this header does nothing over plain HTTP.
EXPECTED = ("Failed to load resource", "The Cross-Origin-Opener-Policy header has been ignored")

collect_ignore_glob = ["test_*"] if os.name == "nt" else []  # they stop servers with signals

expect.set_options(timeout=10_000)


@pytest.fixture
def table(campaign):
    with Table() as running:
        yield running


@pytest.fixture
def gm(table):
    return table.client("gm")


@pytest.fixture
def player(table):
    return table.client("Wren")


@pytest.fixture(scope="session")
def chromium_path():
    found = os.getenv("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    return found or pytest.skip("the browser tests need Chromium, on PATH or named by $CHROMIUM")


@pytest.fixture(scope="module")
def browser(chromium_path):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=chromium_path, args=["--disable-quic"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Opens a link on a device of its own. A script error or a broken policy fails the test."""
    contexts, troubles = [], []

    def heard(message):
        if message.type == "error" and not message.text.startswith(EXPECTED):
            troubles.append(message.text)

    def open_link(link, *, phone=False, on=browser, **options):
        contexts.append(on.new_context(**{"viewport": PHONE if phone else DESKTOP} | options))
        page = contexts[-1].new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", troubles.append)
        page.on("console", heard)
        page.goto(link)
        expect(page.locator("h1")).to_be_attached()
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture
def desk(table, visit):
    """The GM's page."""
    return visit(table.link("gm")["link"])


@pytest.fixture
def phone(table, visit):
    """Wren's page."""
    return visit(table.link("Wren")["link"], phone=True)


@pytest.fixture
def invitation(campaign, table):
    return lambda: f"{table.url}/#seat={campaign.links.invite().token}"

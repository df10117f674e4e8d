"""Fixtures that run a test once in Chromium and once in Firefox, both as the system has them."""

import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.dispute_page import DisputePage
from tests.support.programs import installed

PROGRAMS = {
    "chromium": ["chromium", "chromium-browser", "google-chrome"],
    "firefox": ["firefox-esr", "firefox"],
}
OPTIONS = {
    "chromium": {},
    "firefox": {
        # Playwright's default is a patched build. This channel drives a stock one, by BiDi.
        "channel": "moz-firefox",
        "firefox_user_prefs": {
            # Back then loads a page afresh, as it does under Playwright in Chromium.
            "browser.sessionhistory.max_total_viewers": 0,
            # The panel of downloads would take the keyboard from the page.
            "browser.download.alwaysOpenPanel": False,
        },
    },
}
TIMEOUT_MS = 30_000


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    """Where saved files land. Playwright is not told of a stock Firefox's, so tests look here."""
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="session", params=PROGRAMS)
def browser(request, downloads):
    name = request.param
    program = installed(*PROGRAMS[name])
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        launched = playwright[name].launch(
            executable_path=program, downloads_path=downloads, **OPTIONS[name]
        )
        yield launched
        launched.close()


@pytest.fixture
def locale():
    """The browser's language."""
    return "en-US"


@pytest.fixture
def page(browser, locale):
    """A phone's screen. A script error, a blocked resource or another host fails the test."""
    page = browser.new_page(viewport={"width": 390, "height": 844}, locale=locale)
    page.set_default_timeout(TIMEOUT_MS)
    faults = []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on(
        "console",
        lambda message: re.search("Content.Security", message.text) and faults.append(message.text),
    )
    page.on(
        "request",
        lambda request: (
            re.match(r"https?://(?!127\.0\.0\.1:)", request.url) and faults.append(request.url)
        ),
    )
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def dispute(page, service, downloads):
    return DisputePage(page, service.url, downloads)

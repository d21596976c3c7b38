"""Chromium against a real `scorpion serve`, with its built static files and its CSP."""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.table import DESKTOP, PATIENCE_MS, Table
from tests.support import browsers
from tests.support.servers import serving


@pytest.fixture(scope="package")
def browser():
    if not browsers.find_chromium():
        pytest.skip(
            "Chromium is not on PATH. Install it (on Debian: apt-get install chromium), "
            "or set SCORPION_TEST_CHROMIUM to a Chrome executable."
        )
    with sync_playwright() as playwright:
        yield browsers.launch(playwright)


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as server:
        yield server.url


@pytest.fixture
def visit(browser, site):
    """Opens a new browser. A script error or a breach of the CSP in it fails the test."""
    contexts, faults = [], []

    def open_browser(size=DESKTOP, base_url=site, **options):
        is_phone = min(size) < 500
        # Playwright cannot intercept what a worker fetches. test_no_signal.py allows them.
        options.setdefault("service_workers", "block")
        context = browser.new_context(
            base_url=base_url,
            viewport={"width": size[0], "height": size[1]},
            has_touch=is_phone,
            is_mobile=is_phone,
            **options,
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )
        return Table(context.new_page())

    yield open_browser
    for context in contexts:
        context.close()
    assert not faults

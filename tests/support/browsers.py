"""The system's Chromium under Playwright, for the page benchmark and the browser tests."""

import os
import shutil

from playwright.sync_api import Browser, Page, Playwright

# The shell has no window furniture to draw for each page, and so is much the quickest.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def find_chromium() -> str | None:
    named = os.environ.get("SCORPION_TEST_CHROMIUM")
    return named or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=find_chromium())


def delay_requests(page: Page, round_trip_ms: int) -> None:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {**conditions, "latency": round_trip_ms})

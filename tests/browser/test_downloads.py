"""Downloading records, on a slow line and from a phone's home screen."""

import csv
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.browser.faulty_proxy import faulty_proxy
from tests.browser.stand_ins import HOME_SCREEN_APP
from tests.browser.table import PHONE
from tests.cases import winning_line

pytestmark = pytest.mark.slow  # they sit out real time-outs

LINE = winning_line("scorpion", 4)


@pytest.mark.parametrize("path", ["/stats/", "/stats/reset/", "/account/delete/"])
def test_a_slow_download_arrives(visit, site, path):
    with faulty_proxy(site, seed=0, share=0) as proxy:
        table = visit(service_workers="allow", base_url=proxy.url).sign_up(uuid4().hex)
        table.wait_until("!!navigator.serviceWorker.controller")
        table.open(moves=LINE[:2]).page.goto(path)
        with table.page.expect_download() as download:
            proxy.hang_for(6)
            table.page.locator("[href$='records.csv']").click()
        with download.value.path().open() as file:
            assert [row["moves"] for row in csv.DictReader(file)] == ["2"]


@pytest.mark.parametrize("path", ["/stats/", "/stats/reset/", "/account/delete/"])
def test_an_app_on_an_ios_home_screen_gets_the_share_sheet(visit, path):
    table = visit(PHONE).sign_up(uuid4().hex).open(moves=LINE[:2])
    table.page.add_init_script(HOME_SCREEN_APP)
    table.page.goto(path)
    table.page.locator("[href$='records.csv']").click()
    table.wait_until("!!window.shared")
    file_name, text = table.page.evaluate("shared")
    assert file_name == "scorpion-records.csv"
    assert list(csv.DictReader(text.splitlines())) == table.records
    expect(table.page.get_by_role("dialog")).to_be_hidden()


def test_the_app_says_when_a_download_fails_and_asks_for_a_tap_when_one_was_slow(visit):
    table = visit(PHONE).open(moves=LINE[:2])
    page, link = table.page, table.page.get_by_role("link", name="CSV with semicolons")
    page.add_init_script(f"{HOME_SCREEN_APP} isTapTooOld = true")
    page.goto("/stats/")
    page.route("**/records.csv*", lambda route: route.fulfill(body="Sign in to the Wi-Fi"), times=1)
    link.click()
    expect(page.get_by_text("could not be downloaded")).to_be_visible()
    page.get_by_role("link", name="Close").click()

    link.click()
    expect(table.button("Save the file")).to_be_visible()
    page.evaluate("isTapTooOld = false")
    table.button("Save the file").click()
    table.wait_until("window.shared?.[0] === 'scorpion-records-semicolons.csv'")

"""The page's clock, and its time zone."""

import re

from playwright.sync_api import expect

from tests.cases import winning_line

LINE = winning_line("scorpion", 4)
A_MINUTE_AND_A_BIT = re.compile(r"^1:\d\d$")


def set_hidden(page, hidden):
    page.evaluate(
        """value => {
          Object.defineProperty(document, "hidden", { value, configurable: true });
          document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
        }""",
        hidden,
    )


def test_the_clock_stops_while_the_page_is_hidden(visit):
    table = visit()
    page = table.page
    page.clock.install()
    table.open().card("2C").click()
    table.expect_moves(1)
    page.clock.fast_forward("01:00")
    with page.expect_request("**/clock/"):
        set_hidden(page, True)
    page.clock.fast_forward("10:00")
    set_hidden(page, False)
    expect(page.locator("time")).to_have_text(A_MINUTE_AND_A_BIT)
    page.reload()
    expect(page.locator("time")).to_have_text(A_MINUTE_AND_A_BIT)


def test_the_clock_starts_at_the_first_tap(visit):
    table = visit()
    table.page.clock.install()
    table.open().hold_answers()
    table.card("2C").click()
    table.page.clock.fast_forward("01:00")
    expect(table.page.locator("time")).to_have_text(A_MINUTE_AND_A_BIT)


def test_the_clock_stops_at_the_winning_tap(visit):
    table = visit()
    page = table.page
    page.clock.install()
    table.open(moves=LINE[:-1])
    page.clock.fast_forward("01:00")
    page.context.set_offline(True)
    table.card(LINE[-1][:2]).click()
    table.expect_shown(len(LINE))
    page.clock.fast_forward("10:00")
    expect(page.locator("time")).to_have_text(A_MINUTE_AND_A_BIT)
    with page.expect_request("**/play/") as sent:
        page.context.set_offline(False)
    assert 60_000 <= int(sent.value.post_data_json["clock"]) < 120_000
    table.expect_win()


def test_the_daily_deal_follows_the_browsers_time_zone(visit):
    days = []
    for zone in ("Pacific/Pago_Pago", "Pacific/Kiritimati"):  # 25 hours apart
        page = visit(timezone_id=zone).open().page
        page.goto("/daily/")
        days.append(page.locator("#board").get_attribute("data-day"))
    assert days[0] < days[1]

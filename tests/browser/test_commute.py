"""What is ready before the signal goes: spares, the daily deal, Auto-finish and the ways back."""

import re
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from solitaire.rules.deals import deal
from solitaire.rules.notation import format_move
from solitaire.rules.variants import SCORPION
from solitaire.solver import Budget, solve
from tests.browser.table import PHONE
from tests.cases import winning_line

pytestmark = pytest.mark.slow  # they sit out real retries and time-outs

LINE = winning_line("scorpion", 4)
NEEDS_SEARCH = ("wasp", 112, 40)  # every card shows after so many moves, and plain play loses


def ready(visit, address="/", **options):
    """A first visit, with no move made."""
    table = visit(PHONE, reduced_motion="reduce", timezone_id="UTC", **options)
    table.page.goto(address)
    table.wait_for_spares()
    return table


def lose_signal(table):
    table.wait_until_saved()
    table.page.context.set_offline(True)


def regain_signal(table):
    table.page.context.set_offline(False)
    table.wait_until_saved()


def line_of(table):
    return [*map(format_move, solve(deal(SCORPION, table.seed), Budget(positions=500_000)).line)]


def change_game(table, action):
    """Gives the number of the deal that it leads to."""
    board = table.page.locator("#board")
    key = board.get_attribute("data-game")
    action()
    expect(board).not_to_have_attribute("data-game", key)
    return table.seed


def new_game(table):
    return change_game(table, lambda: table.page.keyboard.press("n"))


def choose(table, name):
    table.page.locator("#menu-button").click()
    table.page.locator("#open-sheet").click()
    table.page.locator("#sheet").get_by_role("button", name=name).click()


def results(table):
    return [(int(row["deal"]), row["result"]) for row in table.records]


def test_new_game_works_though_the_signal_went_before_the_first_move(visit):
    table = ready(visit, "/?seed=4")
    lose_signal(table)
    table.play(LINE)
    table.expect_win()
    change_game(table, table.page.locator("#won-new").click)
    expect(table.note).to_have_count(0)


def test_a_crawler_costs_no_search_for_spares(visit):
    table = visit(user_agent="Mozilla/5.0 (compatible; Googlebot/2.1)", service_workers="allow")
    asked = []
    table.page.on("request", lambda request: asked.append(request.url))
    table.open().page.wait_for_timeout(4000)
    assert [url for url in asked if "/spare/" in url] == []


def test_another_level_is_offered_for_one_game(visit):
    table = ready(visit)
    table.page.route("**/spare/**", lambda route: route.abort())
    change_game(table, lambda: choose(table, "Hard"))
    lose_signal(table)
    table.page.keyboard.press("n")
    expect(table.note).to_contain_text("That level needs a connection. You can")
    change_game(table, table.button("New game: Gentle").click)
    expect(table.page.locator(".caption")).to_contain_text("Gentle")
    regain_signal(table)
    expect(table.page.locator("#board")).to_have_attribute("data-deals", "hard")
    lose_signal(table)
    change_game(table, lambda: choose(table, "Gentle"))
    regain_signal(table)
    expect(table.page.locator("#board")).to_have_attribute("data-deals", "gentle")


def test_the_daily_opens_counts_for_its_day_and_leads_back(visit):
    table = ready(visit)
    page, own = table.page, table.seed
    table.play(["deal"])
    lose_signal(table)
    daily = change_game(table, page.locator("#today").click)
    day, line = page.locator("#board").get_attribute("data-day"), line_of(table)
    expect(table.note).to_contain_text("Your last game is set aside.")
    table.play(line[:3])
    assert change_game(table, table.button("Back to your game").click) == own
    table.expect_shown(1)
    expect(page.locator("#today")).to_have_count(0)
    assert change_game(table, lambda: choose(table, "Daily deal")) == daily
    table.play(line[3:])
    table.expect_win()
    assert change_game(table, page.locator("#won-back").click) == own
    choose(table, "Daily deal")
    expect(table.note).to_have_text("That daily deal needs a connection.")
    regain_signal(table)
    assert results(table) == [(own, "playing"), (daily, "won")]
    assert table.records[1]["daily"] == day
    page.reload()
    assert table.seed == own


def test_a_daily_won_with_no_signal_outlasts_a_move_on_another_device(visit):
    phone = visit(PHONE, reduced_motion="reduce", timezone_id="UTC").sign_up("Commuter")
    phone.wait_for_spares()
    desktop = visit(storage_state={"cookies": phone.page.context.cookies()}, timezone_id="UTC")
    lose_signal(phone)
    daily = change_game(phone, lambda: choose(phone, "Daily deal"))
    phone.play(line_of(phone))
    desktop.page.goto("/daily/")
    desktop.play_elsewhere(["deal"])
    regain_signal(phone)
    expect(phone.page.locator(".won .week")).to_be_visible()
    assert (results(phone), phone.note.count()) == ([(daily, "won")], 0)


def test_back_to_your_game_works_from_a_daily_that_the_server_opened(visit):
    table = ready(visit)
    own = table.seed
    table.play(["deal"])
    change_game(table, table.page.locator("#today").click)
    table.play(["deal"])
    table.expect_moves(1)
    table.play(["undo"])  # which takes a new player's lesson off the button
    lose_signal(table)
    assert change_game(table, table.button("Back to your game").click) == own
    table.expect_shown(1)


def test_new_game_from_a_spare_says_what_is_said_online_and_can_be_taken_back(visit):
    table = ready(visit)
    table.play(["deal"])
    first = table.seed
    new_game(table)
    said_online = table.note.inner_text()
    table.wait_for_spares()
    lose_signal(table)
    back = table.button(f"Back to Scorpion #{first}")
    assert change_game(table, back.click) == first
    spare = new_game(table)
    assert table.note.inner_text() == said_online
    assert change_game(table, lambda: back.press("Enter")) == first
    assert new_game(table) == spare
    assert change_game(table, lambda: choose(table, f"Back to Scorpion #{first}")) == first
    table.play(["undo"])
    regain_signal(table)
    assert results(table) == [(first, "playing")]
    table.page.goto("/?seed=9")
    table.page.goto("/my-game/")
    assert table.seed == first


@pytest.mark.parametrize(("variant", "seed"), [("scorpion", 28), ("mice", 3)])
def test_the_page_finishes_by_itself_where_plain_play_wins(visit, variant, seed):
    line = winning_line(variant, seed)
    table = visit(PHONE).open(seed, variant)
    lose_signal(table)
    table.play(line[:-4])
    table.button("Auto-finish").click()
    table.expect_win()
    regain_signal(table)
    assert [table.records[0][name] for name in ("result", "clean")] == ["won", "yes"]


def test_a_finish_that_needs_the_server_is_offered_only_with_a_connection(visit):
    variant, seed, count = NEEDS_SEARCH
    table = visit(reduced_motion="reduce").open(seed, variant, winning_line(variant, seed)[:count])
    finish = table.button("Auto-finish")
    expect(finish).to_be_visible()
    lose_signal(table)
    expect(finish).to_have_count(0)
    regain_signal(table)
    finish.click()
    table.expect_win()


def test_tips_dismissed_with_no_signal_stay_dismissed(visit):
    table = ready(visit, "/?seed=4", service_workers="allow")
    table.wait_until_ready_for_offline()
    lose_signal(table)
    table.button("Dismiss the tips").click()
    tip = table.page.locator(".tip")
    expect(tip).to_have_count(0)
    table.page.reload()
    table.expect_shown(0)
    expect(tip).to_have_count(0)
    regain_signal(table)
    table.page.reload()
    expect(tip).to_have_count(0)


@pytest.mark.parametrize("has_signal", [True, False])
def test_a_table_left_open_overnight_offers_the_new_days_deal(visit, has_signal):
    table = visit(PHONE, reduced_motion="reduce", timezone_id="UTC")
    page = table.page
    page.clock.install()
    page.goto("/daily/")
    table.play(["deal"])
    table.wait_for_spares()
    day = datetime.fromisoformat(page.locator("#board").get_attribute("data-day"))
    expect(page.locator("#today")).to_have_count(0)
    page.context.set_offline(not has_signal)
    page.clock.fast_forward("24:00:00")
    expect(page.locator("#today")).to_be_visible()
    if not has_signal:  # the server's own clock is still on the day before
        change_game(table, page.locator("#today").click)
        tomorrow = f"{day + timedelta(1):%Y-%m-%d}"
        expect(page.locator("#board")).to_have_attribute("data-day", tomorrow)


def test_the_calendar_follows_the_day(visit):
    page = visit(timezone_id="UTC").open().page
    today = page.request.get("/stats/").text()
    day = re.search(r'name="today" content="(.*?)"', today)[1]
    yesterday = today.replace(f'"today" content="{day}', '"today" content="2026-01-01')
    yesterday = yesterday.replace(' aria-current="date"', "")
    page.route(
        "**/stats/", lambda route: route.fulfill(body=yesterday, content_type="text/html"), times=1
    )
    page.goto("/stats/")
    expect(page.locator("[aria-current=date]")).to_have_attribute("href", re.compile(day))


@pytest.mark.parametrize(
    ("agent", "times"), [("Chrome/130.0 Safari/537.36", 1), ("Gecko/20100101 Firefox/130.0", 0)]
)
def test_the_browser_is_asked_to_keep_the_storage_unless_it_would_prompt(visit, agent, times):
    table = visit(user_agent=f"Mozilla/5.0 {agent}")
    table.page.add_init_script("asked = 0; navigator.storage.persist = async () => ++asked")
    table.open().wait_for_spares()
    assert table.page.evaluate("asked") == times

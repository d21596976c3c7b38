"""A slow line, someone else's answer, and the addresses that open with neither."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.faulty_proxy import faulty_proxy
from tests.browser.table import ACTIONS, PHONE, wait_for
from tests.cases import winning_line
from tests.support.servers import free_port, serving

pytestmark = pytest.mark.slow  # they sit out real retries and time-outs

LINE = winning_line("scorpion", 4)
WAITING = "Waiting for the server…"
PLAIN, HTML = [("Content-Type", "text/plain")], [("Content-Type", "text/html")]
OTHERS_ANSWERS = {
    "plain 404": (404, PLAIN, b"404 page not found"),
    "HTML 404": (404, HTML, b"<h1>Not Found</h1>"),
    "403": (403, PLAIN, b"Forbidden"),
    "500": (500, PLAIN, b"Internal Server Error"),
    "200": (200, HTML, b"<h1>Welcome to nginx</h1>"),
}
SIGN_IN = b"<h1>The proxy's sign-in</h1>"


@pytest.fixture
def proxy(site):
    with faulty_proxy(site, seed=0, share=0) as proxy:
        yield proxy


@pytest.fixture
def table(visit, proxy):
    """Deal 4 after one move, behind the proxy, and ready for no signal."""
    table = visit(PHONE, proxy.url, service_workers="allow", reduced_motion="reduce").open()
    table.play(LINE[:1])
    table.wait_until_ready_for_offline()
    table.wait_until_saved()
    return table


def heading(table):
    return table.page.locator("h1")


def choose_hard(table):
    table.page.locator("#menu-button").click()
    table.page.locator("#open-sheet").click()
    table.page.get_by_role("button", name="Hard").click()


def test_on_a_slow_line_hint_and_a_level_wait_and_say_so(table, proxy):
    proxy.round_trip = 2
    table.play(LINE[1:2])
    table.page.wait_for_timeout(100)
    table.play(LINE[2:3])
    table.button("Hint").click()
    expect(table.note).to_have_text(WAITING)
    expect(table.note).to_contain_text("Hint: ")
    table.play(["undo"])
    table.page.wait_for_timeout(100)
    table.play(["undo"])
    choose_hard(table)
    expect(table.note).to_have_text(WAITING)
    expect(table.page.locator("#board")).to_have_attribute("data-level", "hard")


def test_a_further_move_cancels_a_question_that_has_not_been_sent(table, proxy):
    proxy.round_trip = 3
    table.play(LINE[1:2])
    table.button("Hint").click()
    expect(table.note).to_have_text(WAITING)
    table.play(LINE[2:3])
    expect(table.page.get_by_text(WAITING).locator("visible=true")).to_have_count(0)
    table.expect_moves(3)
    assert "/hint/" not in dict(proxy.forwarded)


def test_a_further_move_takes_back_a_new_game_that_the_server_has_dealt(table, proxy):
    table.page.keyboard.press("n")
    table.expect_moves(0)
    table.play(["deal"])
    table.expect_moves(1)
    own, proxy.round_trip = table.seed, 3
    choose_hard(table)
    expect(table.note).to_have_text(WAITING)
    table.play(["undo"])
    table.expect_moves(0)
    proxy.round_trip = 0
    assert (table.seed, table.records[-1]["result"]) == (own, "playing")
    expect(table.page.locator("#board")).to_have_attribute("data-deals", "gentle")
    table.page.goto("/?seed=9")
    table.page.goto("/my-game/")
    assert table.seed == own


def test_a_page_that_reopens_on_a_dead_line_gives_up_on_hint(table, proxy):
    proxy.line = "hanging"
    table.page.reload()
    table.button("Hint").click()
    expect(table.note).to_have_text("Hint needs a connection.")


def test_on_a_very_slow_line_a_link_opens_and_is_asked_for_once(table, proxy):
    proxy.round_trip = 6
    table.page.goto("/?seed=9", wait_until="commit")
    expect(table.page.locator("#board")).to_have_attribute("data-seed", "9")
    expect(table.note).to_contain_text("Your last game is set aside.")
    assert sum("seed=9" in path for path, _ in proxy.forwarded) == 1
    table.use_menu("Records")
    expect(heading(table)).to_have_text("Your records")


@pytest.mark.parametrize("name", OTHERS_ANSWERS)
def test_someone_elses_answer_is_no_connection(table, proxy, name):
    page = table.page
    proxy.own_answer = OTHERS_ANSWERS[name]
    table.play(LINE[1:])
    page.goto("/stats/")
    expect(heading(table)).to_have_text("No connection")
    page.goto("/")
    table.expect_win()
    page.locator("#won-new").click()
    table.expect_shown(0)
    table.play(["deal"])
    page.wait_for_timeout(4500)  # enough tries for a game to be given up on
    expect(page.locator("#unsaved")).to_be_visible()
    assert OTHERS_ANSWERS[name][2].decode() not in page.locator("main").inner_text()
    proxy.own_answer = None
    table.wait_until_saved()
    assert [row["result"] for row in table.records] == ["won", "playing"]


def test_a_game_that_the_server_fails_on_is_never_silent_and_goes_when_it_can(visit):
    table = visit(reduced_motion="reduce").open()
    page, key = table.page, table.page.locator("#board").get_attribute("data-game")

    def fail_for_that_game(route):
        if route.request.url.endswith("/play/") and f"state={key}" in route.request.post_data:
            route.fulfill(status=500, body="Oops.", headers={"Scorpion-Game": "1"})
        else:
            route.continue_()

    table.wait_for_spares()
    page.route(ACTIONS, fail_for_that_game)
    table.play(LINE[:2])
    page.keyboard.press("n")
    table.expect_shown(0)
    table.play(["deal"])
    table.expect_moves(1)
    expect(page.locator("#unsaved")).to_be_visible()
    page.unroute(ACTIONS)
    table.wait_until_saved()
    assert [row["moves"] for row in table.records] == ["2", "1"]
    expect(page.locator("#unsaved")).to_be_hidden()


def test_a_proxys_sign_in_stays_reachable(table, proxy):
    page = table.page
    proxy.own_answer = (401, HTML, SIGN_IN)
    page.reload()
    expect(heading(table)).to_have_text("The proxy's sign-in")

    with faulty_proxy(proxy.url, seed=0, share=0) as portal:
        portal.own_answer = (200, HTML, SIGN_IN)
        proxy.own_answer = (302, [("Location", f"{portal.url}/in")], b"")
        page.goto("/")
        expect(heading(table)).to_have_text("The proxy's sign-in")

    proxy.own_answer = (403, HTML, SIGN_IN)
    page.goto("/")
    table.play(LINE[1:2])
    expect(table.note).to_contain_text("No connection")
    table.use_menu("Records")
    page.get_by_role("link", name="open its page").click()
    expect(heading(table)).to_have_text("The proxy's sign-in")


def test_the_manifest_is_fetched_with_the_proxys_cookie(visit, proxy):
    table = visit(base_url=proxy.url)
    table.page.context.add_cookies([{"name": "proxy", "value": "in", "url": proxy.url}])
    table.open()
    table.page.context.new_cdp_session(table.page).send("Page.getAppManifest")
    cookies = [headers["Cookie"] for path, headers in proxy.forwarded if "manifest" in path]
    assert "proxy=in" in str(cookies)


def test_a_setting_outlasts_someone_elses_answer(table, proxy):
    page = table.page
    page.goto("/settings/")
    proxy.own_answer = OTHERS_ANSWERS["403"]
    page.get_by_text("Large print").click()
    expect(page.locator("#settings-unsaved")).to_be_visible()
    proxy.own_answer = None
    expect(page.locator("#settings-unsaved")).to_be_hidden()
    page.goto("/")
    expect(page.locator("html")).to_have_class(re.compile("large-print"))


def test_every_address_that_means_the_stored_table_opens_it(table, proxy):
    page, proxy.line = table.page, "cut"
    for address in (
        "/?utm_source=homescreen",
        "/?fbclid=1#top",
        "/?seed=&variant=",
        "/?variant=scorpion",
        "/?seed=4&variant=scorpion",
    ):
        page.goto(address)
        table.expect_shown(1)
    for address in ("/?seed=9", "/?variant=wasp", "/daily/?date=2026-02-01", "/won/abc/"):
        page.goto(address, wait_until="commit")
        expect(heading(table)).to_have_text("No connection")
    page.goto("/rules/?utm_source=friend")
    expect(heading(table)).to_have_text("How to play Scorpion solitaire")
    page.goto("/daily/")
    expect(page.locator("#board[data-day]")).to_be_visible()


def test_my_game_opens_from_a_side_trip_with_no_signal(table, proxy):
    table.page.keyboard.press("n")
    table.expect_moves(0)
    table.play(["deal"])
    table.expect_moves(1)
    own = table.seed
    table.open(9)
    proxy.line = "cut"
    for _ in ("from the side trip", "from itself"):
        table.page.goto("/my-game/")
        expect(table.page.locator("#board")).to_have_attribute("data-seed", str(own))


def test_a_link_that_hangs_says_so_and_offers_the_table(table, proxy):
    proxy.line = "hanging"
    # Playwright will not look at a page while it is loading another.
    table.page.add_init_script(
        f"""setTimeout(() => document.body.innerText.includes("{WAITING}")
          && document.querySelector("#to-table").click(), 1000)"""
    )
    table.page.goto("/?seed=9", wait_until="commit")
    table.expect_shown(1)


def test_under_a_path_the_table_opens_without_its_slash(visit, tmp_path):
    port = free_port()
    settings = {"SCORPION_PUBLIC_URL": f"http://127.0.0.1:{port}/cards"}
    with serving(tmp_path, port=port, settings=settings) as server:
        table = visit(base_url=server.url, service_workers="allow")
        table.page.goto("/cards/?seed=4")
        table.play(LINE[:1])
        table.wait_until_ready_for_offline()
    table.page.goto("/cards?utm_source=homescreen")
    table.expect_shown(1)


def test_a_visit_refills_an_emptied_cache(table, proxy):
    page = table.page
    count = "caches.keys().then(([name]) => caches.open(name)).then((it) => it.keys())"
    count += ".then((keys) => keys.length)"
    full = page.evaluate(count)
    page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
    page.reload()
    table.wait_until("caches.keys().then((names) => names.length)")
    wait_for(page, lambda: page.evaluate(count) == full, "the cache to fill")
    proxy.line = "cut"
    page.reload()
    table.expect_shown(1)


@pytest.mark.parametrize("is_newer", ["the table", "the worker"])
def test_a_change_of_language_never_leaves_the_page_in_two(table, proxy, is_newer):
    page = table.page
    table.prefer(proxy.url, "language:ru")
    if is_newer == "the table":
        proxy.unreachable = "/worker.js"
        page.reload()
        letters = "[A-Za-z]{3}"
    else:
        page.evaluate("navigator.serviceWorker.ready.then((worker) => void worker.update())")
        table.wait_until("caches.keys().then((all) => all.length === 1 && /\\.ru\\./.test(all))")
        letters = "[а-я]"
    proxy.line = "cut"
    page.reload()
    table.play(LINE[1:2])
    expect(page.locator("#unsaved")).to_be_visible()
    words = page.locator("main").evaluate("(main) => main.textContent")
    assert re.findall(letters, re.sub(r"http\S+|Ctrl|Cmd|Shift|Enter|Esc|Tab", "", words)) == []
    assert page.locator("html").get_attribute("lang") == ("ru" if is_newer == "the table" else "en")

    proxy.line = "up"
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    wait_for(page, lambda: table.records[0]["moves"] == "2", "the move to arrive")

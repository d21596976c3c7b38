"""Slow, dropped and stale connections."""

import pytest
from playwright.sync_api import expect

from benchmarks.browsers import delay_requests
from tests.browser.table import ACTIONS, PHONE, Table
from tests.cases import winning_line
from tests.players import PASSWORD

LINE = winning_line("scorpion", 4)
REFUSE_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


def with_three_moves_waiting(visit):
    """Only this tab has lost its connection, until `reconnect`."""
    table = visit(reduced_motion="reduce").open()
    table.page.route(ACTIONS, lambda route: route.abort())
    for move in LINE[:3]:
        table.card(move[:2]).click()
    return table


def reconnect(table):
    table.page.unroute(ACTIONS)


def another_tab(table, address="/"):
    page = table.page.context.new_page()
    page.goto(address)
    return Table(page)


def test_quick_moves_and_undos_all_arrive_once_and_in_order(visit):
    table = visit(reduced_motion="reduce").open()
    answers = table.hold_answers()
    answers.release_all()
    delay_requests(table.page, 150)
    for move in LINE[:5]:
        table.card(move[:2]).click()
    table.expect_moves(5)
    x, y = table.centre(table.button("Undo"))
    for _ in range(5):
        table.page.mouse.click(x, y, delay=60)  # so that boards arrive between down and up
    table.expect_moves(0)
    assert answers.sent == [move[:2] for move in LINE[:5]] + ["undo"] * 5


def test_a_move_made_offline_is_marked_unsaved_and_sent_later(visit):
    table = visit(PHONE).open()
    unsaved = table.page.locator("#unsaved")
    table.page.context.set_offline(True)
    table.card("2C").tap()
    expect(table.note).to_contain_text("No connection")
    expect(unsaved).to_be_visible()
    table.page.context.set_offline(False)
    table.expect_moves(1)
    expect(table.note).to_have_count(0)
    expect(unsaved).to_be_hidden()


def test_a_move_whose_answer_was_lost_is_applied_once(visit):
    table = visit().open(moves=LINE[:3])

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table.page.route("**/undo/", lose_the_answer, times=1)
    table.button("Undo").click()
    table.button("Deal reserve").click()
    expect(table.button("Reserve used")).to_be_disabled()
    table.expect_moves(3)


def test_a_move_outlasts_errors_and_a_wifi_sign_in_page(visit):
    table = visit().open()
    answers = iter([(500, "Oops"), (200, "<h1>Sign in to the Wi-Fi</h1>"), (503, "Later")])

    def fail(route):
        status, body = next(answers)
        route.fulfill(status=status, body=body, content_type="text/html")

    table.page.route("**/move/", fail, times=3)
    table.card("2C").click()
    expect(table.note).to_contain_text("try again")
    table.expect_moves(1)


def test_an_answer_that_is_too_slow_is_given_longer_the_next_time(visit):
    table = visit().open()
    table.page.evaluate("htmx.config.timeout = 200")
    delay_requests(table.page, 500)
    table.card("2C").click()
    table.expect_moves(1)


def test_a_failing_server_holds_up_neither_play_nor_a_new_game_for_good(visit):
    table = visit().open()
    failed = []
    for path in ("**/hint/", "**/deal/"):
        table.page.route(path, lambda route: (route.fulfill(status=500), failed.append(1)))
    table.button("Hint").click()
    table.card("2C").click()
    table.expect_moves(1)
    failed.clear()
    table.button("Deal reserve").click()
    while len(failed) < 4:
        table.page.wait_for_timeout(50)
    table.page.keyboard.press("n")
    expect(table.page.locator("#board")).not_to_have_attribute("data-seed", "4")


@pytest.mark.parametrize("how", ["reload", "link", "closed tab"])
def test_waiting_moves_are_sent_when_the_table_is_next_open(visit, how):
    table = with_three_moves_waiting(visit)
    if how == "reload":
        table.page.reload()
        table.expect_in("6C", 6)
        reconnect(table)
    elif how == "link":
        table.page.goto("/rules/")
        reconnect(table)
        table.page.go_back()
    else:
        table.page.close()
        table = another_tab(table)
    table.expect_moves(3)
    table.wait_until_saved()
    assert table.note.count() == 0


def test_a_reload_does_not_repeat_a_move_whose_answer_never_came(visit):
    table = visit().open(moves=LINE[:3])
    applied = []
    table.page.route("**/undo/", lambda route: applied.append(route.fetch()), times=1)
    for key in "uu":
        table.page.keyboard.press(key)
    while not applied:
        table.page.wait_for_timeout(20)
    table.page.reload()
    table.wait_until_saved()
    table.expect_moves(1)


def test_a_reload_that_the_old_pages_moves_outran_shows_them_all(visit):
    table = visit().open()
    drawn_early = table.page.request.get("/").text()
    table.card("2C").click()
    table.expect_moves(1)
    table.page.route(
        lambda url: url.count("/") == 3 and url.endswith("/"),
        lambda route: route.fulfill(body=drawn_early, content_type="text/html"),
        times=1,
    )
    table.page.reload(wait_until="commit")
    table.expect_moves(1)


def test_a_link_to_another_deal_saves_the_waiting_moves_and_stays_open(visit):
    table = with_three_moves_waiting(visit)
    table.page.goto("/rules/")
    reconnect(table)
    with table.page.expect_response("**/resume/"):
        table.page.goto("/?seed=9")
    table.page.reload()
    expect(table.page.locator("#board")).to_have_attribute("data-seed", "9")
    table.page.locator("#menu-button").click()
    table.page.locator("#open-sheet").click()
    table.page.locator("#sheet").get_by_role("button", name="Back to Scorpion #4").click()
    table.expect_moves(3)


@pytest.mark.parametrize("reloads", [False, True])
def test_if_the_game_has_moved_on_the_page_says_how_many_were_not_played(visit, reloads):
    table = with_three_moves_waiting(visit)
    table.play_elsewhere(["deal"])
    if reloads:
        table.page.reload()
    reconnect(table)
    expect(table.note).to_contain_text("3 moves were not played.")
    table.expect_moves(1)
    assert table.column_of("2C") == 7


def test_two_tabs_play_the_same_waiting_moves_once(visit):
    first = with_three_moves_waiting(visit)
    second = another_tab(first)
    second.expect_moves(3)
    second.card("AH").click()
    second.expect_moves(4)
    reconnect(first)
    first.expect_moves(4)
    expect(first.note).to_have_text("This game went on in another tab.")


def test_without_storage_play_goes_on_and_leaving_asks_first(visit):
    table = visit()
    table.page.add_init_script(REFUSE_STORAGE)
    answers = table.open().hold_answers()
    would_ask = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    table.card("2C").click()
    assert table.page.evaluate(would_ask)
    answers.release_all()
    table.expect_moves(1)
    assert not table.page.evaluate(would_ask)


def test_damaged_storage_is_thrown_away(visit):
    table = visit().open()
    damaged = ["{", "null", '{"fields":{"state":"a.1"},"actions":[{"path":"/move/"}]}']
    table.page.evaluate(
        "(all) => all.forEach((text, n) => (localStorage[`waiting:${n}`] = text))", damaged
    )
    table.page.reload()
    table.wait_until_saved()
    table.card("2C").click()
    table.expect_moves(1)


def test_a_page_recovers_from_a_sign_in_in_another_tab(visit):
    table = visit().open()
    other = another_tab(table, "/account/sign-up/").page
    for name, value in {"username": "bob", "password1": PASSWORD, "password2": PASSWORD}.items():
        other.locator(f"[name={name}]").fill(value)
    other.get_by_role("button", name="Sign up").click()
    other.wait_for_selector("#board")
    table.card("2C").click()
    table.expect_moves(1)


def test_a_page_recovers_when_its_cookies_are_gone(visit):
    table = visit().open(moves=LINE[:1])
    table.page.context.clear_cookies()
    table.card("2C").click()
    expect(table.note).to_contain_text("not played")
    table.button("Deal reserve").click()
    expect(table.button("Reserve used")).to_be_visible()


def test_a_browser_that_refuses_cookies_is_told_why(visit):
    table = visit()
    table.open()
    table.page.context.clear_cookies()
    table.page.route("**/recover/", lambda route: route.continue_(url=f"{route.request.url}?again"))
    table.card("2C").click()
    expect(table.note).to_contain_text("Allow cookies")
    assert table.column_of("2C") == 7

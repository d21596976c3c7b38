"""Slow, dropped and stale connections."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.stand_ins import REFUSE_STORAGE
from tests.browser.table import ACTIONS, STORED_GAMES, Table, wait_for
from tests.cases import winning_line
from tests.players import PASSWORD
from tests.support.browsers import delay_requests

pytestmark = pytest.mark.slow  # they sit out real retries and time-outs

LINE = winning_line("scorpion", 4)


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


def test_a_move_whose_answer_was_lost_is_applied_once(visit):
    table = visit().open(moves=LINE[:3])

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    table.page.route("**/play/", lose_the_answer, times=1)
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

    table.page.route("**/play/", fail, times=3)
    table.card("2C").click()
    expect(table.note).to_contain_text("No connection")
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

    def fail(route):
        route.fulfill(status=500, body="Something went wrong.", headers={"Scorpion-Game": "1"})
        failed.append(1)

    table.page.route("**/hint/", fail)
    table.button("Hint").click()
    table.card("2C").click()
    table.expect_moves(1)
    failed.clear()
    table.page.route("**/play/", fail)
    table.button("Deal reserve").click()
    wait_for(table.page, lambda: len(failed) > 3, "another try after three faults")
    assert table.page.locator("#unsaved").is_visible()
    table.page.get_by_role("combobox", name="Variant").select_option("wasp")
    expect(table.page.locator("#board")).to_have_attribute("data-variant", "wasp")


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
    expect(table.note).to_contain_text(["The marks on cards that can move end with the tips."])
    assert table.note.count() == 1


def test_a_tap_straight_after_a_reload_goes_behind_the_waiting_moves(visit):
    table = with_three_moves_waiting(visit)
    table.page.route("**/lazy/*", lambda route: route.abort())
    table.page.add_init_script(
        f"""addEventListener("DOMContentLoaded", () =>
          document.querySelector("[data-card='{LINE[3][:2]}']").click())"""
    )
    table.page.reload()
    table.expect_shown(4)
    reconnect(table)
    table.expect_moves(4)


def test_a_win_whose_answer_was_lost_is_shown_after_a_reload(visit):
    table = visit(reduced_motion="reduce").open(moves=LINE[:-1])
    applied = []
    table.page.route("**/play/", lambda route: applied.append(route.fetch()), times=1)
    table.play(LINE[-1:])
    wait_for(table.page, lambda: applied, "the server to play the batch")
    table.page.reload()
    expect(table.page.locator("#won-share")).to_have_attribute("data-share", re.compile("beat="))
    table.expect_win()
    assert "moved on" not in table.page.get_by_role("dialog").inner_text()


@pytest.mark.parametrize("lost", ["**/htmx*", "**/phrases*", "**/js/table*"])
def test_if_a_script_fails_to_load_the_forms_take_over(visit, lost):
    table = visit()
    table.page.route(lost, lambda route: route.abort())
    table.open().card("2C").click()
    table.expect_moves(1)
    assert table.records[0]["moves"] == "1"


def test_a_reload_does_not_repeat_a_move_whose_answer_never_came(visit):
    table = visit().open(moves=LINE[:3])
    applied = []
    table.page.route("**/play/", lambda route: applied.append(route.fetch()), times=1)
    for key in "uu":
        table.page.keyboard.press(key)
    wait_for(table.page, lambda: applied, "the server to play the batch")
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
    table.page.goto("/?seed=9")
    table.wait_until_saved()
    table.page.reload()
    expect(table.page.locator("#board")).to_have_attribute("data-seed", "9")
    table.open_whole_sheet()
    table.page.locator("#in-progress button").click()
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
    assert (first.note.count(), first.records[0]["moves"]) == (0, "4")


def test_auto_finish_plays_out_while_another_tab_fetches_the_win(visit):
    table = visit().open(28, moves=winning_line("scorpion", 28)[:-8])
    another_tab(table)
    table.button("Auto-finish").click()
    table.expect_win()


def test_another_tab_does_not_bring_back_the_game_that_new_game_is_leaving(visit):
    table = visit().allow_ticks().open(moves=LINE[:1])
    other = another_tab(table)
    dealt = []
    table.page.route("**/new/", lambda route: dealt.append((route, route.fetch())))
    table.page.keyboard.press("n")
    ((route, answer),) = wait_for(table.page, lambda: dealt, "the server to deal")
    other.tick()  # which is when it looks for work
    route.fulfill(response=answer)
    assert 'data-seed="4"' not in table.page.request.get("/").text()


def test_without_storage_a_note_lasts_for_as_long_as_moves_wait(visit):
    table = visit(reduced_motion="reduce")
    table.page.add_init_script(REFUSE_STORAGE)
    table.page.clock.install()
    answers = table.open().hold_answers()
    would_ask = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    table.play(LINE[:1])
    expect(table.note).to_contain_text("Keep this page open")
    assert table.page.evaluate(would_ask)
    table.play(LINE[1:2])
    table.note.locator("p").click()
    table.use_menu("Rules")
    expect(table.note).to_have_text("That page needs a connection.")
    table.page.clock.run_for(7000)
    expect(table.note).to_contain_text("Keep this page open")
    expect(table.note).to_have_css("animation-name", "none")

    table.play(LINE[2:])
    expect(table.page.get_by_role("dialog").get_by_text("Keep this page open")).to_be_visible()

    answers.release_all()
    table.expect_moves(len(LINE))
    expect(table.page.get_by_text("Keep this page open").locator("visible=true")).to_have_count(0)
    assert not table.page.evaluate(would_ask)


def test_damaged_storage_is_thrown_away(visit):
    table = visit().open()
    damaged = ["{", "null", '{"fields":{"state":"a.1"},"actions":[{"path":"/move/"}]}']
    key = table.page.locator("#board").get_attribute("data-game")
    entry = json.loads(table.page.evaluate(f"localStorage['scorpion:/:game:{key}']"))
    illegal = json.dumps(entry | {"waiting": [{"action": "ZZ-1", "clock": 0}]})
    for text in (*damaged, illegal):
        table.page.goto("/rules/")
        for name in (
            "waiting:a",
            "scorpion:/:game:a",
            f"scorpion:/:game:{key}",
            "scorpion:/:table",
            "scorpion:/:aside",
        ):
            table.page.evaluate("([name, text]) => (localStorage[name] = text)", [name, text])
        table.page.goto("/")
        games = "Object.keys(localStorage).filter((name) => /waiting|game/.test(name)).join()"
        table.wait_until(f"{games} === 'scorpion:/:game:{key}'")
    table.card("2C").click()
    table.expect_moves(1)


def test_a_page_recovers_from_a_sign_in_in_another_tab(visit):
    table = visit().open()
    another_tab(table).sign_up("bob")
    table.card("2C").click()
    table.expect_moves(1)


def test_waiting_moves_outlast_the_session_for_a_player_who_signs_in_again(visit):
    table = visit(reduced_motion="reduce").sign_up("cat").open(moves=LINE[:1])
    table.page.context.set_offline(True)
    table.play(LINE[1:4])
    table.page.context.clear_cookies()
    table.page.context.set_offline(False)
    table.page.get_by_role("link", name="Sign in").click()
    # Not `send_form`: the answer to the waiting moves replaces the note that it waits for.
    table.page.locator("[name=username]").fill("cat")
    table.page.locator("[name=password]").fill(PASSWORD)
    table.button("Sign in").click()
    table.expect_moves(4)
    table.wait_until(f"{STORED_GAMES}.every(({{ waiting }}) => !waiting.length)")
    assert [(row["deal"], row["moves"]) for row in table.records] == [("4", "4")]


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

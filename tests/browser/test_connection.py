"""Slow, dropped and stale connections."""

from playwright.sync_api import expect

from benchmarks.browsers import delay_requests
from tests.browser.table import PHONE
from tests.cases import winning_line
from tests.players import PASSWORD

LINE = winning_line("scorpion", 4)


def test_a_card_moves_before_the_answer_and_later_taps_wait_their_turn(visit):
    table = visit(PHONE).open()
    release = table.hold_answers()
    table.card("2C").tap()
    assert table.column_of("2C") == 2
    table.card("3C").tap()  # legal only once the 2 has gone
    assert table.codes(".lifted")[0] == "3C"
    assert table.codes(".shaken") == []
    release()
    release()
    table.expect_moves(2)
    assert table.column_of("3C") == 7


def test_a_refusal_drops_the_rest_of_the_queue(visit):
    table = visit().open()
    release = table.hold_answers()
    for code in ("TC", "5H", "2C"):
        table.card(code).click()
    release()
    expect(table.note).to_contain_text("No place")
    assert (table.codes(".lifted"), table.column_of("2C")) == ([], 7)


def test_ten_quick_moves_and_undos_all_arrive_once_and_in_order(visit):
    table = visit(reduced_motion="reduce").open()
    sent = []
    table.page.on("request", lambda request: sent.append(request.post_data_json.get("card")))
    delay_requests(table.page, 300)
    for move in LINE[:10]:
        table.card(move[:2]).click()
    table.expect_moves(10)
    x, y = table.centre(table.button("Undo"))
    for _ in range(10):
        table.page.mouse.click(x, y, delay=60)  # so that boards arrive between down and up
    table.expect_moves(0)
    assert sent == [move[:2] for move in LINE[:10]] + [None] * 10


def test_undo_works_while_the_first_move_is_pending(visit):
    table = visit().open()
    release = table.hold_answers()
    table.card("2C").click()
    table.button("Undo").click()
    release()
    release()
    expect(table.page.locator("#announcer")).to_contain_text("Undone")


def test_a_board_that_arrives_mid_drag_does_not_break_it(visit):
    table = visit(PHONE).open()
    release = table.hold_answers()
    table.card("2C").tap()
    table.settle()
    x, y = table.centre(table.card("3C"))
    table.touch("touchStart", x, y)
    table.touch("touchMove", x + 60, y)
    release()
    expect(table.page.locator(".legal")).to_have_attribute("data-column", "7")
    assert abs(table.centre(table.card("3C"))[0] - (x + 60)) < 2
    table.touch("touchMove", *table.centre(table.column(7)))
    table.touch("touchEnd")
    release()
    table.expect_moves(2)


def test_a_tap_during_an_animation_lands_on_the_card_that_is_seen(visit):
    table = visit().open()
    table.hold_answers()
    table.page.evaluate(
        """addEventListener("pointerup", () => document.getAnimations().forEach((glide) => {
          glide.pause();
          glide.currentTime = 40;
        }), { once: true })"""
    )
    table.card("2C").click()
    x, y = table.centre(table.card("JH"))
    assert x > table.centre(table.column(2))[0] + 50
    table.page.mouse.click(x, y)
    assert table.codes(".lifted")[0] == "JH"


def test_a_move_made_offline_is_kept_and_sent_later(visit):
    table = visit(PHONE).open()
    table.page.context.set_offline(True)
    table.card("2C").tap()
    expect(table.note).to_contain_text("No connection")
    table.page.context.set_offline(False)
    table.expect_moves(1)
    expect(table.note).to_have_count(0)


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


def test_play_resumes_when_the_database_returns(visit):
    table = visit().open()
    table.page.route("**/move/", lambda route: route.fulfill(status=503), times=2)
    table.card("2C").click()
    expect(table.note).to_contain_text("try again")
    table.expect_moves(1)


def test_a_page_recovers_from_a_sign_in_in_another_tab(visit):
    table = visit().open()
    other = table.page.context.new_page()
    other.goto("/account/sign-up/")
    for name, value in {"username": "bob", "password1": PASSWORD, "password2": PASSWORD}.items():
        other.locator(f"[name={name}]").fill(value)
    other.get_by_role("button", name="Sign up").click()
    other.wait_for_selector("#board")
    table.card("2C").click()
    table.expect_moves(1)


def test_a_page_recovers_when_its_cookies_are_gone(visit):
    table = visit().open()
    table.page.context.clear_cookies()
    table.card("2C").click()
    expect(table.note).to_contain_text("expired")
    table.button("Deal reserve").click()
    table.expect_moves(1)


def test_a_browser_that_refuses_cookies_is_told_why(visit):
    table = visit()
    table.open()
    table.page.context.clear_cookies()
    table.page.route("**/recover/", lambda route: route.continue_(url=f"{route.request.url}?again"))
    table.card("2C").click()
    expect(table.note).to_contain_text("Allow cookies")
    assert table.column_of("2C") == 7

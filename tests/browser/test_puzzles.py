"""A puzzle under the table's own input."""

import pytest
from playwright.sync_api import expect

from solitaire.rules.notation import format_move
from tests.browser.table import PHONE
from tests.support.puzzles import first_puzzle, solution

LONG = first_puzzle("burial", fewest_moves=3)
STORED = "JSON.stringify(Object.entries(localStorage).filter(([key]) => !/folded/.test(key)))"


def expect_state(table, state):
    expect(table.page.locator("#board")).to_have_attribute("data-puzzle", state)


def by_tap(table, move):
    table.settle()
    table.page.wait_for_timeout(400)  # or it would be half of a double tap
    control = table.page.locator("#reserve") if move == "deal" else table.card(move[:2])
    control.tap(position={"x": 12, "y": 6})


def by_drag(table, move):
    table.drag(move[:2], int(move[3:]))


def by_key(table, move):
    table.card(move[:2]).press(move[-1])


@pytest.mark.parametrize("make", [by_tap, by_drag, by_key])
def test_a_wrong_move_comes_back_and_the_safe_way_leads_to_the_next_puzzle(visit, make):
    table, trap = visit(PHONE) if make is by_tap else visit(), format_move(LONG.trap)
    page = table.page
    page.goto(f"/puzzles/{LONG.number}/")
    home = table.column_of(trap[:2])
    make(table, trap)
    expect_state(table, "failed")
    expect(page.locator(".why")).to_contain_text("buries")
    expect(page.locator(".task")).to_be_hidden()
    table.expect_in(trap[:2], home)
    for move in solution(LONG):
        make(table, move)
    expect_state(table, "solved")
    expect(page.locator("#next-puzzle")).to_be_focused()
    page.locator("#next-puzzle").click()
    expect(page.locator(".stats")).to_contain_text("Puzzles solved: 1 of")


def test_moves_show_before_the_answer_but_no_hidden_card_does(visit):
    table, held = visit(), []
    page = table.page
    page.goto(f"/puzzles/{LONG.number}/")
    face_down, way = page.locator("[data-down]").count(), solution(LONG)
    page.route("**/puzzles/*/", lambda route: held.append(route))
    table.play(["undo", way[0], "undo", "undo", "redo", *way[1:]])
    table.expect_in(way[-1][:2], int(way[-1][3:]))
    expect(table.note).to_contain_text("Waiting for the server")
    expect(page.locator("[data-down]")).to_have_count(face_down)
    for route in reversed(held):  # the answers to earlier moves come last
        route.continue_()
    expect_state(table, "solved")
    page.wait_for_load_state("networkidle")
    expect(page.locator("[data-down]")).to_have_count(face_down - 1)


def test_with_no_connection_the_move_comes_back_and_says_why(visit):
    table, first = visit(), solution(LONG)[0]
    table.page.goto(f"/puzzles/{LONG.number}/")
    home = table.column_of(first[:2])
    table.page.context.set_offline(True)
    table.play([first])
    expect(table.note).to_contain_text("Puzzles need a connection")
    table.expect_in(first[:2], home)
    table.page.context.set_offline(False)
    table.play(solution(LONG))
    expect_state(table, "solved")


def test_a_browser_that_has_lost_its_cookies_solves_it_all_the_same(visit):
    table = visit()
    table.page.goto(f"/puzzles/{LONG.number}/")
    table.page.context.clear_cookies()
    for move in solution(LONG):
        with table.page.expect_response(lambda it: it.ok and it.request.method == "POST"):
            table.play([move])
    expect_state(table, "solved")


def test_a_puzzle_from_the_menu_leaves_the_stored_game_alone(visit):
    table = visit(PHONE).open(4)
    table.play(["2C-2"])
    table.wait_until_saved()
    table.use_menu("Puzzles")
    table.page.wait_for_url("**/puzzles/1/")
    stored = table.page.evaluate(STORED)
    table.play(["new", "hint", *solution(first_puzzle("burial"))])
    expect_state(table, "solved")
    assert table.page.evaluate(STORED) == stored
    table.page.locator(".chip").tap()
    table.expect_moves(1)


@pytest.mark.parametrize("has_script", [True, False])
def test_the_reserve_and_an_empty_column_are_played_by_clicks(visit, has_script):
    table, space = visit(java_script_enabled=has_script), first_puzzle("space")
    for control in ("#reserve", "#deal"):
        table.page.goto(f"/puzzles/{first_puzzle('reserve').number}/")
        table.page.locator(control).click()
        expect(table.page.locator("#board")).to_have_attribute("data-blamed", "deal")
    table.page.goto(f"/puzzles/{space.number}/")
    table.choose(format_move(space.trap)[:2], space.trap.column + 1)
    expect_state(table, "failed")

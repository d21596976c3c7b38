"""Each way of playing, from the deal to the win."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE
from tests.cases import winning_line
from tests.players import PASSWORD

WAY_TO_CARD = """(code) => {
  const piles = [...document.querySelectorAll(".reserve.open:has(.card), .column")];
  const card = document.querySelector(`[data-card="${code}"]`);
  const across = piles.indexOf(card.parentNode) - piles.indexOf(document.activeElement.parentNode);
  const below = [...card.parentNode.children].reverse().indexOf(card);
  const sideways = Array(Math.abs(across)).fill(across < 0 ? "ArrowLeft" : "ArrowRight");
  return [...(across ? sideways : ["ArrowLeft", "ArrowRight"]), ...Array(below).fill("ArrowUp")];
}"""


def is_best(table, move):
    code, to = move.split("-")
    return table.card(code).get_attribute("data-to")[0] == to[-1]


def press_through(table, line, made=0):
    press = table.page.keyboard.press
    press("ArrowRight")
    for count, move in enumerate(line, made + 1):
        if move == "deal":
            press("d")
        else:
            for key in table.page.evaluate(WAY_TO_CARD, move[:2]):
                press(key)
            assert table.focused == move[:2]
            press(("Enter", "Space")[count % 2] if is_best(table, move) else move[-1])
        table.expect_moves(count)


def click_through(table, line, made=0):
    for count, move in enumerate(line, made + 1):
        code, _, to = move.partition("-")
        if move == "deal":
            table.button("Deal reserve").click()
        elif is_best(table, move):
            table.card(code).click()
        else:
            table.choose(code, to)
        table.expect_moves(count)


@pytest.mark.smoke
def test_scorpion_by_clicking_then_sign_up_and_see_the_win_elsewhere(visit):
    table = visit(reduced_motion="reduce").open(4)
    click_through(table, winning_line("scorpion", 4))
    table.expect_win()
    table.sign_up("Ann")
    other = visit(PHONE)
    phone = other.page
    phone.goto("/account/sign-in/")
    other.send_form("Sign in", username="ann", password=PASSWORD)
    phone.goto("/stats/")
    expect(phone.locator("[data-variant=scorpion] [data-stat=won]")).to_have_text("1")


@pytest.mark.slow
def test_three_blind_mice_by_dragging(visit):
    table = visit(reduced_motion="reduce").open(3, "mice")
    for count, move in enumerate(winning_line("mice", 3), 1):
        table.drag(*move.split("-"))
        table.expect_moves(count)
    table.expect_win()


@pytest.mark.slow
def test_wasp_ii_by_keyboard(visit):
    table = visit(reduced_motion="reduce").open(4, "wasp2")
    press_through(table, winning_line("wasp2", 4))
    table.expect_win()


@pytest.mark.slow
def test_the_open_reserve_and_column_ten_by_key_and_by_tap(visit):
    line = winning_line("mice", 3)
    table = visit(PHONE, reduced_motion="reduce").open(3, "mice")
    reserve = table.codes(".reserve .card")
    first = next(count for count, move in enumerate(line) if move[:2] in reserve)
    code, to = line[first].split("-")
    table.open(3, "mice", line[:first])
    table.card(code).tap()
    table.expect_moves(first + 1)
    table.page.keyboard.press("u")
    table.expect_moves(first)
    table.column(1).locator("button").last.focus()
    press_through(table, [line[first]], made=first)
    assert table.column_of(code) == int(to)

    tenth = next(count for count, move in enumerate(line) if move.endswith("-10"))
    table = visit().open(3, "mice", line[:tenth])
    table.card(line[tenth][:2]).press("0")
    table.expect_moves(tenth + 1)
    assert table.column_of(line[tenth][:2]) == 10


def test_without_javascript(visit):
    table = visit(PHONE, java_script_enabled=False, reduced_motion="reduce").open(4)
    table.button("Hint").click()
    expect(table.note).to_contain_text("Hint: move")
    line = winning_line("scorpion", 4)
    click_through(table, line[:13])
    table.play_elsewhere(line[13:-2])
    table.page.reload()
    click_through(table, line[-2:], made=len(line) - 2)
    table.page.reload()
    table.expect_win()


@pytest.mark.slow
def test_auto_finish_plays_the_game_out(visit):
    table = visit().open(28, moves=winning_line("scorpion", 28)[:-8])
    table.page.evaluate(
        """window.tables = new Set();
addEventListener("drawn", () => tables.add(document.querySelector(".columns").innerText))"""
    )
    table.button("Auto-finish").click()
    table.expect_win()
    assert table.page.evaluate("tables.size") > 5
    table.page.get_by_role("link", name="Watch replay").click()
    table.page.wait_for_selector(".replay")
    table.page.go_back()
    table.expect_win()
    table.page.locator("dialog").get_by_role("button", name="New game").click()
    table.expect_moves(0)


@pytest.mark.parametrize("lacking", ["Array.prototype.at", "window.HTMLDialogElement"])
def test_an_older_browser_is_left_with_the_forms(visit, lacking):
    table = visit()
    table.page.add_init_script(f"if (self === top) delete {lacking}")
    table.open()
    with table.page.expect_navigation():
        table.card("2C").click()
    table.expect_moves(1)

"""Keyboards, and where focus goes."""

import time

import pytest
from playwright.sync_api import expect

from tests.cases import KNOTTED, POSITIONS, winning_line
from tests.effort import then_slow

LINE = winning_line("scorpion", 4)
CONTROL, SHIFT = 2, 8  # as the DevTools protocol counts them


def press_enter(table, seconds, **details):
    table.press_key(
        "Enter", "Enter", text="\r", windowsVirtualKeyCode=13, timestamp=seconds, **details
    )


def test_shortcuts(visit):
    table = visit().open()
    press = table.page.keyboard.press
    keys = ["D", "u", "R", "Control+z", "Control+y", "Meta+z", "Control+Shift+Z"]
    for count, key in enumerate(keys, 1):
        press(key)
        table.expect_moves(count % 2)
    press("h")
    expect(table.note).to_contain_text("Hint")
    press("f")
    table.page.wait_for_selector(":fullscreen")
    press("n")
    expect(table.button("Back to Scorpion #4")).to_be_visible()


def test_keys_work_on_any_layout(visit):
    table = visit().open()
    answers = table.hold_answers()
    answers.release_all()
    table.card("2C").focus()
    table.press_key("é", "Digit2")  # French
    table.press_key("г", "KeyU")  # Russian
    table.press_key("ρ", "KeyR")  # Greek
    table.press_key("я", "KeyZ", modifiers=CONTROL)
    table.press_key("d", "KeyH")  # Dvorak goes by the letter
    table.press_key("e", "KeyD")
    table.wait_until_saved()
    assert answers.sent == ["2C", "undo", "redo", "undo", "deal"]
    table.press_key("؟", "Slash", modifiers=SHIFT)  # Arabic
    expect(table.page.get_by_role("dialog", name="Keys")).to_be_visible()


def test_shortcuts_keep_out_of_fields_dialogs_and_the_browsers_own_keys(visit):
    table = visit().open()
    page, answers = table.page, table.hold_answers()
    page.keyboard.press("Control+d")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    page.keyboard.press("d")
    page.keyboard.press("Escape")
    table.open_whole_sheet()
    page.get_by_label("Deal number").press_sequentially("dnu")
    expect(page.get_by_label("Deal number")).to_have_value("dnu")
    assert answers.sent == []


@pytest.mark.parametrize("motion", then_slow("reduce", "no-preference"))
def test_a_double_or_held_enter_on_the_last_card_does_not_skip_the_win(visit, motion):
    table = visit(reduced_motion=motion).open(moves=LINE[:-1])
    answers, start = table.hold_answers(), time.time()
    answers.release_all()
    table.card(LINE[-1][:2]).focus()
    press_enter(table, start)
    expect(table.page.locator(".won")).to_be_attached()
    press_enter(table, start + 0.2)
    table.expect_win()
    expect(table.page.locator("#won-new")).to_be_focused()
    press_enter(table, start + 0.4)
    press_enter(table, start + 1, autoRepeat=True)
    assert table.page.locator(".won").is_visible()
    press_enter(table, start + 2)
    table.expect_moves(0)


@pytest.mark.parametrize(("name", "moves"), [("Deal reserve", 2), ("Undo", 0)])
def test_focus_goes_to_a_card_when_its_button_is_used_up(visit, name, moves):
    table = visit().open(moves=LINE[:1])
    answers, start = table.hold_answers(), time.time()
    table.button(name).focus()
    press_enter(table, start)
    answers.release_all()
    table.expect_moves(moves)
    expect(table.page.locator(".card:focus-visible")).to_have_count(1)
    press_enter(table, start + 0.2)  # the second half of a double press
    assert (table.note.count(), len(answers.sent)) == (0, 1)


@pytest.mark.parametrize("key", ["u", "Control+z"])
def test_undo_keys_work_in_no_more_moves(visit, key):
    table = visit().reach("no-more-moves")
    dialog = table.page.get_by_role("dialog", name="No more moves")
    expect(dialog).to_be_visible()
    table.page.keyboard.press(key)
    expect(dialog).to_have_count(0)
    table.expect_moves(len(POSITIONS["no-more-moves"]["moves"].split()) - 1)


def test_tab_stays_in_the_menu_and_the_sheet_and_escape_leaves_them(visit):
    table = visit().open()
    page = table.page

    def go_round(popup):
        for key in ["Tab"] * 9 + ["Shift+Tab"] * 9:
            page.keyboard.press(key)
            assert page.evaluate("(popup) => !!document.activeElement.closest(popup)", popup)
        page.keyboard.press("Escape")
        expect(page.locator(f"{popup}[open]")).to_have_count(0)
        expect(page.locator("#menu-button")).to_be_focused()

    page.locator("#menu-button").press("Enter")
    go_round("details")
    page.keyboard.press("Enter")
    page.locator("#open-sheet").press("Enter")
    go_round("#sheet")


def test_arrowing_through_the_variant_menu_starts_nothing_until_enter(visit):
    table = visit().open()
    answers, menu = table.hold_answers(), table.page.get_by_role("combobox", name="Variant")
    answers.release_all()
    menu.press("ArrowDown")
    menu.press("Shift+Tab")
    expect(menu).to_have_value("scorpion")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        menu.press(key)
    expect(table.page.locator("#board")).to_have_attribute("data-variant", "easy")
    table.page.keyboard.press("ArrowRight")
    table.page.keyboard.press("d")
    table.expect_moves(1)
    assert answers.sent == ["new", "deal"]


def test_winning_moves_take_one_key_each_and_show_before_the_answer(visit):
    table = visit().open(moves=LINE[:30])
    table.button("Can I still win?").click()
    table.button("Ask the solver").click()
    expect(table.button("Show a winning move")).to_be_focused()
    table.page.keyboard.press("Enter")
    expect(table.button("Play it")).to_be_focused()
    answers = table.hold_answers()
    code, column = table.page.locator("#board").get_attribute("data-hint").split("-")
    for _ in range(3):
        table.page.keyboard.press("Enter")
    assert table.column_of(code) == int(column)
    answers.release_all()
    table.expect_moves(33)
    expect(table.button("Play it")).to_be_focused()


def test_a_doubled_enter_skips_neither_the_warning_nor_the_search_for_a_better_move(visit):
    table = visit().open(763041, moves=KNOTTED[:-1])
    press = table.page.keyboard.press
    table.button("Can I still win?").press("Enter")
    expect(table.button("Ask the solver")).to_be_visible()
    answers = table.hold_answers()
    answers.release_all()
    for key in ("Enter", "Enter", "Tab"):
        press(key)
    expect(table.button("Ask the solver")).to_be_focused()
    assert table.records[0]["helped"] == "no"
    press("Enter")
    table.button("Where did it go wrong?").press("Enter")
    expect(table.button("Show me")).to_be_visible()
    for key in ("Enter", "Tab"):
        press(key)
    expect(table.button("Show me")).to_be_focused()
    assert answers.sent == []


def test_the_variant_menu_takes_typing_and_a_late_change_and_new_game_confirms_it(visit):
    table = visit().open()
    answers, menu = table.hold_answers(), table.page.get_by_role("combobox", name="Variant")
    answers.release_all()
    menu.press_sequentially("thr")
    menu.dispatch_event("change")  # as some browsers do, once the key is up
    expect(menu).to_have_value("mice")
    assert answers.sent == []
    table.page.keyboard.press("Tab")
    table.page.keyboard.press("Enter")
    expect(table.page.locator("#board")).to_have_attribute("data-variant", "mice")
    assert answers.sent == ["new"]

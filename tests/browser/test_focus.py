"""The focus can always be seen, and no key starts a game that was not asked for."""

import random

import pytest
from playwright.sync_api import expect

from tests.cases import winning_line

LINE = winning_line("scorpion", 4)
# What has the focus, unless it can be seen. A tile's radio button is drawn by its neighbour.
UNSEEN_FOCUS = """() => {
  const focused = document.activeElement;
  const shown = focused.matches(".choices [type=radio]") ? focused.nextElementSibling : focused;
  const { x, y, width, height } = shown.getBoundingClientRect();
  const isSeen = shown !== document.body && width > 8 && height > 8
    && shown.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    && x + width > 0 && x < innerWidth && y + height > 0 && y < innerHeight;
  return isSeen ? "" : focused.outerHTML.slice(0, 80);
}"""
KEYS = ["Tab"] * 6 + ["Shift+Tab", "Enter", "Enter", " ", "ArrowDown", "ArrowUp", "Escape"]


def press(table, *keys):
    for key in keys:
        table.page.keyboard.press(key)
        table.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        assert table.page.evaluate(UNSEEN_FOCUS) == "", key


def open_sheet(table):
    table.page.locator("#menu-button").press("Enter")
    table.page.locator("#open-sheet").press("Enter")


def open_chooser(table):
    table.page.locator("#menu-button").press("Enter")
    table.page.locator("#choose").press("Enter")


def open_sharing(table):
    table.page.evaluate("void (navigator.clipboard.writeText = () => Promise.reject(new Error()))")
    table.page.locator("#share").press("Enter")


OPENERS = {
    "#menu details": lambda table: table.open().page.locator("#menu-button").press("Enter"),
    "#sheet": lambda table: open_sheet(table.open()),
    ".chooser": lambda table: open_chooser(table.open()),
    "#keys": lambda table: table.open().page.keyboard.press("?"),
    "#sharing": lambda table: open_sharing(table.open()),
    ".stuck": lambda table: table.reach("no-more-moves"),
    ".won": lambda table: table.open(moves=LINE[:-1]).card(LINE[-1][:2]).press("Enter"),
}


@pytest.mark.slow
@pytest.mark.parametrize("popup", OPENERS)
def test_the_focus_can_be_seen_after_every_key(visit, popup):
    table, rng = visit(), random.Random(popup)
    opened = table.page.locator(f"{popup}[open]")
    for _ in range(4):
        table.page.context.clear_cookies()
        OPENERS[popup](table)
        opened.wait_for(state="attached")
        press(table, "Shift")
        for key in rng.choices(KEYS, k=25):
            leaves_page = table.page.evaluate("document.activeElement.matches('a[href^=\"/\"]')")
            if opened.count() and not (leaves_page and key == "Enter"):
                press(table, key)
        table.wait_until_saved()


def test_the_focus_is_on_the_title_during_the_celebration(visit):
    table = visit().open(moves=LINE[:-1])
    table.card(LINE[-1][:2]).press("Enter")
    table.expect_moves(len(LINE))
    assert table.page.evaluate(UNSEEN_FOCUS) == ""


def test_enter_again_and_again_in_the_sheet_abandons_nothing(visit):
    table = visit().open(moves=LINE[:1])
    answers = table.hold_answers()
    open_sheet(table)
    press(table, "Enter", "Enter", "Enter", "Tab", "ArrowDown", "Enter")
    expect(table.page.locator("#other-variants summary")).to_have_text("Variant Wasp")
    expect(table.page.locator("#other-variants summary")).to_be_focused()
    assert answers.sent == []


@pytest.mark.parametrize("opened_by", ["key", "mouse"])
def test_tab_out_of_the_open_variant_list_deals_nothing(visit, opened_by):
    table = visit().open(moves=LINE[:1])
    answers, menu = table.hold_answers(), table.page.get_by_role("combobox", name="Variant")
    if opened_by == "key":
        menu.press(" ")
    else:
        menu.click()
    table.wait_until("document.querySelector('select').matches(':open')")
    table.page.keyboard.press("ArrowDown")
    table.page.keyboard.press("Tab")
    table.page.wait_for_timeout(600)
    assert answers.sent == []


def test_enter_pressed_on_through_play_it_stops_at_the_win(visit):
    table = visit().open(moves=LINE[:-2])
    table.button("Can I still win?").click()
    table.button("Ask the solver").click()
    table.button("Show a winning move").click()
    expect(table.button("Play it")).to_be_focused()
    for _ in range(8):
        table.page.wait_for_timeout(550)  # too slow for a double press
        table.page.keyboard.press("Enter")
    table.expect_win()
    assert table.seed == 4


def test_a_mistyped_number_is_gone_when_the_sheet_is_next_opened(visit):
    table = visit().open()
    table.open_whole_sheet()
    table.page.locator("#seed").fill("12x")
    table.page.keyboard.press("Enter")
    expect(table.page.locator("#mistake")).to_be_visible()
    table.page.keyboard.press("Escape")
    open_sheet(table)
    expect(table.page.locator("#mistake")).to_have_count(0)
    expect(table.page.locator("#seed")).to_have_value("")

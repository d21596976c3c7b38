"""The menu, the sheet and the endings: on small screens, in large text, and by forms alone."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.measuring import (
    SHORT,
    SHORTEST,
    at_each_size,
    boxes,
    is_uncovered,
    overlap,
    scrolls,
    spilling,
)
from tests.browser.table import DESKTOP, PHONE, SMALL_PHONE
from tests.cases import winning_line

PAGES = (
    "/rules/ /settings/ /stats/ /stats/history/ /stats/reset/ /account/sign-in/ /account/sign-up/"
    f" /rules/mice/ /nowhere/ /?seed={'x' * 99}"
).split()


def each_layer(table):
    """Opens the menu and each dialog in turn, and gives its selector."""
    page = table.open(4, "wasp", ["2C-2"]).page
    page.locator("#menu-button").click()
    yield ".panel"
    table.button("Move a card").click()
    yield ".chooser"
    for name in ("sheet", "sharing", "keys"):
        page.goto(f"/#{name}")
        yield f"#{name}"
    table.reach("no-more-moves")
    yield ".stuck"
    *line, last = winning_line("scorpion", 4)
    table.open(moves=line).card(last[:2]).click()
    yield ".won"


def assert_usable(page, layer, size):
    # An ending takes no press for its first moment.
    page.locator(layer).evaluate(
        "layer => layer.getAnimations({ subtree: true }).forEach((each) => each.finish())"
    )
    (box,) = boxes(page, layer)
    assert min(box["left"], box["top"]) >= 0, (layer, size)
    assert box["right"] <= size[0], (layer, size)
    assert box["bottom"] <= size[1], (layer, size)
    assert not spilling(page, f"{layer}, {layer} :is(.button, .item, label span)"), (layer, size)
    controls = f"{layer} :is(a, button:not(.unseen), input, summary):not([type=hidden])"
    found = boxes(page, controls)
    assert not [pair for pair in combinations(found, 2) if overlap(*pair)], (layer, size)
    assert min(min(box["width"], box["height"]) for box in found) >= 44, (layer, size)
    last = page.locator(f"{controls}:visible").last
    last.evaluate("last => last.scrollIntoView({block: 'center'})")
    assert is_uncovered(last), (layer, size)


@pytest.mark.slow
def test_every_dialog_fits_or_scrolls(visit):
    table = visit(java_script_enabled=False, reduced_motion="reduce")
    for layer in each_layer(table):
        table.page.locator(layer).wait_for()
        for size in at_each_size(table.page, [SHORTEST, SHORT, DESKTOP, SMALL_PHONE]):
            assert_usable(table.page, layer, size)


@pytest.mark.slow
def test_every_page_and_menu_works_with_text_at_200_percent(visit):
    size = (360, 640)
    table = visit(java_script_enabled=False, reduced_motion="reduce")
    page = table.page
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    for layer in each_layer(table):
        page.locator(layer).wait_for()
        assert_usable(page, layer, size)
    replay = page.get_by_role("link", name="Watch replay").get_attribute("href")
    for path in (replay, "/", *PAGES):
        page.goto(path)
        assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        assert not scrolls(page, "Width"), path
        assert not spilling(page, ".button, .controls, .controls > *, .stats, .tip, td"), path


def test_the_menu_has_at_most_nine_entries_and_each_command_is_offered_once(visit):
    table = visit().open(moves=["2C-2"]).open(5)
    table.page.locator("#menu-button").click()
    for size in at_each_size(table.page):
        assert len(boxes(table.page, ".panel :is(a, button, select, input)")) <= 9, size
        for name in ("New game", "Can I still win?", "Fullscreen"):
            assert table.button(name).count() == 1, (name, size)


def test_without_javascript_the_sheet_changes_nothing_until_it_is_confirmed(visit):
    table = visit(PHONE, java_script_enabled=False).open(moves=["2C-2"])
    page, board = table.page, table.page.locator("#board")
    table.open_whole_sheet()
    page.get_by_role("radio", name="Wasp II").check()
    page.get_by_role("link", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.reload()
    table.expect_moves(1)
    table.open_whole_sheet()
    page.get_by_role("radio", name="Three Blind Mice").check()
    page.get_by_label("Deal number").fill("#77")
    page.keyboard.press("Enter")
    expect(board).to_have_attribute("data-variant", "mice")
    expect(board).to_have_attribute("data-seed", "77")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_without_javascript_sharing_shows_the_line_and_the_link(visit, site):
    table = visit(java_script_enabled=False, reduced_motion="reduce").open()
    page, message = table.page, table.page.get_by_label("Copy this")
    page.locator(".caption").click()
    expect(message).to_have_value(f"Scorpion #4\n{site}/?seed=4&variant=scorpion")
    *line, last = winning_line("scorpion", 4)
    table.open(moves=line).card(last[:2]).click()
    page.get_by_role("link", name="Share", exact=True).click()
    assert is_uncovered(message)
    assert " · Clean · " in message.input_value()
    assert "&beat=" in message.input_value()
    page.locator("#sharing .close").click()
    table.expect_win()

    page.get_by_role("link", name="Watch replay").click()
    page.get_by_role("slider").fill("20")
    table.button("Go").click()
    expect(page.locator(".stats")).to_contain_text("move 20 of")


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "forms"])
def test_no_more_moves_can_be_closed_or_undone(visit, scripts):
    table = visit(java_script_enabled=scripts).reach("no-more-moves")
    table.button("Close").click()
    expect(table.page.get_by_role("dialog")).to_have_count(0)
    table.page.reload()
    table.button("Undo a move").click()
    table.expect_moves(2)

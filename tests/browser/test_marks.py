"""What the table points out, and where it says so."""

import pytest
from playwright.sync_api import expect

from solitaire.display.words import NO_PLACE, REASONS
from tests.browser.measuring import (
    SIZES,
    at_each_size,
    boxes,
    drawn_after,
    is_uncovered,
    overlap,
    scrolls,
    without_tips,
)
from tests.browser.table import SMALL_PHONE
from tests.cases import TURNING_POINTS

RING = ("borderTopColor", "borderTopStyle")


def is_marked(card):
    return drawn_after(card, "content", "visibility") == ['""', "visible"]


def shows_numbers(table):
    return drawn_after(table.column(3), "content") == ['"3"']


def assert_note_covers_no_card(page, sizes=SIZES):
    for size in at_each_size(page, sizes):
        page.evaluate("scrollTo(0, 0)")
        (note,) = boxes(page, ".note")
        assert note["top"] >= 0, size
        assert note["bottom"] <= size[1], size
        assert not any(overlap(note, card) for card in boxes(page, "#play :is(.face, .back)")), size
        assert not scrolls(page, "Width"), size


def test_movable_cards_are_marked_while_the_tips_last(visit):
    table = visit().open()
    assert is_marked(table.card("2C"))
    assert not is_marked(table.card("3D"))
    without_tips(table)
    assert not is_marked(table.card("2C"))


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "forms"])
@pytest.mark.slow
def test_a_refusal_numbers_the_columns_and_marks_its_card_for_two_seconds(visit, scripts):
    table = visit(java_script_enabled=scripts).open()
    assert not shows_numbers(table)
    table.card("3D").click()
    expect(table.note).to_contain_text("3♦ goes on 4♦, which is covered in column 6")
    assert shows_numbers(table)
    ring = drawn_after(table.card("4D"), "content", "animationName", "animationDelay")
    assert ring == ['""', "leave", "2s"]
    assert_note_covers_no_card(table.page)


def test_no_refusal_pushes_the_cards_from_under_a_finger(visit):
    table = visit(SMALL_PHONE, java_script_enabled=False).open()
    at_rest = boxes(table.page, ".column")[0]["top"]
    table.card("3D").click()
    for reason in REASONS.values():
        text = f"{NO_PLACE} {reason.format(card='10♥', parent='Q♥', column=10)}"
        table.note.locator("p").evaluate("(p, text) => { p.textContent = text }", text)
        assert boxes(table.page, ".column")[0]["top"] == at_rest, text


def test_a_hint_shows_its_direction_and_covers_no_card_of_an_open_reserve(visit):
    table = visit(java_script_enabled=False).open(3, "mice")
    table.button("Hint").click()
    moved, target = (table.page.locator(f".hinted{kind}") for kind in (":not(.target)", ".target"))
    assert drawn_after(moved, *RING) != drawn_after(target, *RING)
    for card in (moved, target):
        assert drawn_after(card, "content", part="::before") == ['""']
    assert shows_numbers(table)
    assert_note_covers_no_card(table.page)


def test_a_hint_to_deal_marks_the_reserve(visit):
    table = visit(java_script_enabled=False).reach("no-opening-move")
    top_card = table.page.locator("#reserve > :last-child")
    expect(top_card).to_have_css("outline-style", "none")
    table.button("Hint").click()
    expect(top_card).to_have_css("outline-style", "solid")


@pytest.mark.slow
def test_the_losing_move_stays_marked_beside_its_long_note(visit):
    case = TURNING_POINTS[0]
    table = without_tips(visit(java_script_enabled=False, reduced_motion="reduce").open())
    table.open(case["seed"], case["variant"], case["moves"].split())
    table.button("Where did it go wrong?").click()
    blamed = table.page.locator(".blamed:not(.target)")
    assert is_marked(blamed)
    assert drawn_after(blamed, "animationName") == ["none"]
    assert_note_covers_no_card(table.page)
    table.page.get_by_role("link", name="Play on").click()
    expect(table.note).to_have_count(0)


def test_the_finder_tells_goes_on_from_takes(visit):
    table = without_tips(visit().open())
    table.card("3D").hover()
    goes_on, takes = table.card("4D"), table.card("2D")
    assert is_marked(goes_on)
    assert is_marked(takes)
    assert drawn_after(goes_on, *RING) != drawn_after(takes, *RING)


def test_a_focused_card_steps_out_of_its_band(visit):
    table = visit(java_script_enabled=False).reach("typical-tall-column")
    table.card("8H").focus()
    expect(table.card("7H")).to_be_hidden()
    table.page.keyboard.press("Tab")
    assert is_uncovered(table.card("7H"))

"""Mouse and fingers."""

import math
import time

import pytest
from playwright.sync_api import expect

from tests.browser.table import LANDSCAPE, PHONE
from tests.cases import winning_line
from tests.effort import then_slow

NO_PLACE = "No place for that card right now."


def test_a_double_click_moves_once(visit):
    # With no motion, the second click lands on the card that the first one uncovered.
    table = visit(reduced_motion="reduce").open()
    table.card("2C").dblclick(delay=60)
    assert table.note.count() == 0
    table.button("Deal reserve").click()
    table.expect_moves(2)


def test_a_double_tap_moves_once_and_does_not_zoom(visit):
    table = visit(PHONE, reduced_motion="reduce").open()
    table.double_tap(table.centre(table.card("2C")))
    table.expect_moves(1)
    assert table.note.count() == 0
    assert table.page.evaluate("visualViewport.scale") == 1


def test_a_double_tap_in_the_menu_does_not_reach_the_card_beneath(visit):
    table = visit(PHONE, reduced_motion="reduce").open()
    point = table.centre(table.card("2C"))
    table.page.locator("#menu-button").tap()
    table.double_tap(point)
    table.page.keyboard.press("d")
    expect(table.button("Reserve used")).to_be_visible()
    table.expect_moves(1)


@pytest.mark.parametrize(
    ("selector", "action"), [("#new-bar", "new"), ("#reserve", "deal"), ("#finish", "finish")]
)
def test_a_double_click_on_a_control_acts_once(visit, selector, action):
    moves = winning_line("scorpion", 28)[:-8] if action == "finish" else ()
    table = visit(reduced_motion="reduce").open(28, moves=moves)
    answers, mouse = table.hold_answers(), table.page.mouse
    answers.release_all()
    state = table.page.locator("#play [name=state]")
    before = state.input_value()
    mouse.move(*table.centre(table.page.locator(selector)))
    for count in (1, 2):  # with the answer in between
        mouse.down(click_count=count)
        mouse.up(click_count=count)
        expect(state).not_to_have_value(before)
        table.wait_until_saved()
    if action == "finish":  # which the page plays itself
        table.expect_win()
    else:
        assert answers.sent == [action]


def test_a_refusal_says_why_and_marks_the_card_for_a_while(visit):
    table = visit().open()
    answers = table.hold_answers()
    table.page.clock.install()
    table.card("3C").click()
    reason = f"{NO_PLACE} 3♣ goes on 4♣, which is covered in column 7."
    expect(table.note).to_have_text(reason)
    spoken = f"{NO_PLACE} 3 of clubs goes on 4 of clubs, which is covered in column 7."
    expect(table.page.locator("#announcer")).to_have_text(spoken)
    assert "♣" not in table.note.aria_snapshot()
    assert (table.codes(".shaken"), table.codes(".wanted")) == (["3C"], ["4C"])
    expect(table.page.locator("#board")).to_contain_class("numbered")
    table.page.clock.fast_forward(6000)
    expect(table.page.locator(".wanted, .note, .numbered")).to_have_count(0)
    assert answers.sent == []


def test_a_drag_lights_legal_columns_and_a_wrong_drop_returns_and_says_why(visit):
    table = visit().open()
    home = table.card("2C").bounding_box()
    table.pick_up("2C")
    assert table.codes(".dragged") == ["2C", "5D", "4S", "JH", "JD", "5S"]
    expect(table.page.locator(".legal")).to_have_attribute("data-column", "2")
    expect(table.card("4C").locator("[href='#clubs4']")).to_be_visible()
    table.drop_on(4)
    expect(table.note).to_have_text("2♣ goes on 3♣, in column 2.")
    table.wait_until(
        "!document.getAnimations().some((each) => each.effect.target.dataset.card === '2C')"
    )
    assert table.card("2C").bounding_box() == home


def test_a_drop_on_its_own_column_is_no_mistake(visit):
    table = visit().open()
    table.pick_up("2C")
    table.page.mouse.move(*table.centre(table.card("JD")))
    table.page.mouse.up()
    assert (table.note.count(), table.codes(".dragged"), table.column_of("2C")) == (0, [], 7)


def test_a_thumb_resting_on_the_felt_stops_neither_tap_nor_drag(visit):
    table = visit(PHONE, reduced_motion="reduce").open()
    thumb = (4, 580)
    table.touch("touchStart", resting=thumb)
    table.touch("touchStart", *(at := table.centre(table.card("2C"))), resting=thumb)
    table.touch("touchEnd", *at)
    table.expect_moves(1)
    table.touch("touchStart", *table.centre(table.card("3C")), resting=thumb)
    for column in (4, 7):
        table.touch("touchMove", *(at := table.centre(table.column(column))), resting=thumb)
    table.touch("touchEnd", *at)
    table.expect_moves(2)


def pinch(table, first, second, moving):
    """Two fingers land in this order, and those that are `moving` draw apart."""
    table.touch("touchStart", resting=first)
    table.touch("touchStart", *second, resting=first)
    span = math.dist(first, second)
    for step in range(1, 11):
        x, y = ((end - start) / span * 5 * step for start, end in zip(first, second, strict=True))
        one = (first[0] - x, first[1] - y) if 1 in moving else first
        other = (second[0] + x, second[1] + y) if 2 in moving else second
        table.touch("touchMove", *other, resting=one)
    table.touch("touchEnd")


@pytest.mark.parametrize("moving", then_slow((1, 2), (1,), (2,)), ids=str)
@pytest.mark.parametrize("lands", then_slow("2C felt", "felt 2C", "QD 2C"))
def test_a_pinch_zooms_and_plays_nothing(visit, lands, moving):
    table = visit(PHONE, reduced_motion="reduce").open()
    answers = table.hold_answers()
    points = [(200, 470) if at == "felt" else table.centre(table.card(at)) for at in lands.split()]
    pinch(table, *points, moving)
    table.wait_until("visualViewport.scale > 1")
    assert (answers.sent, table.note.count(), table.codes(".dragged")) == ([], 0, [])
    assert table.column_of("2C") == 7


@pytest.mark.parametrize("slide", then_slow((13, 0), (-20, 3), (0, 13), (9, -14)), ids=str)
@pytest.mark.parametrize("pointer", ["touch", "pen", "mouse"])
def test_a_press_that_never_strays_24px_is_a_tap(visit, pointer, slide):
    table = visit(PHONE, reduced_motion="reduce").open()
    x, y = table.centre(table.card("2C"))
    table.slide(pointer, (x, y), (x + slide[0], y + slide[1]))
    assert table.column_of("2C") == 2


@pytest.mark.parametrize(("way", "ends"), [((-150, 90), (0, 0)), ((-25, 0), (-20, 3))])
@pytest.mark.parametrize("pointer", ["touch", "pen", "mouse"])
def test_a_card_that_is_brought_back_is_not_played(visit, pointer, way, ends):
    table = visit(PHONE, reduced_motion="reduce").open()
    x, y = table.centre(table.card("2C"))
    table.slide(pointer, (x, y), (x + way[0], y + way[1]), (x + ends[0], y + ends[1]))
    assert (table.column_of("2C"), table.note.count(), table.codes(".dragged")) == (7, 0, [])


def test_a_steep_drag_on_a_table_that_scrolls_is_still_a_drag(visit):
    moves = "9D-3 AH-4 2C-4 7H-1 6H-1 5D-3 JH-1 7D-1 QH-2".split()  # noqa: SIM905
    table = visit((320, 480)).open(667, moves=moves)
    expect(table.page.locator("html")).to_contain_class("scrolls")
    table.card("8H").scroll_into_view_if_needed()
    x, y = table.centre(table.card("8H"))
    target = table.column_of("9H")
    table.swipe((x, y), (table.centre(table.column(target))[0], y + 150))
    table.expect_moves(10)
    assert table.column_of("8H") == target


def test_a_finger_on_a_card_with_no_place_scrolls_a_tall_table(visit):
    table = visit((320, 480)).reach("tall-unordered-column")
    x, y = table.centre(table.card("2S"))
    table.swipe((x, y), (x, y - 150))
    table.wait_until("scrollY > 50")
    assert table.page.locator(".shaken").count() == 0


def test_a_hint_scrolls_into_view_and_a_tap_dismisses_its_note(visit):
    table = visit((320, 380)).reach("tall-unordered-column")
    table.page.evaluate("scrollTo(0, 9999)")
    table.page.keyboard.press("h")
    expect(table.page.locator(".hinted:not(.target)")).to_be_in_viewport(ratio=1)
    table.note.tap()
    assert table.note.count() == 0


def test_a_tap_on_a_band_plays_the_card_that_heads_it(visit):
    table = visit(LANDSCAPE).reach("tallest-column")
    answers = table.hold_answers()
    band = table.page.locator("[data-to] .band").first
    head = band.locator("..").get_attribute("data-card")
    table.tap_at(table.centre(band), time.time())
    answers.release_one()
    assert answers.sent == [head]


def test_holding_or_hovering_marks_where_a_card_goes_and_what_it_takes(visit):
    table = visit().open()
    table.card("3C").hover()
    assert (table.codes(".goes-on"), table.codes(".takes")) == (["4C"], ["2C"])
    phone = visit(PHONE).open()
    phone.long_press(phone.centre(phone.card("2C")))
    assert phone.codes(".goes-on") == ["3C"]
    phone.touch("touchEnd")
    phone.button("Deal reserve").tap()
    phone.expect_moves(1)
    assert phone.column_of("2C") == 7


def test_a_screen_readers_click_needs_no_press(visit):
    table = visit(reduced_motion="reduce").open()
    table.drag("2C", 2)
    table.expect_moves(1)
    table.card("3C").evaluate(
        """(card) => {
          const click = new MouseEvent("click", { detail: 1, bubbles: true, cancelable: true });
          // Later than the echo of a press can come.
          Object.defineProperty(click, "timeStamp", { value: click.timeStamp + 600 });
          card.dispatchEvent(click);
        }"""
    )
    table.expect_moves(2)

import pytest
from playwright.sync_api import expect

from tests.browser.table import LANDSCAPE, PHONE, SMALL_PHONE


def test_a_double_click_moves_once(visit):
    # With no motion, the second click lands on the card that the first one uncovered.
    table = visit(reduced_motion="reduce").open()
    table.card("2C").dblclick(delay=60)
    table.expect_moves(1)
    table.button("Deal reserve").click()
    table.expect_moves(2)
    expect(table.page.locator(".shaken")).to_have_count(0)


def test_a_double_tap_moves_once_and_does_not_zoom(visit):
    table = visit(PHONE).open()
    point = table.centre(table.card("2C"))
    for _ in range(2):
        table.page.touchscreen.tap(*point)
    table.button("Deal reserve").tap()
    table.expect_moves(2)
    assert table.page.evaluate("visualViewport.scale") == 1


def test_a_double_tap_in_the_menu_does_not_reach_the_card_beneath(visit):
    table = visit(PHONE, reduced_motion="reduce").open()
    point = table.centre(table.card("2C"))
    table.page.locator("#menu-button").tap()
    for _ in range(2):
        table.page.touchscreen.tap(*point)
    table.button("Deal reserve").tap()
    expect(table.button("Reserve used")).to_be_visible()
    table.expect_moves(1)


def test_a_note_hides_no_card_and_a_tap_dismisses_it(visit):
    table = visit(PHONE).reach("tall-unordered-column")
    table.button("Hint").tap()
    note = table.note.bounding_box()
    assert note["y"] + note["height"] < table.column(1).bounding_box()["y"]
    table.note.tap()
    assert table.note.count() == 0


def test_a_hint_to_deal_outlines_the_reserve_for_a_while(visit):
    table = visit().reach("no-opening-move")
    table.button("Hint").click()
    expect(table.button("Deal reserve")).to_have_css("outline-color", "rgb(247, 201, 72)")
    expect(table.button("Deal reserve")).to_have_css("outline-color", "rgba(0, 0, 0, 0)")


def test_the_keys_work_after_choosing_a_variant(visit):
    table = visit().open()
    table.page.get_by_role("combobox", name="Variant").press("ArrowDown")
    expect(table.page.locator("#board")).to_have_attribute("data-variant", "wasp")
    table.page.keyboard.press("ArrowRight")
    table.page.keyboard.press("d")
    table.expect_moves(1)
    expect(table.page.locator("#board")).to_have_attribute("data-variant", "wasp")


def test_a_card_with_no_place_shakes(visit):
    table = visit().open()
    table.card("5S").click()
    expect(table.note).to_have_text("No place for that card right now.")
    expect(table.page.locator("#announcer")).to_have_text("No place for that card right now.")
    assert table.codes(".shaken") == ["5S"]


def test_a_drag_lights_legal_columns_and_a_drop_elsewhere_returns(visit):
    table = visit().open()
    home = table.card("2C").bounding_box()
    table.pick_up("2C")
    assert table.codes(".dragged") == ["2C", "5D", "4S", "JH", "JD", "5S"]
    expect(table.page.locator(".legal")).to_have_attribute("data-column", "2")
    expect(table.card("4C").locator("[href='#clubs4']")).to_be_visible()
    table.drop_on(4)
    table.settle()
    assert table.card("2C").bounding_box() == home


def test_a_finger_drags(visit):
    table = visit(PHONE).open()
    table.swipe(table.centre(table.card("2C")), table.centre(table.column(2)))
    table.expect_moves(1)
    assert table.column_of("2C") == 2


def test_a_finger_both_scrolls_and_drags_a_tall_table(visit):
    table = visit(SMALL_PHONE).reach("tall-unordered-column")
    table.swipe(table.centre(table.card("JC")), table.centre(table.column(6)))
    table.expect_moves(10)
    table.button("Undo").tap()
    table.expect_moves(9)
    table.settle()
    x, y = table.centre(table.card("2S"))
    table.swipe((x, y), (x, y - 150))
    assert table.page.evaluate("scrollY") > 50
    table.expect_moves(9)


def test_a_tap_on_a_folded_stretch_opens_it_in_wasp_and_splits_nothing(visit):
    table = visit(LANDSCAPE).reach("tallest-column")
    assert table.card("QH").bounding_box()["height"] == 5
    table.card("QH").click()
    assert table.card("QH").bounding_box()["height"] >= 18
    table.expect_moves(44)
    table.card("JH").click(delay=10)
    table.expect_moves(45)


def test_holding_or_hovering_marks_a_cards_kin_and_moves_nothing(visit):
    table = visit().open()
    table.card("3C").hover()
    assert sorted(table.codes(".kin")) == ["2C", "4C"]
    phone = visit(PHONE).open()
    phone.touch("touchStart", *phone.centre(phone.card("2C")))
    phone.page.wait_for_timeout(700)
    assert phone.codes(".kin") == ["3C"]
    phone.touch("touchEnd")
    phone.button("Deal reserve").tap()
    phone.expect_moves(1)
    assert phone.column_of("2C") == 7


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


def test_shortcuts_keep_out_of_fields_dialogs_and_the_browsers_own_keys(visit):
    table = visit().open()
    page, posts = table.page, []
    page.on("request", lambda request: posts.append(request.url))
    page.keyboard.press("Control+d")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog", name="Keys")).to_be_visible()
    page.keyboard.press("d")
    page.keyboard.press("Escape")
    page.locator("#menu-button").click()
    page.get_by_label("Deal number").press_sequentially("dnu")
    expect(page.get_by_label("Deal number")).to_have_value("dnu")
    assert posts == []


def test_settings_change_the_table(visit):
    table = visit().open()
    page = table.page
    page.goto("/settings/")
    for label in ("Four-colour", "Hide the clock", "single-key"):
        page.get_by_label(label).check()
    table.button("Save and play").click()
    expect(table.card("2C").locator(".face")).to_have_css("color", "rgb(11, 122, 59)")
    expect(page.locator(".clock")).to_be_hidden()
    page.keyboard.press("d")
    table.card("2C").click()
    table.expect_moves(1)
    expect(table.button("Deal reserve")).to_be_enabled()


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "forms"])
def test_the_menu_starts_games_and_a_reload_keeps_them(visit, scripts):
    page = visit(PHONE, java_script_enabled=scripts).open().page
    page.reload()
    page.locator("#menu-button").click()
    page.get_by_role("combobox", name="Variant").select_option(label="Wasp (any card)")
    if not scripts:
        page.get_by_role("button", name="New game").click()
    expect(page.locator("#board")).to_have_attribute("data-variant", "wasp")
    page.locator("#menu-button").click()
    page.get_by_label("Deal number").fill("1,234")
    page.keyboard.press("Enter")
    expect(page.locator(".caption")).to_contain_text("Wasp Deal #1234")
    other_tab = page.context.new_page()
    other_tab.goto("/?seed=9")
    page.reload()
    expect(page.locator("#board")).to_have_attribute("data-seed", "9")


def test_the_deal_number_copies_its_link(visit, site):
    table = visit(permissions=["clipboard-read", "clipboard-write"]).open()
    table.page.get_by_role("link", name="Deal #4").click()
    expect(table.note).to_have_text("Link copied.")
    assert (
        table.page.evaluate("navigator.clipboard.readText()") == f"{site}/?seed=4&variant=scorpion"
    )


def test_the_clock_stops_while_the_page_is_hidden(visit):
    table = visit()
    page = table.page
    page.clock.install()
    table.open().card("2C").click()
    table.expect_moves(1)

    def set_hidden(hidden):
        page.evaluate(
            """value => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
            }""",
            hidden,
        )

    page.clock.fast_forward("01:00")
    with page.expect_request("**/clock/"):
        set_hidden(True)
    page.clock.fast_forward("10:00")
    set_hidden(False)
    expect(page.locator("time")).to_contain_text("1:0")
    page.reload()
    expect(page.locator("time")).to_contain_text("1:0")

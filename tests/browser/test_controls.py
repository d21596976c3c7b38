"""The menu, the sheet, sharing, settings and the replay's slider."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.table import DESKTOP, LANDSCAPE, PHONE, SMALL_PHONE, Table
from tests.cases import winning_line

LINE = winning_line("scorpion", 4)
COUNT_SOUNDS = """
window.sounds = 0;
for (const { prototype } of [AudioBufferSourceNode, OscillatorNode]) {
  const { start } = prototype;
  prototype.start = function (...when) { sounds++; start.apply(this, when); };
}"""


def save_settings(table, *names):
    table.page.goto("/settings/")
    for name in names:
        table.page.locator(f"[value='{name}']").check()
    table.page.locator("form .primary").click()
    table.page.wait_for_selector(".scripted")


def test_settings_change_the_table(visit):
    table = visit().open()
    save_settings(table, "four-colour", "hide-clock", "no-shortcuts")
    expect(table.card("2C").locator(".face")).to_have_css("color", "rgb(11, 122, 59)")
    expect(table.page.locator(".clock")).to_be_hidden()
    table.page.keyboard.press("d")
    table.card("2C").click()
    table.expect_moves(1)
    expect(table.button("Deal reserve")).to_be_enabled()


def test_sounds_are_loaded_and_played_only_when_on(visit):
    table, fetched = visit(), []
    table.page.on("request", lambda request: fetched.append(request.url))
    table.page.add_init_script(COUNT_SOUNDS)
    table.open().card("2C").click()
    table.expect_moves(1)
    assert [url for url in fetched if "/lazy/" in url] == []
    save_settings(table, "sound")
    table.page.wait_for_load_state("networkidle")
    table.card("TC").click()
    table.expect_moves(2)
    assert table.page.evaluate("sounds") == 1


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "forms"])
def test_the_sheet_starts_a_game_only_when_confirmed(visit, scripts):
    table = visit(PHONE, java_script_enabled=scripts).open()
    page, answers = table.page, table.hold_answers()
    answers.release_all()
    table.open_whole_sheet()
    page.locator("#sheet label:has([value=wasp])").click()
    page.get_by_label("Deal number").fill("1,234")
    assert answers.sent == []
    page.keyboard.press("Enter")
    expect(page.locator(".caption")).to_contain_text("Wasp Deal #1234")
    expect(page.locator("#board")).to_have_attribute("data-deals", "gentle")
    expect(page.locator("#sheet")).to_be_hidden()


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "forms"])
def test_a_mistyped_number_after_a_win_brings_the_sheet_back_over_that_win(visit, scripts):
    table = visit(SMALL_PHONE, java_script_enabled=scripts, reduced_motion="reduce")
    page = table.open(moves=LINE[:-1]).page
    table.card(LINE[-1][:2]).click()
    expect(page.get_by_role("link", name="Watch replay")).to_be_visible()
    page.locator("#won-close").click()
    table.open_whole_sheet()
    page.locator("#sheet label:has([value=wasp])").click()
    page.get_by_label("Deal number").fill("12x")
    page.keyboard.press("Enter")

    expect(page.locator("#mistake")).to_be_in_viewport(ratio=0.9)
    expect(page.get_by_label("Deal number")).to_have_value("12x")
    expect(page.locator("#board")).to_have_attribute("data-runs", "4")
    page.get_by_label("Deal number").fill("12")
    page.locator("#confirm").click()
    expect(page.locator(".caption")).to_contain_text("Wasp Deal #12")
    expect(page.locator("#sheet")).to_be_hidden()


def test_the_sheet_shows_the_level_that_another_tab_has_chosen(visit):
    table = visit().open()
    other = Table(table.page.context.new_page()).open(9)
    other.use_menu("Choose a game…")
    other.page.locator("#sheet [value=hard]").click()
    expect(other.page.locator("#board")).to_have_attribute("data-level", "hard")

    table.use_menu("Choose a game…")
    expect(table.page.locator("#sheet [value=hard]")).to_have_attribute("aria-current", "true")


# At any hour, at least one of them is on another day than UTC.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
@pytest.mark.parametrize("path", ["/daily/", "/stats/"])
def test_a_first_visit_gets_the_players_own_day(visit, zone, path):
    page, today = visit(timezone_id=zone).page, datetime.now(ZoneInfo(zone)).date()
    page.goto(path, wait_until="commit")
    own_day = f'.scripted [data-day="{today}"], [aria-current=date][href$="{today}"]'
    expect(page.locator(own_day)).to_be_visible()


def test_the_history_shares_a_win(visit, site):
    table = visit(permissions=["clipboard-read", "clipboard-write"]).open(moves=LINE)
    page = table.page
    page.goto("/stats/history/")
    page.get_by_role("link", name="Share").click()
    expect(page.get_by_role("link", name="Link copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(f"Scorpion #4 · Fiendish · Clean · 0:00\n{site}/?seed=4&variant=")
    page.evaluate("delete Navigator.prototype.clipboard")
    page.get_by_role("link", name="Link copied").click()
    expect(page.get_by_role("dialog", name="Share").get_by_role("textbox")).to_have_value(copied)


def test_a_reload_does_not_open_a_deal_link_over_a_later_game(visit):
    page = visit().open().page
    page.context.new_page().goto("/?seed=9")
    page.reload()
    expect(page.locator("#board")).to_have_attribute("data-seed", "9")


def test_choosing_a_variant_starts_it_and_the_menu_names_the_game_on_the_table(visit):
    table = visit().open(moves=LINE[:1])
    menu = table.page.get_by_role("combobox", name="Variant")
    menu.select_option(label="Three Blind Mice")
    expect(table.page.locator("[data-column]")).to_have_count(10)
    table.button("Back to Scorpion #4").click()
    expect(menu).to_have_value("scorpion")


def test_restart_is_enabled_only_when_it_can_act(visit):
    table = visit().open()
    table.page.locator("#menu-button").click()
    expect(table.button("Restart this deal")).to_be_disabled()
    table.page.keyboard.press("d")
    table.expect_moves(1)
    table.button("Restart this deal").click()
    table.expect_moves(0)
    expect(table.page.locator("#restart")).to_be_disabled()


@pytest.mark.parametrize("size", [DESKTOP, PHONE, LANDSCAPE])
def test_the_fullscreen_button(visit, size):
    table = visit(size).open()
    if size != DESKTOP:
        table.page.locator("#menu-button").click()
    table.button("Fullscreen").click()
    expect(table.page.locator(":fullscreen")).to_have_count(1)


def test_sharing_copies_the_line_and_the_link_or_else_shows_them(visit, site):
    table = visit(permissions=["clipboard-read", "clipboard-write"]).open()
    page, message = table.page, f"Scorpion #4\n{site}/?seed=4&variant=scorpion"
    page.get_by_role("link", name="Deal #4").click()
    expect(table.note).to_have_text("Link copied")
    assert page.evaluate("navigator.clipboard.readText()") == message
    page.evaluate("delete Navigator.prototype.clipboard")  # as over plain HTTP
    page.get_by_role("link", name="Deal #4").click()
    expect(page.get_by_role("dialog", name="Share").get_by_role("textbox")).to_have_value(message)
    page.get_by_role("link", name="Close").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_phone_shares_a_win_through_its_own_sheet(visit, site):
    table = visit(PHONE, reduced_motion="reduce").open(moves=LINE[:-1])
    table.page.evaluate("void (navigator.share = async (what) => (window.shared = what))")
    table.card(LINE[-1][:2]).tap()
    table.page.locator("#won-share").tap()
    shared = table.page.evaluate("shared")
    assert " · Clean · " in shared["text"]
    assert shared["url"].startswith(f"{site}/?seed=4&variant=scorpion&beat=")


@pytest.mark.slow
def test_a_press_skips_the_cascade_and_reduced_motion_leaves_it_out(visit):
    table = visit().open(moves=LINE[:-1])
    page = table.page
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    table.card(LINE[-1][:2]).click()
    table.wait_until("document.querySelectorAll('.flight').length > 40")
    assert page.get_by_role("dialog").count() == 0
    page.mouse.click(683, 330)
    table.expect_win()
    assert page.locator(".flight").count() <= 13  # those of the last run

    calm = visit(reduced_motion="reduce").open(moves=LINE[:-1])
    calm.card(LINE[-1][:2]).click()
    calm.expect_win()
    assert calm.page.locator(".flight").count() == 0


@pytest.mark.slow
def test_a_replay_follows_its_slider_buttons_and_keys(visit):
    table = visit(reduced_motion="reduce").open(moves=LINE[:-1])
    page, stats = table.page, table.page.locator(".stats")
    table.card(LINE[-1][:2]).click()
    page.get_by_role("link", name="Watch replay").click()
    page.wait_for_selector(".scripted #slider")
    page.get_by_role("slider").fill("20")
    expect(stats).to_contain_text("move 20 of 49")
    for _ in range(3):
        page.get_by_role("link", name="Next").click()
    page.keyboard.press("ArrowLeft")
    expect(stats).to_contain_text("move 22 of 49")
    page.get_by_role("link", name="Watch").click()
    table.wait_until("document.querySelector('#board').dataset.step > 23")
    page.get_by_role("link", name="End").click()
    expect(stats).to_contain_text("move 49 of 49")
    expect(page.get_by_role("slider")).to_have_value("49")


@pytest.mark.parametrize(("refusal", "copies"), [("NotAllowedError", True), ("AbortError", False)])
def test_a_share_sheet_that_the_browser_refuses_gives_way_to_copying(visit, refusal, copies):
    page = visit(PHONE).open().page
    page.evaluate(
        """(name) => {
          navigator.share = () => Promise.reject(new DOMException("", name));
          navigator.clipboard.writeText = async (text) => (window.copied = text);
          window.copied = "";
        }""",
        refusal,
    )
    page.get_by_role("link", name="Deal #4").tap()
    assert page.evaluate("copied").startswith("Scorpion #4") == copies

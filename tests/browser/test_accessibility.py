import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.table import DESKTOP, PHONE
from tests.cases import winning_line
from tests.players import PASSWORD

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=str)
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing(visit, theme, size):
    table = visit(size, color_scheme=theme, reduced_motion="reduce")
    page, axe, found = table.page, Axe(), {}

    def audit(name):
        results = axe.run(page, options={"runOnly": TAGS, "resultTypes": ["violations"]})
        if results.violations_count:
            found[name] = results.generate_report()

    def audit_pages(*paths):
        for path in paths:
            page.goto(path)
            audit(path)

    def press_and_audit(control, shows):
        control.click()
        page.wait_for_selector(shows)
        audit(shows)

    audit_pages(
        "/stats/", "/rules/", "/settings/", "/?seed=x", "/nowhere/", "/account/sign-in/", "/"
    )
    page.keyboard.press("?")
    audit("keys")
    table.reach("typical-tall-column")
    press_and_audit(table.button("Hint"), ".note")
    press_and_audit(page.locator("#menu-button"), ".panel")
    press_and_audit(table.button("Move a card"), ".chooser")
    table.page.keyboard.press("Escape")
    press_and_audit(table.column(7).get_by_role("button"), ".spread")
    table.reach("no-more-moves")
    audit("no more moves")
    *line, last = winning_line("scorpion", 4)
    press_and_audit(table.open(moves=line).card(last[:2]), ".won")
    press_and_audit(page.get_by_role("link", name="Watch replay"), ".replay")
    audit_pages("/stats/", "/stats/history/", "/stats/reset/", "/account/sign-up/")
    page.get_by_label("Name").fill(f"{theme} {size}")
    for password, shows in (("short", ".error"), (PASSWORD, "#board")):
        for field in page.locator("[type=password]").all():
            field.fill(password)
        press_and_audit(table.button("Sign up"), shows)
    audit_pages("/account/", "/account/password/", "/account/email/", "/account/delete/")
    audit_pages("/account/reset/a/b/")
    assert not found, "\n".join(f"{name}: {report}" for name, report in found.items())


def test_focus_follows_the_card_and_the_move_is_spoken(visit):
    table = visit().open()
    assert table.focused == "board"
    table.card("2C").focus()
    table.page.keyboard.press("Enter")
    expect(table.page.locator("#announcer")).to_have_text("Moved 2 of clubs to column 2.")
    assert table.focused == "2C"
    table.button("Hint").press("Enter")
    expect(table.note).to_be_visible()
    assert table.focused == "hint"


def test_a_dialog_takes_focus_and_returns_it(visit):
    table = visit().open(1151, moves=["QH-2", "deal"])
    table.card("AH").press("Enter")
    expect(table.button("Undo a move")).to_be_focused()
    table.page.keyboard.press("Escape")
    expect(table.card("AH")).to_be_focused()


@pytest.mark.parametrize("scripts", [True, False], ids=["javascript", "forms"])
def test_no_more_moves_can_be_closed_or_undone(visit, scripts):
    table = visit(java_script_enabled=scripts).reach("no-more-moves")
    table.button("Close").click()
    expect(table.page.get_by_role("dialog")).to_have_count(0)
    table.page.reload()
    table.button("Undo a move").click()
    table.expect_moves(2)


@pytest.mark.parametrize(("motion", "animates"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_honoured(visit, motion, animates):
    table = visit(reduced_motion=motion).open()
    table.page.evaluate(
        "addEventListener('pointerup', () => { window.moving = document.getAnimations().length })"
    )
    table.card("2C").click()
    assert bool(table.page.evaluate("moving")) == animates

import pytest
from playwright.sync_api import expect

from tests.browser.table import DESKTOP, LANDSCAPE, PHONE, SMALL_PHONE

SIZES = [
    SMALL_PHONE,
    PHONE,
    LANDSCAPE,
    (568, 320),
    (768, 1024),
    (960, 700),
    (1280, 720),
    DESKTOP,
    (1920, 1080),
]


def scrolls(page, axis):
    return page.evaluate(
        f"document.documentElement.scroll{axis} > document.documentElement.client{axis}"
    )


def is_uncovered(locator):
    return locator.evaluate(
        """element => {
          const box = element.getBoundingClientRect();
          return [box.top + 2, box.bottom - 2].every(
            (y) => element.contains(document.elementFromPoint(box.x + box.width / 2, y)));
        }"""
    )


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=str)
def test_the_typical_tall_column_shows_whole_with_the_controls(visit, size):
    table = visit(size).reach("typical-tall-column")
    assert not scrolls(table.page, "Height")
    assert is_uncovered(table.card("TS"))
    assert is_uncovered(table.button("Undo"))


@pytest.mark.parametrize("size", [SMALL_PHONE, LANDSCAPE], ids=str)
@pytest.mark.parametrize(
    ("name", "last"), [("tall-unordered-column", "5S"), ("tallest-column", "AS")]
)
def test_taller_columns_scroll_and_stay_readable_with_undo_at_hand(visit, size, name, last):
    table = visit(size).reach(name)
    strips = table.page.locator("[data-card]:not(.inside)")
    assert min(strips.evaluate_all("all => all.map(card => card.offsetHeight)")) >= 18
    table.page.evaluate("scrollTo(0, 9999)")
    assert is_uncovered(table.card(last))
    assert is_uncovered(table.button("Undo"))


def test_nothing_folds_while_there_is_room(visit):
    table = visit((1920, 1080)).reach("deal-4-group")
    strips = table.page.locator("[data-card]")
    assert min(strips.evaluate_all("all => all.map(card => card.offsetHeight)")) >= 24


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_controls_are_44px_and_no_page_scrolls_sideways(visit, size):
    table = visit(size).open(4294967295, "easy", ["deal"])
    page = table.page
    for control in page.locator(".controls > *, #menu-button, .on-bar button:visible").all():
        assert is_uncovered(control)
    assert page.locator(".stats").evaluate("row => row.scrollWidth <= row.clientWidth")
    page.locator("#menu-button").click()
    expect(page.locator(".panel")).to_be_visible()
    for control in page.locator(":is(.controls, #menu) :is(button, a, select):visible").all():
        assert min(control.evaluate("c => [c.offsetWidth, c.offsetHeight]")) >= 44
    assert not page.locator(".panel").evaluate("panel => panel.scrollWidth > panel.clientWidth")
    for path in ("/", "/rules/", "/stats/", "/stats/history/", "/settings/", "/?seed=" + "x" * 99):
        page.goto(path)
        assert not scrolls(page, "Width"), path

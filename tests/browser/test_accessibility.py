import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from solitaire.display.preferences import CHOICES
from tests.browser.table import DESKTOP, PHONE
from tests.browser.tour import puzzles, unsaved
from tests.cases import winning_line
from tests.players import PASSWORD

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]

# Axe cannot judge text on a gradient. This takes the felt at its lightest.
LEAST_CONTRAST_ON_FELT = """() => {
  const luminance = (colour) => {
    const [red, green, blue] = colour.match(/[\\d.]+/g).map((level) => level / 255)
      .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const gradient = getComputedStyle(document.body, "::before").backgroundImage;
  const felt = luminance(gradient.match(/rgb\\(.*?\\)/)[0]);
  return Math.min(...[...document.querySelectorAll(".status :is(a, b, li), .level")]
    .map((text) => (luminance(getComputedStyle(text).color) + 0.05) / (felt + 0.05)));
}"""


class Auditor:
    def __init__(self, page):
        self.page, self.axe, self.found = page, Axe(), {}

    def audit(self, name):
        results = self.axe.run(self.page, options={"runOnly": TAGS, "resultTypes": ["violations"]})
        if results.violations_count:
            self.found[name] = results.generate_report()

    def visit(self, *paths):
        for path in paths:
            self.page.goto(path)
            self.audit(path)

    def press(self, control, shows):
        control.click()
        self.page.wait_for_selector(shows)
        self.audit(shows)

    @property
    def report(self):
        return "\n".join(f"{name}: {report}" for name, report in self.found.items())


# Each theme and each layout is audited in both card styles.
LOOKS = pytest.mark.parametrize(
    ("theme", "size", "style"),
    [
        ("light", PHONE, "system"),
        ("dark", DESKTOP, "system"),
        ("dark", PHONE, "large-print"),
        ("light", DESKTOP, "large-print"),
    ],
    ids=str,
)


@LOOKS
@pytest.mark.slow
def test_axe_finds_nothing_at_the_table(visit, site, theme, size, style):
    table = visit(size, color_scheme=theme, reduced_motion="reduce")
    table.prefer(site, style)
    page, auditor = table.page, Auditor(table.page)
    auditor.visit("/?seed=3&variant=mice")
    table.reach("typical-tall-column")
    auditor.press(page.locator("#menu-button"), ".panel")
    auditor.press(page.locator("#open-sheet"), "#sheet")
    page.keyboard.press("Escape")
    auditor.press(table.column(7).get_by_role("button"), ".spread")
    table.reach("no-more-moves")
    auditor.audit("no more moves")
    auditor.press(table.button("Where did it go wrong?"), "[data-verdict]")
    *line, last = winning_line("scorpion", 4)
    auditor.press(table.open(moves=line).card(last[:2]), ".won[open]")
    auditor.press(page.get_by_role("link", name="Watch replay"), ".replay")
    auditor.visit("/stats/", "/settings/")
    assert not auditor.report


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("felt", CHOICES["felt"].values)
def test_every_felt_can_be_read(visit, site, felt, theme):
    table = visit(reduced_motion="reduce").prefer(site, f"felt:{felt}.theme:{theme}")
    auditor = Auditor(table.page)
    auditor.visit("/settings/", "/rules/", "/?seed=4")
    assert not auditor.report
    assert table.page.evaluate(LEAST_CONTRAST_ON_FELT) >= 4.5


@pytest.mark.slow
def test_axe_finds_nothing_elsewhere(visit):
    table = visit(PHONE, reduced_motion="reduce").open()
    page, auditor = table.page, Auditor(table.page)
    auditor.press(table.button("Hint"), ".note")
    page.locator("#menu-button").click()
    auditor.press(table.button("Move a card"), ".chooser")
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    auditor.audit("keys")
    auditor.visit("/rules/", "/?seed=x", "/stats/history/", "/stats/reset/", "/account/sign-in/")
    auditor.visit("/rules/mice/")
    for stop in puzzles(table):
        auditor.audit(stop)
    page.goto("/account/sign-up/")
    page.get_by_label("Name").fill("Audited")
    for password, shows in (("short", ".error"), (PASSWORD, "#board")):
        for field in page.locator("[type=password]").all():
            field.fill(password)
        auditor.press(table.button("Sign up"), shows)
    auditor.visit("/account/", "/account/delete/", "/account/reset/a/b/")
    for stop in unsaved(table):
        auditor.audit(stop)
    assert not auditor.report


def test_the_light_theme_refuses_automatic_darkening(visit, site):
    table = visit(color_scheme="dark")
    table.prefer(site, "light")
    scheme = table.open().page.evaluate("getComputedStyle(document.documentElement).colorScheme")
    assert set(scheme.split()) == {"only", "light"}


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
    expect(table.button("Where did it go wrong?")).to_be_focused()
    table.page.keyboard.press("Escape")
    expect(table.card("AH")).to_be_focused()


def test_a_dialog_stays_closed_if_a_board_arrives_before_its_close_event(visit):
    table = visit()
    table.page.add_init_script(
        "addEventListener('close', (event) => event.stopImmediatePropagation(), true)"
    )
    answers = table.open(1151, moves=["QH-2", "deal"]).hold_answers()
    table.card("AH").press("Enter")
    expect(table.button("Where did it go wrong?")).to_be_focused()
    table.page.keyboard.press("Escape")
    answers.release_all()
    table.expect_moves(3)
    expect(table.page.get_by_role("dialog")).to_have_count(0)
    expect(table.card("AH")).to_be_focused()


@pytest.mark.parametrize(("motion", "animates"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion_is_honoured(visit, motion, animates):
    table = visit(reduced_motion=motion).open()
    table.page.evaluate(
        "addEventListener('pointerup', () => { window.moving = document.getAnimations().length })"
    )
    table.card("2C").click()
    assert bool(table.page.evaluate("moving")) == animates

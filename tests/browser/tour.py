"""A walk through every screen that needs no word of the player's language. It names each stop."""

import re
from uuid import uuid4

from playwright.sync_api import expect

from solitaire.rules.deals import deal
from solitaire.rules.notation import format_move
from solitaire.rules.variants import SCORPION
from solitaire.solver import Budget, solve
from tests.browser.stand_ins import HOME_SCREEN_APP, REFUSE_STORAGE
from tests.cases import KNOTTED, ODDS, POSITIONS, TURNING, winning_line
from tests.players import PASSWORD
from tests.support.puzzles import first_puzzle, solution

VETERAN = """() => {
  const [moves, played, won, rate] = ["live=moves", "stat=played", "stat=won", "figure"]
    .map((name) => document.querySelector(`[data-${name}]`));
  moves.textContent = moves.textContent.replace(/\\d+/, 100);
  [played.textContent, won.textContent, rate.dataset.figure] = [100, 50, 50];
  document.querySelector(".clock time").before("1"); // ten minutes
}"""


def press(table, control, shows):
    table.page.locator(control).click()
    table.page.locator(shows).first.wait_for()


def in_menu(table, control, shows):
    table.page.locator("#menu-button").click()
    press(table, control, shows)


def first_game(table):
    page = table.open(4).page
    page.evaluate("localStorage['scorpion:/:folded'] = true")  # or that note comes when it will
    yield "first-tip"
    press(table, "[data-card='5S']", ".note")
    yield "refusal"
    press(table, "#hint", "[data-hint]")
    yield "hint"
    first, second, third = winning_line("scorpion", 4)[:3]
    for move in (first, second):
        table.play([move])
        table.wait_until_saved()
        yield f"tip-after-{move}"
    table.play([third])
    page.locator("#offer").wait_for()
    yield "marks-end"
    press(table, "#menu-button", ".panel")
    yield "menu"
    press(table, "#choose", ".chooser")
    yield "chooser"
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    yield "keys"
    page.keyboard.press("Escape")
    in_menu(table, "#check-menu", "#offer")
    yield "solver-warning"
    page.goto("/?seed=987654&variant=mice")
    yield "set-aside"
    page.locator("#dismiss").click()
    yield "todays-deal"
    page.evaluate(VETERAN)
    yield "long-figures"
    table.open_whole_sheet()
    yield "sheet"
    page.locator("#seed").fill("12x")
    press(table, "#confirm", "#mistake")
    yield "sheet-mistake"


def loss(table):
    case = POSITIONS["no-more-moves"]
    first, *others = case["moves"].split()
    page = table.open(case["seed"]).page
    table.play([first])
    page.locator(".note.lasting:not(.arrival)").wait_for()
    yield "reserve-lesson"
    table.play(others)
    table.wait_until_saved()
    yield "no-more-moves"
    press(table, "#rewind", "[data-verdict]")
    yield "never-winnable"
    table.open(763041, moves=KNOTTED[: TURNING + 1])
    in_menu(table, "#check-menu", "[data-verdict=unwinnable]")
    yield "cannot-be-won"
    press(table, "#offer", "[data-blamed]")
    yield "went-wrong"
    table.play([page.locator("#board").get_attribute("data-blamed")])
    page.locator("#show-me").wait_for()
    yield "try-again"
    press(table, "#show-me", "[data-hint]")
    yield "winning-move"
    while not page.locator("#to-puzzle").count():
        shown = page.locator("#board").get_attribute("data-saved")
        page.locator("#offer").press("Enter")
        expect(page.locator("#board")).not_to_have_attribute("data-saved", shown)
    yield "review-solved"
    for name, seed in (("risk", "700470"), ("luck", "700104")):
        table.open(seed, moves=next(row["moves"] for row in ODDS if row["seed"] == seed).split())
        in_menu(table, "#check-menu", "[data-verdict=unwinnable]")
        press(table, "#offer", "[data-blamed]")
        yield name
    press(table, "#hint", "[data-hint]")
    yield "hint-in-review"


def puzzles(table):
    for theme in ("reserve", "knot"):
        puzzle = first_puzzle(theme)
        table.page.goto(f"/puzzles/{puzzle.number}/")
        yield f"puzzle-{theme}"
        for state, moves in (("failed", [format_move(puzzle.trap)]), ("solved", solution(puzzle))):
            table.play(moves)
            table.page.locator(f"[data-puzzle={state}]").wait_for()
            yield f"puzzle-{theme}-{state}"


def wins(table):
    line = winning_line("scorpion", 28)
    page = table.open(28, moves=line[:-8]).page
    yield "auto-finish"
    page.context.set_offline(True)
    table.play(line[-8:-7])
    page.locator(".note.own").wait_for()
    yield "no-signal"
    table.play(line[-7:])
    page.locator(".won[open]").wait_for()
    yield "won-with-no-signal"
    page.context.set_offline(False)
    page.locator(".won[data-address][open]").wait_for()
    yield "won"
    link = page.locator("#won-share").get_attribute("data-share")
    press(table, ".won [href^='/replay/']", ".replay")
    yield "replay"
    press(table, "#menu-button", ".panel")
    yield "replay-menu"
    page.goto("/daily/?variant=mice&date=2026-09-23")
    yield "daily"
    page.goto("/daily/?variant=scorpion&date=2026-09-23")
    found = solve(deal(SCORPION, table.seed), Budget(seconds=20))
    table.play(map(format_move, found.line))
    page.locator(".won .week").wait_for()
    yield "daily-won"
    return link


def elsewhere(table):
    page = table.page
    for name, path in {
        "records": "/stats/?month=2026-09",
        "history": "/stats/history/",
        "reset": "/stats/reset/",
        "rules": "/rules/",
        "variant-rules": "/rules/mice/",
        "no-puzzle": "/puzzles/0/",
        "settings": "/settings/",
        "bad-link": "/?variant=7",
        "no-page": "/nowhere/",
        "sign-in": "/account/sign-in/",
        "sign-up": "/account/sign-up/",
    }.items():
        page.goto(path)
        yield name
    page.locator("[name=username]").fill(str(uuid4().int)[:12])
    for password, shows in (("1234", ".error"), (PASSWORD, "#board")):
        for field in page.locator("[type=password]").all():
            field.fill(password)
        press(table, "form .primary", shows)
        yield "signed-in" if password == PASSWORD else "weak-password"
    for name in ("", "password/", "delete/"):
        page.goto(f"/account/{name}")
        yield f"account-{name}".strip("-/")


def unsaved(table):
    """What is said to a signed-in player when something cannot be saved."""
    page, saving = table.page, re.compile("/(play|settings)/$")
    page.route(saving, lambda it: it.abort() if it.request.method == "POST" else it.continue_())
    page.goto("/settings/")
    for _ in ("on", "off"):
        press(table, "#sound", "#settings-unsaved")
    yield "settings-unsaved"
    table.open(9).page.evaluate(REFUSE_STORAGE)
    table.play(["deal"])
    page.locator(".note.own.lasting").wait_for()
    yield "keep-open"
    table.open(9).play(["deal", "undo"])
    page.goto("/account/")
    press(table, "#sign-out .primary", "#losing[open]")
    yield "losing-moves"
    page.unroute(saving)
    table.open(9).wait_until_saved()
    page.add_init_script(f"{HOME_SCREEN_APP} isTapTooOld = true")
    page.goto("/stats/")
    press(table, "[href$='records.csv']", "#download button")
    yield "download"


def challenge(table, link):
    page = table.page
    page.context.clear_cookies(name=re.compile("sessionid"))
    page.goto(link)
    yield "challenge"
    table.play(winning_line("scorpion", 28)[:1])
    table.wait_until_saved()
    yield "racing"
    table.play(winning_line("scorpion", 28)[1:])
    page.locator(".won[data-address][open]").wait_for()
    yield "challenge-won"


def side_trip(table):
    page = table.page
    page.goto("/?variant=wasp")
    table.play(["deal"])
    table.wait_until_saved()
    page.goto("/?seed=987654&variant=mice")
    press(table, "#dismiss", "#way-back")
    yield "way-back"


def tour(table):
    yield from first_game(table)
    yield from loss(table)
    yield from puzzles(table)
    link = yield from wins(table)
    yield from elsewhere(table)
    yield from unsaved(table)
    yield from challenge(table, link)
    yield from side_trip(table)

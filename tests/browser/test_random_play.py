"""Random play through a faulty proxy: the stored game, the screen and the intention must agree."""

import json
import os
import random
from collections import Counter
from contextlib import suppress

import pytest
from bs4 import BeautifulSoup

from solitaire.game import actions
from solitaire.game.game import Game
from solitaire.rules.notation import CARD_CODES, parse_card
from solitaire.rules.variants import VARIANTS
from tests.browser.faulty_proxy import FAULTS, faulty_proxy
from tests.browser.table import Table, wait_for

ROUNDS = int(os.environ.get("SCORPION_TEST_ROUNDS", "4"))
GESTURES_IN_A_ROUND = 18
DISTURBANCES = ("line", "reload", "close", "other tab")
KEYS = {"u": actions.undo, "r": actions.redo, "d": actions.deal_reserve}

# An answer may move a card between aiming and pressing, so the page says which one was hit.
NOTE_PRESSES = """addEventListener("pointerdown", ({ target }) => {
  window.pressed = target.closest("[data-card]")?.dataset.card ?? "";
}, true)"""
FACE_UP = """() => Object.fromEntries([...document.querySelectorAll("[data-card]")].map((card) => {
  const { x, y, width } = card.getBoundingClientRect();
  return [card.dataset.card, [x + width / 2, y + 6]];
}))"""


def read(html):
    page = BeautifulSoup(html, "html.parser")
    piles = [page.select_one(".reserve"), *page.select("[data-column]")]
    cards = [[card.get("data-card") for card in pile.select(".card")] for pile in piles]
    return cards, [not page.select_one(name).has_attr("disabled") for name in ("#undo", "#redo")]


def as_read(game):
    position = game.position
    piles = zip((position.open_reserve, *position.columns), (0, *position.face_down), strict=True)
    cards = [
        [None] * hidden + [CARD_CODES[card] for card in pile[hidden:]] for pile, hidden in piles
    ]
    return cards, [game.can_undo, game.can_redo]


def tap_or_drag(table, game, rng, serial):
    """Three times in four, a card that can move."""
    shown = table.page.evaluate(FACE_UP)
    movable = {CARD_CODES[card]: places for card, places in game.position.destinations().items()}
    choices = sorted(shown.keys() & movable.keys()) if rng.random() < 0.75 else []
    code = rng.choice(choices or sorted(shown))
    x, y = shown[code]
    mouse, to = table.page.mouse, ""
    mouse.move(x + serial % 3 * 2, y)  # never twice on one spot, which would be a double click
    mouse.down()
    if rng.random() < 0.4:
        # Not its own column, where it might end on the card and so be a tap.
        own, _ = game.position.locate(parse_card(code)) or (None, 0)
        others = [column for column in range(game.variant.columns) if column != own]
        to = str(rng.choice([*movable.get(code, ()), rng.choice(others)]) + 1)
        mouse.move(x + 20, y)
        mouse.move(*table.centre(table.column(to)))
    mouse.up()
    return actions.move(game, 0, card=table.page.evaluate("pressed"), to=to)[0]


class Sitting:
    """One player's two tabs. They turn to a tab once it shows the game, as a person would."""

    def __init__(self, first, proxy):
        self.context, self.proxy, self.tabs = first.page.context, proxy, [first]
        self.done = Counter()

    @property
    def table(self):
        return self.tabs[0]

    def open_tab(self):
        self.tabs.insert(0, Table(self.context.new_page()))
        self.table.page.goto("/")

    def disturb(self, how, game):
        self.done[how] += 1
        if how == "line":
            self.proxy.line = "cut" if self.proxy.line == "up" else "up"
        elif how == "reload":
            self.table.page.reload()
        elif how == "close":
            self.tabs.pop(0).page.close()
            self.open_tab()
        elif len(self.tabs) == 1:
            self.open_tab()
        else:
            self.tabs.reverse()
        self.expect(self.table, game)

    def expect(self, table, game):
        with suppress(AssertionError):  # the one below shows the difference
            wait_for(table.page, lambda: read(table.page.content()) == as_read(game), "the board")
        assert read(table.page.content()) == as_read(game)


@pytest.mark.parametrize(("variant", "seed"), [("wasp", 2), ("mice", 3)])
@pytest.mark.slow
def test_nothing_is_lost_or_doubled(visit, site, variant, seed):
    rng, game = random.Random(seed), Game.dealt(VARIANTS[variant], seed, 0)
    with faulty_proxy(site, seed) as proxy:
        options = {"base_url": proxy.url, "reduced_motion": "reduce", "service_workers": "allow"}
        sitting = Sitting(visit((1366, 1000), **options), proxy)
        sitting.context.add_init_script(NOTE_PRESSES)
        sitting.table.open(seed, variant).wait_until("!!navigator.serviceWorker.controller")
        for _ in range(ROUNDS):
            for serial in range(GESTURES_IN_A_ROUND):
                roll, table = rng.random(), sitting.table
                if len(game.position.runs) > 1:  # a win would end the test early
                    table.page.keyboard.press("u")
                    game = actions.undo(game, 0)[0]
                elif roll < 0.25:
                    sitting.disturb(rng.choice(DISTURBANCES), game)
                elif roll < 0.28 and game.can_undo:
                    table.page.locator("#restart").dispatch_event("click")
                    game = actions.restart(game, 0)[0]
                elif roll < 0.5 or game.position.is_stuck:
                    key = "u" if game.position.is_stuck else rng.choice("uuuurrrd")
                    table.page.keyboard.press(key)
                    game = KEYS[key](game, 0)[0]
                else:
                    game = tap_or_drag(table, game, rng, serial)
            proxy.line = "up"
            for table in sitting.tabs:
                table.wait_until_saved()
                sitting.expect(table, game)
            stored = sitting.table.page.request.get("/").text()
            saved = json.loads(BeautifulSoup(stored, "html.parser").find(id="board")["data-saved"])
            assert read(stored) == as_read(game)
            assert (saved["revision"], len(saved["moves"])) == (
                game.board_revision,
                len(game.moves),
            )
        sitting.context.close()
    assert game.board_revision > ROUNDS * 4
    assert len(proxy.faults) > len(FAULTS) / 2
    assert set(sitting.done) == set(DISTURBANCES)

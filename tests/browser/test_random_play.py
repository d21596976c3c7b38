"""Random play through a faulty proxy: the stored game, the screen and the intention must agree."""

import os
import random

import pytest
from bs4 import BeautifulSoup

from solitaire.game import actions
from solitaire.game.game import Game
from solitaire.rules.notation import CARD_CODES
from solitaire.rules.variants import VARIANTS
from tests.browser.faulty_proxy import FAULTS, faulty_proxy

ROUNDS = int(os.environ.get("SCORPION_TEST_ROUNDS", "4"))
GESTURES_IN_A_ROUND = 12
KEYS = {"u": actions.undo, "r": actions.redo, "d": actions.deal}

# An answer may move a card between aiming and pressing, so the page says which one was hit.
NOTE_PRESSES = """addEventListener("pointerdown", ({ target }) => {
  window.pressed = target.closest("[data-card]")?.dataset.card ?? "";
}, true)"""
NOTE_CATCHING_UP = """{
  const [seen, earlier] = [sessionStorage.state ?? "", Object.keys(localStorage)];
  const revision = (state) => +state.split(".")[1] || 0;
  let isCurrent;
  addEventListener("drawn", () => {
    isCurrent ??= revision(document.forms.play.state.value) >= revision(seen);
    const isCaughtUp = isCurrent && !earlier.some((key) => key in localStorage);
    document.documentElement.toggleAttribute("data-caught-up", isCaughtUp);
  });
}"""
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
        to = str(rng.choice([*movable.get(code, ()), rng.randrange(game.variant.columns)]) + 1)
        mouse.move(x + 20, y)
        mouse.move(*table.centre(table.column(to)))
    mouse.up()
    return actions.move(game, 0, card=table.page.evaluate("pressed"), to=to)[0]


def reload(table):
    """Waits until the page has caught up with the old one, as a player who looks at it would."""
    table.page.reload(wait_until="commit")
    table.page.wait_for_selector("[data-caught-up]", state="attached")


@pytest.mark.parametrize(("variant", "seed"), [("wasp", 2), ("mice", 3)])
def test_nothing_is_lost_or_doubled(visit, site, variant, seed):
    rng, game = random.Random(seed), Game.dealt(VARIANTS[variant], seed, 0)
    with faulty_proxy(site, seed) as proxy:
        table = visit((1366, 1000), base_url=proxy.url, reduced_motion="reduce")
        page = table.page
        page.add_init_script(NOTE_PRESSES)
        page.add_init_script(NOTE_CATCHING_UP)
        table.open(seed, variant)
        for _ in range(ROUNDS):
            for serial in range(GESTURES_IN_A_ROUND):
                roll = rng.random()
                if len(game.position.runs) > 1:  # a win would end the test early
                    page.keyboard.press("u")
                    game = actions.undo(game, 0)[0]
                elif roll < 0.08:
                    reload(table)
                elif roll < 0.35 or game.position.is_stuck:
                    key = "u" if game.position.is_stuck else rng.choice("uuuurrrd")
                    page.keyboard.press(key)
                    game = KEYS[key](game, 0)[0]
                else:
                    game = tap_or_drag(table, game, rng, serial)
            table.wait_until_saved()
            assert read(page.content()) == as_read(game)
            assert read(page.request.get("/").text()) == as_read(game)
        page.close()
    assert game.board_revision > ROUNDS * 4
    assert len(proxy.faults) > len(FAULTS) / 2

"""The page's model against the real rules, in Node. This half plays the games."""

import json
import os
import random
import shutil
import subprocess
from functools import partial
from pathlib import Path

import pytest

from solitaire.display import foresight, refusals
from solitaire.game import actions
from solitaire.game.events import Refused
from solitaire.game.game import Game
from solitaire.rules.cards import parent_of
from solitaire.rules.notation import CARD_CODES, format_move, parse_line
from solitaire.rules.position import DEAL
from tests.cases import POSITIONS, SHAPES, VERDICTS

ACTIONS_IN_A_GAME = 16
GAMES_OF_A_VARIANT = 40
CONTROLS = {"/undo/": actions.undo, "/redo/": actions.redo, "/deal/": actions.deal}


def piles_of(position):
    """With every face, and "-" before those that are down."""
    dealt = 0 if position.variant.has_open_reserve else len(position.reserve)
    piles = zip((position.reserve, *position.columns), (dealt, *position.face_down), strict=True)
    return [
        ["-" * (row < hidden) + CARD_CODES[card] for row, card in enumerate(cards)]
        for cards, hidden in piles
    ]


def snapshot(game):
    position = game.position
    return {
        "outlook": json.loads(foresight.outlook(game)),
        "piles": piles_of(position),
        "runs": ["SHCD"[suit] for suit in position.runs],
        "places": {
            CARD_CODES[card]: [column + 1 for column in columns]
            for card, columns in position.destinations().items()
        },
        "canUndo": game.can_undo,
        "canRedo": game.can_redo,
    }


def random_action(game, line, rng):
    """Mostly good moves, among stray taps, wrong drops, Undo and Redo."""
    position, roll = game.position, rng.random()
    legal = position.legal_moves()
    has_turned = len(game.recent) > 1 and game.recent[-2].face_down != position.face_down
    if has_turned and not game.is_won and rng.random() < 0.5:
        up = {card for column in range(len(position.columns)) for card in position.face_up(column)}
        hopeful = [card for card in sorted(up) if parent_of(card) not in up]
        return "/move/", {"card": CARD_CODES[rng.choice(hopeful)]}
    if roll < 0.35 or game.is_won:
        return rng.choice(["/undo/"] * 6 + ["/redo/"] * 4 + ["/deal/"]), {}
    if roll < 0.75 and legal:
        is_on_line = game.played == line[: game.cursor] and game.cursor < len(line)
        move = line[game.cursor] if is_on_line else rng.choice(legal)
        if move == DEAL:
            return "/deal/", {}
        card, to = format_move(move).split("-")
        return "/move/", {"card": card, **rng.choice([{}, {"to": to}])}
    card = rng.choice([card for pile in piles_of(position) for card in pile if card[0] != "-"])
    to = str(rng.randint(1, position.variant.columns))
    return "/move/", {"card": card, **rng.choice([{}, {}, {"to": to}])}


def random_game(variant, seed, line, start, rng):
    game = Game.dealt(variant, seed, 0)
    for move in line[: start + 3]:
        game = game if game.position.play(move).is_won else game.play(move, 0)
    game = game.back_to(min(start, game.cursor))
    boards, turns = [snapshot(game)], []
    for _ in range(ACTIONS_IN_A_GAME):
        path, values = random_action(game, line, rng)
        action = CONTROLS.get(path) or partial(actions.move, **{"to": "", **values})
        game, event = action(game, 0)
        refusal = isinstance(event, Refused) and refusals.explained(game.position, event).text
        turns.append({"action": {"path": path, "values": values}, "refusal": refusal})
        boards.append(snapshot(game))
    return {"name": f"{variant.key} {seed} from move {start}", "boards": boards, "turns": turns}


def games():
    rng = random.Random(11)
    for case in POSITIONS.values():
        line = parse_line(case["moves"])
        for back in (0, 1, 3):
            start = max(len(line) - back, 0)
            yield random_game(SHAPES[case["variant"]], case["seed"], line, start, rng)
    for key, variant in SHAPES.items():
        won = [seed for seed in range(1, 200) if VERDICTS.get((key, seed), {}).get("moves")]
        for seed in won[:GAMES_OF_A_VARIANT] or range(GAMES_OF_A_VARIANT):
            line = parse_line(VERDICTS[key, seed]["moves"] if won else "")
            yield random_game(variant, seed, line, rng.randint(0, len(line)), rng)


def test_the_model_foresees_what_the_rules_decide(tmp_path):
    if not shutil.which("node"):
        pytest.skip("Node is not on PATH. Only the scripts' tests and checks need it.")
    cases = tmp_path / "cases.json"
    cases.write_text(json.dumps({"phrases": foresight.phrases(), "games": list(games())}))
    result = subprocess.run(
        ["node", "--test", "--test-reporter=spec", Path(__file__).with_name("model.test.js")],
        env={**os.environ, "SCORPION_TEST_CASES": str(cases)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr


def test_foresight_is_the_same_however_the_hidden_cards_lie():
    outlooks = {foresight.outlook(Game.dealt(SHAPES["scorpion"], seed, 0)) for seed in range(9)}
    assert len(outlooks) == 1


def test_foresight_names_no_card():
    game = Game.dealt(SHAPES["scorpion"], 4, 0)
    for move in parse_line(VERDICTS["scorpion", 4]["moves"])[:20]:
        game = game.play(move, 0)
    sent = foresight.outlook(game.back_to(8)) + json.dumps(foresight.phrases())
    assert [code for code in CARD_CODES if code in sent] == []

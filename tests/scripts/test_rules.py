"""The script's rules against Python's, in Node. This half plays the games."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from django.conf import settings
from django.utils import translation

from solitaire.display import card_names, narration, script_data
from solitaire.game import actions
from solitaire.game.events import Refused
from solitaire.game.game import Game
from solitaire.rules.deals import MAX_SEED
from solitaire.rules.notation import CARD_CODES, format_move, parse_line
from solitaire.rules.position import DEAL
from solitaire.rules.variants import VARIANTS
from solitaire.templatetags.scorpion import moves
from tests.cases import POSITIONS, REFERENCE_VARIANTS, SHAPES, VERDICTS
from tests.effort import then_slow

MOST_TURNS = 250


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
        "piles": piles_of(position),
        "runs": ["SHCD"[suit] for suit in position.runs],
        "places": {
            CARD_CODES[card]: [column + 1 for column in columns]
            for card, columns in position.destinations().items()
        },
        "figures": [game.cursor, len(game.moves), game.board_revision],
        "can": [game.can_undo, game.can_redo, position.can_deal],
        "ending": [game.is_won, position.is_stuck],
        "isRunning": game.clock.is_running,
    }


def random_wish(game, line, rng):
    """Mostly the line's next move, among other moves, stray taps, wrong drops and controls."""
    position, roll = game.position, rng.random()
    is_on_line = game.played == line[: game.cursor] and game.cursor < len(line)
    if roll < 0.01 and game.can_undo:
        return "restart", {}
    if roll < 0.15:
        return rng.choice(["undo", "redo", "deal"]), {}
    if roll < 0.35 or position.is_stuck:
        card = rng.choice([card for pile in piles_of(position) for card in pile if card[0] != "-"])
        to = str(rng.randint(1, position.variant.columns))
        return "move", {"card": card, "to": rng.choice(["", to])}
    if line and not is_on_line and game.cursor <= len(line) and roll < 0.9:
        return "undo", {}
    move = line[game.cursor] if is_on_line and roll < 0.95 else rng.choice(position.legal_moves())
    if move == DEAL:
        return "deal", {}
    return "move", dict(zip(("card", "to"), format_move(move).split("-"), strict=True))


def random_game(variant, seed, line, rng):
    game = Game.dealt(variant, seed, 0)
    record = {"variant": variant.key, "seed": seed, "first": snapshot(game), "turns": []}
    while len(record["turns"]) < (MOST_TURNS if line else 100) and not game.is_won:
        route, values = random_wish(game, line, rng)
        game, event = getattr(actions, "deal_reserve" if route == "deal" else route)(
            game, 0, **values
        )
        notice = narration.notice_of(game, event)
        turn = {"route": route, "values": values, "isRefused": isinstance(event, Refused)}
        turn["isAllVisible"] = game.position.is_all_visible
        record["turns"].append(turn | {"spoken": notice.spoken, "then": snapshot(game)})
    return record


def games(of_a_kind):
    rng = random.Random(11)
    for case in POSITIONS.values():
        yield random_game(SHAPES[case["variant"]], case["seed"], parse_line(case["moves"]), rng)
    for key, variant in SHAPES.items():
        won = [seed for seed in range(1, 200) if VERDICTS.get((key, seed), {}).get("moves")]
        for seed in won[:of_a_kind]:
            yield random_game(variant, seed, parse_line(VERDICTS[key, seed]["moves"]), rng)
        for seed in (0, 2**31, MAX_SEED, *(rng.randrange(MAX_SEED) for _ in range(of_a_kind))):
            yield random_game(variant, seed, (), rng)


def run_in_node(name, tmp_path, games=()):
    if not shutil.which("node"):
        pytest.skip("Node is not on PATH. Only the scripts' tests and checks need it.")
    variants = {key: script_data.variant_data(variant) for key, variant in SHAPES.items()}
    counted = {count: moves(count) for count in (*range(1, 130), 12_345)}
    cases = tmp_path / "cases.json"
    cases.write_text(
        json.dumps(
            {
                "phrases": script_data.phrases() | {"variants": variants},
                "games": games,
                "counted": counted,
            },
            default=str,
        )
    )
    result = subprocess.run(
        ["node", "--test", "--test-reporter=spec", Path(__file__).with_name(name)],
        env={**os.environ, "SCORPION_TEST_CASES": str(cases)},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize("of_a_kind", then_slow(3, 12))
def test_the_script_plays_and_speaks_as_python_does(tmp_path, of_a_kind):
    played = list(games(of_a_kind))
    endings = {
        (game["variant"], ending)
        for game in played
        for turn in game["turns"]
        for ending, is_met in zip(("won", "stuck"), turn["then"]["ending"], strict=True)
        if is_met
    }
    assert endings >= {(key, ending) for key in REFERENCE_VARIANTS for ending in ("won", "stuck")}
    run_in_node("rules.test.js", tmp_path, played)


@pytest.mark.parametrize("language", [code for code, name in settings.LANGUAGES if code != "en"])
def test_the_script_speaks_each_language_as_python_does(tmp_path, language):
    rng = random.Random(language)
    with translation.override(language):
        played = [
            random_game(VARIANTS[key], seed, parse_line(VERDICTS[key, seed]["moves"]), rng)
            for key, seed in (("scorpion", 4), ("mice", 3))
        ]
        run_in_node("rules.test.js", tmp_path, played)


def test_copies_of_a_game_merge_with_nothing_lost_or_doubled(tmp_path):
    run_in_node("merge.test.js", tmp_path)


def test_the_phrases_name_no_card():
    text = script_data.script()
    assert [code for code in CARD_CODES if code in text] == []
    assert card_names.aloud(text) == text

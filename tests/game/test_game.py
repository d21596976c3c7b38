import json
import random
from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire import saves
from solitaire.clock import Clock, format_duration
from solitaire.game import Game, Score
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import SCORPION, VARIANTS
from tests.cases import random_walk, winning_line

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


def random_games(variant):
    rng = random.Random(7)
    for seed in range(12):
        game = Game.dealt(variant, seed)
        for move, _ in random_walk(game.position, rng, 40):
            game = game.play(move, now=1000)
            yield game


def example():
    line = parse_line(" ".join(winning_line("scorpion", 4)))
    game = replace(Game.dealt(SCORPION, 4), proof=line, day=date(2026, 3, 1), rival=Score(49, 200))
    for move in line[:14]:
        game = game.play(move, now=1000)
    return game.undo().timed(now=6000, shown=None)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_undo_then_redo_is_the_identity(variant):
    for game in random_games(variant):
        assert game.undo().position != game.position
        assert game.undo().redo(now=1000) == replace(game, revision=game.revision + 2)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_save_round_trips(variant):
    for game in (example(), *random_games(variant)):
        for state in (game, game.undo(), game.restart()):
            assert saves.load(json.loads(json.dumps(saves.dump(state)))) == state


def test_the_moves_are_the_truth_when_the_stored_position_disagrees():
    game = example()
    save = saves.dump(game) | {"position": saves.dump(game.restart())["position"]}
    assert saves.load(save).position == game.position


@pytest.mark.parametrize(
    "damage",
    [{"version": 2}, {"moves": "AS-1 " * 14}, {"cursor": 99}, {"seed": -1}, {"variant": "spider"}],
    ids=str,
)
def test_a_damaged_save_is_refused(damage):
    with pytest.raises(saves.DamagedSaveError):
        saves.load(saves.dump(example()) | damage)


@given(st.sampled_from(sorted(saves.dump(example()))), JSON)
def test_any_value_in_a_save_gives_a_true_game_or_a_refusal(field, value):
    for save in (value, saves.dump(example()) | {field: value}):
        with suppress(saves.DamagedSaveError):
            game = saves.load(save)
            assert game.position == game.opening.after(game.played)


@pytest.mark.parametrize(
    ("seconds_later", "shown", "elapsed"),
    [
        (30, None, 40),
        (9000, None, 130),
        (9000, 400, 400),
        (30, 9999, 40),
        (30, 2, 10),
        (-5, 50, 10),
    ],
)
def test_the_clock_believes_the_page_as_far_as_real_time_allows(seconds_later, shown, elapsed):
    clock = Clock(10_000, 15_000, read_at=10**6)
    later = clock.advanced(10**6 + seconds_later * 1000, shown and shown * 1000)
    assert (later.elapsed, later.total) == (elapsed * 1000, (elapsed + 5) * 1000)


def test_durations():
    assert list(map(format_duration, (0, 65, 3599, 3661))) == ["0:00", "1:05", "59:59", "1:01:01"]

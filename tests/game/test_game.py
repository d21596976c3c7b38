import json
import random
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solitaire.game import saves
from solitaire.game.clock import Clock, duration
from solitaire.game.game import Game, Rival
from solitaire.game.told import Loss, Told
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import SCORPION, VARIANTS
from solitaire.solver import Judgement, Level
from tests.cases import DATA, random_walk, winning_line

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


def random_games(variant):
    rng = random.Random(7)
    for seed in range(12):
        game = Game.dealt(variant, seed, now=0)
        for move, _ in random_walk(game.position, rng, 40):
            game = game.play(move, now=1000)
            yield game


def example():
    line = parse_line(" ".join(winning_line("scorpion", 4)))
    game = replace(Game.dealt(SCORPION, 4, now=500), proof=line, day=date(2026, 3, 1))
    game = replace(game, rival=Rival(49, 200, True, "friend"), level=Level.HARD, intent="last")
    for move in line[:14]:
        game = game.play(move, now=1000)
    return replace(game.back_to(13).timed(now=6000, shown=None), key="mine", replay_key="shared")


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
    clock = Clock(10_000, 15_000, read_at=10**6, dealt_at=10**6 - 15_000)
    later = clock.advanced(10**6 + seconds_later * 1000, shown and shown * 1000)
    assert (later.elapsed, later.total) == (elapsed * 1000, (elapsed + 5) * 1000)


def test_durations():
    assert list(map(duration, (0, 65, 3599, 3661))) == ["0:00", "1:05", "59:59", "1:01:01"]


def test_readings_that_arrive_in_a_burst_all_count():
    clock = Clock(dealt_at=0).running_from(60_000)
    for shown in (5_000, 12_000, 12_000, 40_000):
        clock = clock.advanced(60_001, shown)
    assert clock.total == 40_000


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_recent_positions_are_those_of_the_moves_wherever_the_cursor_goes(variant):
    rng = random.Random(2)
    for game in random_games(variant):
        game = game.back_to(rng.randint(0, game.cursor))
        for state in (game, game.back_to(len(game.moves)), game.back_to(max(game.cursor - 1, 0))):
            along = tuple(state.opening.along(state.played))
            assert state.recent == along[-len(state.recent) :]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_save_round_trips_with_its_checkpoint_or_without(variant):
    for game in (example(), *random_games(variant)):
        for state in (game, game.back_to(game.cursor - 1), game.back_to(0)):
            save, checkpoint = json.loads(json.dumps([saves.dump(state), saves.checkpoint(state)]))
            for loaded in (saves.load(save, checkpoint), saves.load(save)):
                assert (loaded, loaded.position) == (state, state.position)


def test_a_checkpoint_of_another_moment_is_ignored():
    game = example()
    assert saves.load(saves.dump(game), saves.checkpoint(game.back_to(2))).position == game.position


@pytest.mark.parametrize(("version", "ran_out"), [(2, False), (3, True)])
def test_each_format_opens_whole(version, ran_out):
    """Never regenerate the files."""
    game = saves.load(json.loads((DATA / f"format-{version}/save.json").read_text()))
    assert saves.dump(game) == saves.dump(replace(example(), ran_out=ran_out))


def test_format_4_opens_with_what_the_player_was_told():
    """Never regenerate the file. Its marks must go on naming the same positions."""
    game = saves.load(json.loads((DATA / "format-4/save.json").read_text()))
    assert replace(game, told=Told()) == example()
    assert game.told.was_hinted(game.opening, game.moves[0])
    assert not game.told.was_hinted(game.opening, game.moves[1])
    assert game.told.is_lost(game.position)
    assert game.told.loss == Loss(Judgement.RISK, game.moves[:12])
    assert game.told.quiz == game.moves[:12]


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 5},
        {"quiz": "AS-1"},
        {"loss": ["luck", ""]},
        {"moves": "AS-1 " * 14},
        {"cursor": 99},
        {"seed": -1},
        {"variant": "spider"},
    ],
    ids=str,
)
def test_a_damaged_save_is_refused(damage):
    assert saves.load(saves.dump(example()) | damage) is None


@given(st.sampled_from(sorted(saves.dump(example()))), JSON)
def test_any_value_in_a_save_gives_a_true_game_or_none(field, value):
    for save in (value, saves.dump(example()) | {field: value}):
        if game := saves.load(save):
            assert game.position == game.opening.after(game.played)

import random
from itertools import count, islice

import pytest

from solitaire.rules.deals import deal
from solitaire.rules.variants import SCORPION
from solitaire.solver import Level, first_of_level, first_winnable, grade
from solitaire.solver.board import board_of
from solitaire.solver.levels import PLAYOUTS, WINS
from solitaire.solver.playouts import Playout, playouts
from tests.solver.reference import NO_HURRY, each_shape, each_variant, look_alike, winnable_seeds
from tests.support.simulated_players import casual_player, game_of

# The first winnable deals of each variant, by the first letters of their levels.
RECORDED_LEVELS = {
    "scorpion": "fgmmfhmmfhmhfgfhhfmhmhmh",
    "wasp": "mgmmhhhhmmmhmmmmmhhmgmhm",
    "easy": "fmgfmgffmfmmfmhhffmghhmf",
    "wasp2": "gmgghmmmmmgmmggmmmhmggmm",
    "mice": "ggggghgmggghmgggghgggggg",
}


def board_now(playout):
    return (*playout.piles, playout.held or playout.undealt)


@each_variant
def test_levels_never_change(variant):
    levels = [grade(variant, seed) for seed in winnable_seeds(variant)[:24]]
    assert "".join(level[0] for level in levels) == RECORDED_LEVELS[variant.key]


def test_every_count_of_wins_has_one_level_in_order():
    assert [wins for level in reversed(Level) for wins in WINS[level]] == [*range(PLAYOUTS + 1)]


def test_stopping_early_gives_the_level_that_all_the_playouts_would():
    for seed in winnable_seeds(SCORPION)[:40]:
        wins = sum(islice(playouts(board_of(deal(SCORPION, seed)), SCORPION, seed), PLAYOUTS))
        assert wins in WINS[grade(SCORPION, seed)]


@each_shape
def test_playouts_keep_to_the_rules(variant):
    draw, endings = random.Random(1).random, set()
    seeds = count()
    for _ in range(12):
        position = deal(variant, first_winnable(variant, seeds, NO_HURRY)[0])
        playout = Playout.of(board_of(position), variant)
        while playout.take_turn(draw):
            legal = {board_of(after): after for after in map(position.play, position.legal_moves())}
            position = legal[board_now(playout)]
        assert playout.wins(draw) == position.is_won
        endings.add(position.is_won)
    assert endings == {True, False}


@each_shape
def test_playouts_never_peek(variant):
    def choices_until_a_card_shows(position):
        playout, draw = Playout.of(board_of(position), variant), random.Random(2).random
        at_first = what_shows(playout)
        views = []
        while playout.take_turn(draw):
            views.append([len(pile) for pile in playout.piles])
            if not what_shows(playout) <= at_first:
                break
        return views

    def what_shows(playout):
        return {card for card in b"".join(playout.piles) + playout.held if card < 52}

    rng = random.Random(variant.key)
    for seed in range(60):
        start = deal(variant, seed)
        assert choices_until_a_card_shows(look_alike(start, rng)) == choices_until_a_card_shows(
            start
        )


@pytest.mark.parametrize("level", [*Level, None])
@each_shape
def test_a_deal_of_the_level_comes_with_its_line(variant, level):
    seed, line, found_level = first_of_level(variant, level, count(1), NO_HURRY)
    assert deal(variant, seed).after(line).is_won
    assert found_level is grade(variant, seed) is (level or found_level)


@pytest.mark.parametrize("level", Level)
def test_no_deal_of_the_level_is_passed_over(level):
    offered = (seed for seed in count(1) if first_winnable(SCORPION, [seed], NO_HURRY))
    first = next(seed for seed in offered if grade(SCORPION, seed) is level)
    assert first_of_level(SCORPION, level, count(1), NO_HURRY).seed == first


@pytest.mark.parametrize("level", [Level.FIENDISH, None])
def test_no_deal_when_seeds_or_seconds_run_out(level):
    assert first_of_level(SCORPION, level, [1, 2, 3], NO_HURRY) is None
    assert first_of_level(SCORPION, level, count(4), 0) is None


@pytest.mark.slow
def test_another_player_finds_the_levels_in_order():
    player, seeds = casual_player(random.Random(1)), count(5000)
    wins = []
    for level in Level:
        found = [first_of_level(SCORPION, level, seeds, NO_HURRY) for _ in range(15)]
        starts = [deal(SCORPION, graded.seed) for graded in found]
        wins.append(sum(game_of(player, start)[1].is_won for start in starts * 2) / 30)
    assert wins[0] >= 0.8 > wins[1] > wins[2] > 0.05 >= wins[3]

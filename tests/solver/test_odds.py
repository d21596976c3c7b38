"""The odds, against every arrangement and a search that prunes nothing."""

import random
from itertools import permutations

import pytest

from solitaire.rules.deals import deal
from solitaire.rules.variants import MICE, SCORPION
from solitaire.solver import Budget
from solitaire.solver.board import board_of, move_of
from solitaire.solver.odds import odds_of
from solitaire.solver.preference import preferences
from solitaire.solver.sample import Sample
from solitaire.solver.ways import moves_along
from tests.solver.reference import (
    can_be_won,
    each_variant_slowly,
    look_alike,
    numbered_position,
    rearranged,
    unseen_cards,
    wandered,
)


def all_odds(position, size):
    board = board_of(position)
    sample = Sample(board, position.variant, Budget(), effort=1500)
    sample.draw(size, positions=20_000)
    steps = list(preferences(board, position.variant))[:4]
    return {move_of(board, step): odds_of(sample, step) for step in steps}


@each_variant_slowly
def test_positions_that_look_alike_have_the_same_odds(variant):
    rng = random.Random(variant.key)
    position = wandered(deal(variant, 4), rng, 3)
    odds = all_odds(position, 6)
    assert any(each.kept for each in odds.values())
    assert all_odds(look_alike(position, rng), 6) == odds


@pytest.mark.parametrize(("variant", "number"), [(SCORPION, 8718), (MICE, 5958), (MICE, 18886)])
def test_a_way_ends_at_the_next_card_and_keeps_what_it_is_said_to(variant, number):
    position = numbered_position(variant, number)
    unseen = unseen_cards(position)
    others = [rearranged(position, order) for order in permutations(unseen)]
    winnable = [other for other in others if can_be_won(other, 20_000)]
    for move, odds in all_odds(position, 720).items():
        assert odds.tried == len(winnable) > 0
        assert bool(odds.kept) == any(can_be_won(other.play(move), 20_000) for other in winnable)
        if odds.kept:
            way = moves_along(board_of(position), odds.way)
            assert way[0] == move
            assert unseen_cards(position.after(way[:-1])) == unseen
            assert not unseen or len(unseen_cards(position.after(way))) < len(unseen)
            assert odds.kept == sum(can_be_won(other.after(way), 20_000) for other in winnable)

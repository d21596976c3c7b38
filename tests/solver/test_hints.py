import random
from itertools import pairwise

import pytest

from solitaire.rules.cards import KING, rank_of
from solitaire.rules.deals import deal
from solitaire.rules.notation import format_move
from solitaire.rules.position import DEAL
from solitaire.rules.variants import MICE, SCORPION, WASP
from solitaire.solver import advise, hints, suggest, voting
from tests.cases import VERDICTS, board, position_of
from tests.solver.reference import (
    each_shape,
    each_variant,
    look_alike,
    mid_game,
    some_position,
    wandered,
)

SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"


@pytest.fixture(autouse=True)
def _small_votes(monkeypatch):
    """Nothing tested here depends on the size of the vote, which is what takes the time."""
    monkeypatch.setattr(voting, "_MOST_GUESSES", 100)
    monkeypatch.setattr(voting, "_MOST_VOTERS", 16)


def placeable(position):
    return {card for card, (best, *_) in position.destinations().items() if position.columns[best]}


def worth(position, move):
    """3 completes a run, 2 turns a card, 1 helps otherwise, 0 does not help."""
    after = position.play(move)
    if len(after.runs) > len(position.runs):
        return 3
    if sum(after.face_down) < sum(position.face_down):
        return 2
    if position.columns[move.column] or rank_of(move.card) == KING:
        return 1
    undoes_a_move = any((move.card + 1, move.card) in pairwise(pile) for pile in position.columns)
    return int(not undoes_a_move and bool(placeable(after) - placeable(position) - {move.card}))


def followed(position):
    """Where taking every hint leads, which must be by no position twice."""
    seen = {position}
    while move := suggest(position):
        position = position.play(move)
        assert position not in seen
        seen.add(position)
    return position


@each_variant
def test_positions_that_look_alike_get_the_same_hint(variant):
    rng = random.Random(variant.key)
    for seed in range(1, 16):
        position = wandered(deal(variant, seed), rng, seed % 15)
        assert suggest(look_alike(position, rng)) == suggest(position)


@each_shape
def test_the_order_of_preference(variant):
    rng = random.Random(variant.key)
    seen = set()
    for _ in range(200):
        position = some_position(variant, rng)
        moves = [move for move in position.legal_moves() if move != DEAL]
        best = max((worth(position, move) for move in moves), default=0)
        seen.add(best)
        if best:
            advice = advise(position)
            assert worth(position, advice.passed_over or advice.move) == best
        else:
            assert suggest(position) == (DEAL if position.can_deal else None)
    assert seen == {0, 1, 2, 3}


@each_variant
def test_following_hints_never_circles(variant):
    rng = random.Random(variant.key)
    starts = [deal(variant, seed) for seed in range(1, 3)]
    for position in [*starts, *(mid_game(variant, rng) for _ in range(4))]:
        assert not followed(position).can_deal


def hint(*columns, **details):
    move = suggest(board(*columns, **details))
    return move and format_move(move)


def test_a_run_comes_before_a_hidden_card():
    assert hint(SPADES, "2H AS", "9h 4H", "5H") == "AS-1"


def test_a_hidden_card_comes_before_a_plain_move():
    assert hint("8H", "2H 7H", "9c 4H", "5H") == "4H-4"


def test_a_king_always_helps_in_the_rightmost_space():
    assert hint("4S KS QS JS TS 9S 8S 7S 6S 5S", reserve="3S 2S AS") == "KS-7"


def test_another_card_takes_a_space_only_to_some_purpose():
    assert hint("5H 9S", "4H", variant=WASP) == "9S-7"
    assert hint("5H 9S", "2H", variant=WASP) is None
    assert hint("KS QS JS TS 9S 8S 7S 5S 3S AS", variant=WASP, reserve="2S 4S 6S") == "deal"


def test_an_open_reserve_is_played_and_never_dealt():
    assert hint("5H", reserve="9C 4H", variant=MICE) == "4H-1"
    assert hint("5H", reserve="9C KH", variant=MICE) == "KH-10"
    assert hint("5H", reserve="9C 6H", variant=MICE) is None


def test_no_hint_when_no_move_is_left():
    assert suggest(position_of("no-more-moves")) is None


@pytest.mark.slow
def test_ties_are_broken_better_than_by_taking_the_first(monkeypatch):
    def wins():
        return sum(followed(deal(SCORPION, seed)).is_won for seed in seeds)

    seeds = [seed for seed in range(1, 151) if VERDICTS["scorpion", seed]["moves"]]
    with_vote = wins()
    monkeypatch.setattr(hints, "vote", lambda board, steps, variant: steps)
    assert with_vote > wins()

import random
from itertools import pairwise, permutations

import pytest

from solitaire.rules.cards import KING, rank_of
from solitaire.rules.deals import deal
from solitaire.rules.notation import format_move, parse_line
from solitaire.rules.position import DEAL
from solitaire.rules.variants import MICE, SCORPION, WASP, WASP_II
from solitaire.solver import Blame, Drawback, Suggestion, advise, hints, judge, suggest
from solitaire.solver.board import board_of, step_of
from solitaire.solver.budget import Budget
from solitaire.solver.odds import Odds
from tests.cases import board, position_of
from tests.solver.reference import (
    NO_HURRY,
    can_be_won,
    each_shape_slowly,
    each_variant_slowly,
    look_alike,
    mid_game,
    numbered_position,
    rearranged,
    some_position,
    unseen_cards,
    wandered,
)

SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
# Games that the order of preference alone loses with their last move, for all to see.
BLUNDERS = {
    "scorpion": (
        deal(SCORPION, 875703),
        "7C-2 AC-2 QC-3 4S-2 6C-3 2H-4 5D-5 JH-7 QH-2 deal 3H-1 JS-3 6S-4 5S-4 QD-7 AS-3 TC-2 KC-5"
        " JD-7 9C-2 4C-3 4H-1 7S-2",
    ),
    "mice": (
        deal(MICE, 314273),
        "3C-6 QD-1 JD-1 AD-4 9S-2 6D-9 TD-1 KS-7 QS-7 8C-3 5C-7 7H-8 QH-6 QC-8 9C-10 4C-7 KD-3 TC-1"
        " 8D-3",
    ),
}
each_blunder = pytest.mark.parametrize("name", BLUNDERS)
# Positions with a losing move to pass over, small enough for a search that prunes nothing.
each_small_trap = pytest.mark.parametrize(
    ("variant", "number"),
    [(SCORPION, 8718), (SCORPION, 12564), (MICE, 5958), (MICE, 18886)],
    ids=lambda value: getattr(value, "key", value),
)


@pytest.fixture
def _small_samples(monkeypatch):
    """For tests that do not depend on how good the odds are, which is what takes the time."""
    monkeypatch.setattr(hints, "_SAMPLE", 4)
    monkeypatch.setattr(hints, "_GLANCE", 300)
    monkeypatch.setattr(hints, "_BUDGET", Budget(positions=4000))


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


@each_variant_slowly
@pytest.mark.usefixtures("_small_samples")
def test_positions_that_look_alike_get_the_same_hint(variant):
    rng = random.Random(variant.key)
    for seed in range(1, 16):
        position = wandered(deal(variant, seed), rng, seed % 15)
        assert advise(look_alike(position, rng)) == advise(position)


@each_shape_slowly
@pytest.mark.usefixtures("_small_samples")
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
            advice = advise(position)
            assert (advice.passed_over or advice.move) == (DEAL if position.can_deal else None)
    assert seen == {0, 1, 2, 3}


@each_variant_slowly
@pytest.mark.usefixtures("_small_samples")
def test_following_hints_never_circles(variant):
    rng = random.Random(variant.key)
    starts = [deal(variant, seed) for seed in range(1, 3)]
    for position in [*starts, *(mid_game(variant, rng) for _ in range(4))]:
        assert not followed(position).can_deal


def before_blunder(name):
    start, line = BLUNDERS[name]
    *moves, blunder = parse_line(line)
    return start.after(moves), blunder


def arrangements(position):
    return (rearranged(position, order) for order in permutations(unseen_cards(position)))


def always_loses(position, move):
    return all(can_be_won(other.play(move), 2000) is False for other in arrangements(position))


@pytest.fixture
def _no_knots(monkeypatch):
    monkeypatch.setattr(hints, "knot_in_sight", lambda before, after: None)


@each_blunder
def test_a_move_that_would_be_blamed_is_passed_over(name):
    position, blunder = before_blunder(name)
    assert judge(position, blunder, NO_HURRY).blame is Blame.SEEN
    advice = advise(position)
    assert (advice.passed_over, advice.drawback) == (blunder, Drawback.LOSES)
    assert judge(position, advice.move, NO_HURRY).blame is Blame.HIDDEN


@each_blunder
def test_hints_win_the_games_that_a_blunder_lost(name):
    assert followed(BLUNDERS[name][0]).is_won


@each_blunder
def test_passing_over_a_move_gives_no_card_away(name):
    position, rng = before_blunder(name)[0], random.Random(name)
    assert {advise(look_alike(position, rng)) for _ in range(5)} == {advise(position)}


@each_small_trap
@pytest.mark.parametrize("sees_knots", [True, False])
def test_a_move_said_to_lose_always_does_and_the_hint_does_not(
    variant, number, sees_knots, request
):
    if not sees_knots:
        request.getfixturevalue("_no_knots")
    position = numbered_position(variant, number)
    (advice,) = set(map(advise, arrangements(position)))
    assert advice.drawback is Drawback.LOSES
    assert always_loses(position, advice.passed_over)
    assert any(can_be_won(other.play(advice.move), 20_000) for other in arrangements(position))
    assert worth(position, advice.passed_over) >= worth(position, advice.move)


@pytest.mark.usefixtures("_no_knots")
@pytest.mark.parametrize(("fewest", "drawback"), [(2, "loses_sample"), (3, "riskier")])
def test_a_loss_in_a_sample_is_not_called_proved(monkeypatch, fewest, drawback):
    monkeypatch.setattr(hints, "FEWEST_TO_BLAME", fewest)
    monkeypatch.setattr(hints, "_SAMPLE", 2)
    position, blunder = before_blunder("mice")
    advice = advise(position)
    assert (advice.passed_over, advice.drawback) == (blunder, drawback)


@pytest.mark.usefixtures("_no_knots")
def test_with_no_evidence_the_order_of_preference_stands(monkeypatch):
    monkeypatch.setattr(hints, "_BUDGET", Budget(positions=0))
    position = numbered_position(MICE, 18886)
    advice = advise(position)
    assert (worth(position, advice.move), advice.passed_over) == (3, None)


def test_a_space_is_not_spent_on_a_long_shot():
    line = "JH-4 JS-2 deal AS-5 8D-1 2D-5 5C-3 6C-2 AC-3 2H-1 TC-3 QS-4 7S-2 8S-7 4C-2 8S-4"
    advice = advise(deal(WASP_II, 63704).after(parse_line(line)))
    assert not format_move(advice.move).startswith("JD")
    assert (format_move(advice.passed_over)[:2], advice.drawback) == ("JD", Drawback.RISKIER)
    assert not advice.is_gamble


def test_moves_that_are_known_to_lose_are_never_named():
    position, known = deal(SCORPION, 4), []
    while move := advise(position, known).move:
        assert move not in known
        known.append(move)
    assert set(known) == set(position.legal_moves())


@pytest.mark.parametrize("line", ["9D-4 5S-5 7H-6", "5S-5 9D-4 7H-6"])
def test_a_reviewed_move_is_warned_of_before_another_that_loses(monkeypatch, line):
    position = board("2c 9D", "3c 5S", "4c 7H", "TD", "6S", "8H")
    knotted, reviewed, safe = parse_line(line)
    monkeypatch.setattr(hints, "knot_in_sight", lambda _, after: after == position.play(knotted))
    monkeypatch.setattr(hints, "_choose", lambda _, steps: (*steps, *steps, Odds()))
    advice = advise(position, [reviewed])
    assert (advice.move, advice.passed_over) == (safe, reviewed)


@pytest.mark.usefixtures("_small_samples")
def test_nothing_is_passed_over_when_every_move_loses():
    position, blunder = before_blunder("scorpion")
    position = position.play(blunder)
    while position.legal_moves():
        advice = advise(position)
        assert (advice.passed_over, advice.is_gamble) == (None, False)
        assert worth(position, advice.move) == max(
            worth(position, move) for move in position.legal_moves()
        )
        position = position.play(advice.move)


@pytest.mark.parametrize(("survivor", "named"), [("AS-7", True), ("QS-7", False)])
def test_the_reserve_gives_way_to_any_move_but_a_split(monkeypatch, survivor, named):
    """A split would be undone by the next hint. Such positions are too rare to find a real one."""
    (move,) = parse_line(survivor)

    position = board("KS QS JS TS 9S 8S 7S 5S 3S AS", variant=WASP, reserve="2S 4S 6S")
    step = step_of(board_of(position), move)
    monkeypatch.setattr(hints, "odds_of", lambda _, each, *__: Odds(6 * (each == step), 6))
    assert advise(position) == Suggestion(move if named else None, DEAL, Drawback.RISKIER)


def hint(*columns, **details):
    move = suggest(board(*columns, **details))
    return move and format_move(move)


def test_a_run_comes_before_a_hidden_card():
    assert hint(SPADES, "2H AS", "9h 4H", "5H") == "AS-1"


def test_a_hidden_card_comes_before_a_plain_move():
    assert hint("8H", "2H 7H", "9c 4H", "5H") == "4H-4"


def test_a_king_always_helps_in_the_rightmost_space():
    assert hint("5H KS", reserve="2C 4C 6C") == "KS-7"


def test_another_card_takes_a_space_only_to_some_purpose():
    assert hint("5H 9S", "4H", variant=WASP) == "9S-7"
    assert hint("5H 9S", "2H", variant=WASP) is None
    assert hint("5H 9S", "2H", variant=WASP, reserve="2C 4C 6C") == "deal"


def test_an_open_reserve_is_played_and_never_dealt():
    assert hint("5H", reserve="9C 4H", variant=MICE) == "4H-1"
    assert hint("5H", reserve="9C KH", variant=MICE) == "KH-10"
    assert hint("5H", reserve="9C 6H", variant=MICE) is None


def test_no_hint_when_no_move_is_left():
    assert suggest(position_of("no-more-moves")) is None

import random
from contextlib import suppress

import pytest

from solitaire.rules.deals import deal
from solitaire.rules.notation import CARD_CODES, format_move, parse_card, parse_line, parse_move
from solitaire.rules.position import DEAL, NO_PLACE, IllegalMoveError, Move, Objection
from solitaire.rules.variants import MICE, VARIANTS, WASP, Variant
from tests.cases import (
    EIGHT,
    MOVE_COUNTS,
    POSITIONS,
    SHAPES,
    VERDICTS,
    board,
    drawn,
    position_of,
    random_walk,
)


@pytest.mark.parametrize("name", POSITIONS)
def test_recorded_position(name):
    case, position = POSITIONS[name], position_of(name)
    assert drawn(position) == case["columns"]
    assert [CARD_CODES[card] for card in position.reserve] == case["reserve"].split()
    assert len(position.runs) == case["runs"]
    assert sorted(map(format_move, position.legal_moves())) == case["legal"].split()
    assert position.is_stuck == (name == "no-more-moves")


def sequences(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(sequences(position.play(m), depth - 1) for m in moves)


@pytest.mark.parametrize("row", MOVE_COUNTS, ids=lambda row: f"{row['variant']}-{row['seed']}")
def test_move_tree_count(row):
    start = deal(VARIANTS[row["variant"]], int(row["seed"]))
    assert sequences(start, int(row["depth"])) == int(row["sequences"])


def test_every_recorded_line_wins():
    won = [
        deal(VARIANTS[variant], seed).after(parse_line(row["moves"])).is_won
        for (variant, seed), row in VERDICTS.items()
        if row["verdict"] == "winnable"
    ]
    assert won == [True] * (127 + 196 + 870 + 953 + 236)


@pytest.mark.parametrize("variant", SHAPES.values(), ids=SHAPES)
def test_random_play_conserves_the_deck_and_leaves_last_cards_face_up(variant):
    rng = random.Random(1)
    for seed in range(40):
        for _, position in random_walk(deal(variant, seed), rng, 80):
            finished = [suit * 13 + rank for suit in position.runs for rank in range(13)]
            cards = [*sum(position.columns, ()), *position.reserve, *finished]
            assert sorted(cards) == list(range(52))
            assert all(position.face_up(i) for i, pile in enumerate(position.columns) if pile)


def assert_only_listed_moves_play(position):
    columns = range(-1, position.variant.columns + 1)
    played = set()
    for move in [DEAL, *(Move(card, column) for card in range(52) for column in columns)]:
        with suppress(IllegalMoveError):
            position.play(move)
            played.add(move)
    assert played == set(position.legal_moves())


@pytest.mark.parametrize("name", POSITIONS)
def test_only_listed_moves_play_at_the_edges_of_the_rules(name):
    assert_only_listed_moves_play(position_of(name))


@pytest.mark.parametrize("variant", SHAPES.values(), ids=SHAPES)
def test_only_listed_moves_play_in_random_games(variant):
    rng = random.Random(1)
    for seed in range(3):
        for _, position in random_walk(deal(variant, seed), rng, 30):
            assert_only_listed_moves_play(position)


def test_best_place_is_the_suit_then_the_rightmost_empty_column():
    position = board("9H 4S", "5S", "", "2C 7D", "", "", "KD", variant=WASP)
    assert position.best_move(parse_card("4S")) == parse_move("4S-2")
    assert position.best_move(parse_card("7D")) == parse_move("7D-6")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("4S-3", Objection.WRONG_PARENT),
        ("4S-1", Objection.SAME_COLUMN),
        ("4S-7", Objection.NEEDS_KING),
        ("4S-8", Objection.NO_SUCH_COLUMN),
        ("KD-7", Objection.FIRST_CARD),
        ("KD-1", Objection.KING_NEEDS_SPACE),
        ("9H-7", Objection.NOT_FACE_UP),
        ("deal", Objection.ALREADY_DEALT),
    ],
)
def test_a_refusal_gives_its_reason(move, reason):
    assert objection(board("9h 4S", "5S", "KD"), move) is reason


def objection(position, move):
    with pytest.raises(IllegalMoveError) as refusal:
        position.play(parse_move(move))
    return refusal.value.reason


def test_errors_can_be_read_and_made_by_programs():
    assert str(IllegalMoveError(reason=Objection.WRONG_PARENT)) == "illegal move: wrong parent"
    assert str(IllegalMoveError("My own words")) == "My own words"
    with pytest.raises(IllegalMoveError) as refusal:
        board("4S").best_move(parse_card("4S"))
    assert (refusal.value.reason, str(refusal.value)) == (Objection.NO_PLACE, NO_PLACE)


def test_a_reserve_that_is_to_be_dealt_stays_hidden():
    position = board("5S", reserve="4S 2H 3H")
    assert (position.can_deal, position.open_reserve, position.is_all_visible) == (True, (), False)
    assert objection(position, "4S-1") is Objection.NOT_FACE_UP


def test_a_card_of_an_open_reserve_moves_by_itself():
    position = board("5S", reserve="4S KH", variant=MICE)
    assert position.is_all_visible
    assert position.locate(parse_card("4S")) is None
    assert position.best_move(parse_card("KH")) == parse_move("KH-10")
    after = position.play(position.best_move(parse_card("4S")))
    assert (drawn(after)[0], after.open_reserve) == ("5S 4S", (parse_card("KH"),))
    assert objection(position, "4S-2") is Objection.NEEDS_KING
    assert objection(position, "deal") is Objection.NOTHING_TO_DEAL


def test_an_open_reserve_can_finish_a_run():
    position = board("9h KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", reserve="AS", variant=MICE)
    after = position.play(parse_move("AS-1"))
    assert (drawn(after)[0], after.runs[-1]) == ("9H", 0)


def test_an_open_reserve_takes_no_card_and_does_not_put_off_the_end():
    assert board("4S", reserve="5S", variant=MICE).is_stuck
    assert not board("6S", reserve="5S", variant=MICE).is_stuck


def test_a_variant_deals_its_own_shape():
    position = deal(EIGHT, 4)
    assert [len(cards) for cards in position.columns] == [6] * 8
    assert len(position.reserve) == EIGHT.reserve_size == 4
    assert [len(cards) for cards in position.play(DEAL).columns] == [7] * 4 + [6] * 4


@pytest.mark.parametrize("face_down", [(), (0,) * 11, (7, 0, 0, 0, 0, 0, 0)])
def test_a_shape_that_cannot_be_played_is_refused(face_down):
    with pytest.raises(ValueError, match="variant"):
        Variant("odd", "Odd", "Odd", face_down, True)

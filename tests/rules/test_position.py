import random

import pytest

from solitaire.rules.deals import deal
from solitaire.rules.notation import CARD_CODES, format_move, parse_card, parse_line, parse_move
from solitaire.rules.position import COLUMNS, IllegalMoveError, Move
from solitaire.rules.variants import VARIANTS, WASP
from tests.cases import MOVE_COUNTS, POSITIONS, VERDICTS, board, drawn, position_of, random_walk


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
    assert won == [True] * (127 + 196 + 870)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_random_play_conserves_the_deck_and_leaves_last_cards_face_up(variant):
    rng = random.Random(1)
    for seed in range(40):
        for _, position in random_walk(deal(variant, seed), rng, 80):
            finished = [suit * 13 + rank for suit in position.runs for rank in range(13)]
            cards = [*sum(position.columns, ()), *position.reserve, *finished]
            assert sorted(cards) == list(range(52))
            assert all(position.face_up(i) for i in range(COLUMNS) if position.columns[i])


@pytest.mark.parametrize("name", POSITIONS)
def test_every_unlisted_move_is_refused(name):
    position = position_of(name)
    every_move = {Move(card, column) for card in range(52) for column in range(-1, COLUMNS + 1)}
    for move in every_move - set(position.legal_moves()):
        with pytest.raises(IllegalMoveError):
            position.play(move)


def test_best_place_is_the_suit_then_the_rightmost_empty_column():
    position = board("9H 4S", "5S", "", "2C 7D", "", "", "KD", variant=WASP)
    assert position.best_move(parse_card("4S")) == parse_move("4S-2")
    assert position.best_move(parse_card("7D")) == parse_move("7D-6")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("4S-3", "The 4 of spades only goes on the 5 of spades."),
        ("4S-1", "The 4 of spades is already in column 1."),
        ("4S-7", "Only a King can move to an empty column."),
        ("KD-7", "The first card of a column never moves to an empty column."),
        ("KD-1", "A King only moves to an empty column."),
        ("9H-7", "That card is not face up on the table."),
        ("deal", "The reserve has already been dealt."),
    ],
)
def test_a_refusal_gives_its_reason(move, reason):
    with pytest.raises(IllegalMoveError) as refusal:
        board("9h 4S", "5S", "KD").play(parse_move(move))
    assert str(refusal.value) == reason

import pytest

from solitaire.rules.deals import deal
from solitaire.rules.notation import CARD_CODES, parse_move
from solitaire.rules.variants import EASY, MICE, SCORPION, WASP
from solitaire.solver import find_knot
from solitaire.solver.knots import knot_in_sight
from tests.cases import VERDICTS, board


def codes(knot):
    return " ".join(CARD_CODES[card] for card in knot.cards)


def test_two_cards_that_wait_for_each_other():
    knot = find_knot(deal(SCORPION, 10))
    assert knot.sentence == "6♠ lies on 3♥, 2♥ lies on 7♠: a circle of waits"
    assert codes(knot) == "6S 3H 2H 7S"


def test_a_card_on_its_own_hidden_parent():
    knot = find_knot(deal(SCORPION, 2))
    assert knot.sentence == "5♥ lies on 6♥: its own face-down parent"
    assert codes(knot) == "5H 6H"


def test_a_longer_circle():
    assert codes(find_knot(board("3H 6S", "9C 2H", "7S 8C"))) == "6S 3H 8C 7S 2H 9C"


def test_the_shortest_knot_is_named():
    assert codes(find_knot(board("3H 6S", "9C 2H", "7S 8C", "5d 4D"))) == "4D 5D"


def test_of_equal_knots_the_one_in_plain_sight_is_named():
    assert codes(find_knot(board("3h 6S", "7S 2H", "3D 6C", "7C 2D"))) == "6C 3D 2D 7C"


@pytest.mark.parametrize(
    "position",
    [board("6H 5H"), board("ah KS"), board("3H KS", "AH 2H"), deal(WASP, 10), deal(WASP, 2)],
    ids=["face-up parent", "king on the next ace", "king in a circle", "wasp 10", "wasp 2"],
)
def test_what_is_no_knot(position):
    assert find_knot(position) is None


def knot_after(move, *columns, **details):
    before = board(*columns, **details)
    return knot_in_sight(before, before.play(parse_move(move)))


def test_a_move_can_carry_a_parent_onto_its_child():
    assert codes(knot_after("3S-1", "7S 4S", "9H 3S 6S 5S")) == "4S 7S 6S 4S"


def test_no_knot_while_another_card_could_take_the_parent_away():
    assert knot_after("3S-1", "7S 4S", "9H 3S 8D 6S 5S") is None


def test_a_knot_with_a_card_that_was_unseen_is_not_in_sight():
    assert knot_after("3S-1", "7s 4S", "9H 3S 6S 5S") is None
    assert knot_after("deal", "3H", "7S", reserve="6S 2H 9D") is None
    assert find_knot(board("3H 6S", "7S 2H", "9D"))


@pytest.mark.parametrize("variant", [SCORPION, EASY, MICE], ids=lambda variant: variant.key)
def test_only_lost_deals_have_knots(variant):
    knotted = [seed for seed in range(1, 1001) if find_knot(deal(variant, seed))]
    assert {VERDICTS[variant.key, seed]["verdict"] for seed in knotted} == {"unwinnable"}

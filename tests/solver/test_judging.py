import random
from itertools import count

import pytest

from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import MICE, VARIANTS
from solitaire.solver import (
    Blame,
    Budget,
    Judgement,
    budget,
    judge,
    judging,
    last_winnable,
    sample,
    solve,
)
from solitaire.solver.board import board_of
from solitaire.solver.guesses import count_arrangements
from solitaire.solver.knots import knot_in_sight
from tests.cases import ODDS, TURNING_POINTS, board
from tests.effort import then_slow
from tests.solver.reference import NO_HURRY, look_alike

HIDDEN_ROWS = [row for row in TURNING_POINTS if row["blame"] == "hidden"]


def name_of(row):
    return f"{row['variant']}-{row['seed']}"


def losing_move(row):
    """The position before it, and the move."""
    *earlier, move = parse_line(row["moves"])[: int(row.get("losing_move", 999))]
    return deal(VARIANTS[row["variant"]], int(row["seed"])).after(earlier), move


def case(name):
    return losing_move(next(row for row in TURNING_POINTS if name_of(row) == name))


@pytest.mark.parametrize("row", then_slow(*TURNING_POINTS), ids=name_of)
def test_recorded_turning_point(row):
    game = deal(VARIANTS[row["variant"]], int(row["seed"])).along(parse_line(row["moves"]))
    turning = last_winnable(list(game), None, NO_HURRY)
    assert (turning.index + 1, turning.certain) == (int(row["losing_move"]), True)
    found = judge(*losing_move(row), NO_HURRY)
    assert found.blame == row["blame"]
    assert (found.judgement is Judgement.MISTAKE) == (row["blame"] == "seen")


@pytest.mark.parametrize("row", [*ODDS[:2], *then_slow(*ODDS[2:])], ids=name_of)
def test_recorded_judgement(row):
    before, move = losing_move(row)
    found = judge(before, move, NO_HURRY)
    assert found.judgement == row["judgement"]
    assert found.odds == pytest.approx(float(row["odds"]), abs=0.15)
    if found.judgement is Judgement.RISK:
        assert found.better_odds >= found.odds + judging.CLEARLY_BETTER
    else:
        assert found.judgement is Judgement.MISTAKE or found.better_odds < found.odds + 0.25
    if found.better:
        assert solve(before.play(found.better[0]), Budget(NO_HURRY)).line


class SlowClock:
    """Each look at it takes a second."""

    def __init__(self):
        self.monotonic = count().__next__


@pytest.fixture
def _slow_machine(monkeypatch):
    clock = SlowClock()
    monkeypatch.setattr(budget, "time", clock)


@pytest.mark.usefixtures("_slow_machine")
@pytest.mark.parametrize("row", HIDDEN_ROWS, ids=name_of)
def test_running_out_of_time_never_blames_the_player(row):
    verdicts = {judge(*losing_move(row), ticks).blame for ticks in (0, 5, 20, 80, 300, 1500)}
    assert Blame.UNKNOWN in verdicts
    assert Blame.SEEN not in verdicts


@pytest.mark.usefixtures("_slow_machine")
def test_running_out_of_time_never_calls_a_risk_bad_luck():
    risk = losing_move(next(row for row in ODDS if row["judgement"] == "risk"))
    found = {judge(*risk, ticks).judgement for ticks in (0, 300, 3000, 10_000, 20_000, 10**6)}
    assert found == {Judgement.UNKNOWN, Judgement.RISK}


def test_a_few_lost_arrangements_are_not_enough_to_blame(monkeypatch):
    assert judge(*case("wasp-20009"), NO_HURRY).blame is Blame.SEEN
    monkeypatch.setattr(sample, "MOST_GUESSES", judging.FEWEST_TO_BLAME - 1)
    assert judge(*case("wasp-20009"), NO_HURRY).blame is Blame.UNKNOWN


def test_an_arrangement_that_resists_is_tried_harder_before_blaming(monkeypatch):
    monkeypatch.setattr(judging, "_FIRST_EFFORT", 1)
    monkeypatch.setattr(sample, "MOST_GUESSES", 50)
    assert judge(*case("wasp-20002"), NO_HURRY).blame is Blame.HIDDEN


def test_with_few_unseen_cards_every_arrangement_is_tried():
    found = judge(*case("scorpion-20668"), NO_HURRY)
    assert (found.blame, found.is_exhaustive) == (Blame.SEEN, True)


def test_an_open_reserve_is_not_among_the_unseen_cards():
    spades = "KS QS JS TS 9S 8S", "6S 4S", "5S 2S AS"
    hearts = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
    before = board(*spades, hearts, reserve="7S 3S AH", variant=MICE)
    assert count_arrangements(board_of(before), MICE) == 1


def test_the_knot_that_a_move_tied_needs_no_search():
    before, move = case("easy-20080")
    judgement = judge(before, move, 0)
    assert judgement.blame is Blame.SEEN
    assert judgement.knot.sentence.startswith("4♠ lies on 6♠, 5♠ lies on 4♠")
    assert knot_in_sight(before, before) is None


def test_the_knot_does_not_depend_on_unseen_cards():
    rng = random.Random(1)
    for row in TURNING_POINTS:
        before, move = losing_move(row)
        twins = [before, *(look_alike(before, rng) for _ in range(30))]
        assert len({knot_in_sight(twin, twin.play(move)) for twin in twins}) == 1

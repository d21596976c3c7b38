"""Every rule that lets the solver skip something, against a search that skips nothing."""

from collections import defaultdict
from functools import cache

from solitaire.solver import Budget, Verdict, find_knot, solve
from solitaire.solver.board import board_of
from solitaire.solver.budget import Meter
from solitaire.solver.easier_game import might_win
from solitaire.solver.knots import knot_in_sight
from solitaire.solver.plans import find_plan
from tests.solver.reference import can_be_won, each_shape_slowly, numbered_position

BUDGET = Budget(positions=3000)

# Most losses are of the simplest kind. These bring in the kinds that are one in thousands.
RARE_POSITIONS = {
    "scorpion": [1566, 2074, 3790, 3954, 4892, 5182, 5889, 6616, 9403],
    "wasp": [885, 2155, 2265, 2585, 2726, 3426, 4644, 6099, 6813, 8283, 8658, 8858, 8951, 10058],
    "easy": [1396, 2074, 3790, 3965, 4892, 5182, 5901, 6616, 7607, 8141],
    "wasp2": [3426, 4113, 5760, 5947, 7550, 8858, 10243, 11840, 11968, 12526, 14119, 17169, 20333],
    "mice": [5095, 6205, 9679, 12999],
    "eight": [748, 901, 973, 1085, 3358, 3642, 7724, 12536, 15656],
    "open": [781, 885, 1806, 2612, 3052, 3085, 3634, 3834, 4812, 6228],
}


def passes(test, position):
    result = test(board_of(position), position.variant, Meter(BUDGET))
    return result is not None and result is not False


def kinds_of_loss(position):
    """The first of the solver's proofs that holds, and whatever else the loss puts to the test."""
    if not passes(might_win, position):
        yield "easier game"
    else:
        yield "every time to deal" if passes(find_plan, position) else "tracked piles"
    if knot_in_sight(position, position) and not find_knot(position):
        yield "parent on top"
    if position.reserve:
        yield "reserve"
    if () in position.columns and not position.can_deal:
        yield "space"  # where any card may take it, the solver never splits a pair to do so


@cache
def solved(variant):
    numbers = [*RARE_POSITIONS[variant.key], *range(700)]
    positions = [numbered_position(variant, number) for number in numbers]
    return [(position, solve(position, BUDGET)) for position in positions]


@each_shape_slowly
def test_every_win_holds_under_the_rules_and_no_proof_denies_it(variant):
    wins = [(position, found.line) for position, found in solved(variant) if found.line][:60]
    assert sum(bool(position.reserve) for position, _ in wins) > 10
    for position, line in wins:
        along = list(position.along(line))
        assert along[-1].is_won
        assert len(set(along)) == len(along)
        for on_the_way in along[::7]:
            assert passes(might_win, on_the_way)
            assert passes(find_plan, on_the_way)
            assert find_knot(on_the_way) is None
            assert knot_in_sight(on_the_way, on_the_way) is None


@each_shape_slowly
def test_exhaustive_search_confirms_each_kind_of_loss(variant):
    samples = defaultdict(list)
    for position, found in solved(variant):
        if found.verdict is Verdict.UNWINNABLE and not position.is_stuck:
            samples[tuple(kinds_of_loss(position))].append(position)
    confirmed = set()
    for kinds, positions in samples.items():
        for position in positions[:10]:
            winnable = can_be_won(position, most_positions=600)
            assert not winnable, position
            if winnable is False:
                confirmed.update(kinds)
    assert confirmed >= {"easier game", "tracked piles", "reserve", "space"}
    assert ("every time to deal" in confirmed) != variant.has_open_reserve
    assert ("parent on top" in confirmed) == variant.kings_only

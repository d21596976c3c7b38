"""Every rule that lets the solver skip something, against a search that skips nothing."""

import random
from collections import Counter, defaultdict
from functools import cache

import pytest

from solitaire.rules.deals import deal
from solitaire.rules.variants import VARIANTS, WASP
from solitaire.solver import Budget, Verdict, find_knot, solve
from solitaire.solver.board import board_of
from solitaire.solver.budget import Meter
from solitaire.solver.easier_game import might_win
from solitaire.solver.plans import find_plan
from tests.cases import random_walk
from tests.solver.reference import can_be_won, some_position

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)

BUDGET = Budget(positions=10_000)


def passes(test, position):
    result = test(board_of(position), position.variant, Meter(BUDGET))
    return result is not None and result is not False


def proof_of_loss(position):
    """The first of the solver's proofs that holds."""
    if not passes(might_win, position):
        return "easier game"
    return "tracked piles" if not passes(find_plan, position) else "every time to deal"


@cache
def solved(variant):
    rng = random.Random(variant.key)
    positions = [some_position(variant, rng) for _ in range(3000)]
    return [(position, solve(position, BUDGET)) for position in positions]


@each_variant
def test_every_win_holds_under_the_rules_and_no_proof_denies_it(variant):
    wins = [(position, found.line) for position, found in solved(variant) if found.line][:80]
    assert Counter(bool(position.reserve) for position, _ in wins)[True] > 10
    for position, line in wins:
        along = list(position.along(line))
        assert along[-1].is_won
        assert len(set(along)) == len(along)
        for on_the_way in along[::7]:
            assert passes(might_win, on_the_way)
            assert passes(find_plan, on_the_way)
            assert find_knot(on_the_way) is None


@each_variant
def test_exhaustive_search_confirms_each_kind_of_loss(variant):
    # Most losses are of the simplest kind, so take a like number of each kind.
    kinds = defaultdict(list)
    for position, found in solved(variant):
        if found.verdict is Verdict.UNWINNABLE:
            kind = proof_of_loss(position), bool(position.reserve), () in position.columns
            kinds[kind].append(position)
    confirmed = set()
    for kind, positions in kinds.items():
        for position in positions[:15]:
            winnable = can_be_won(position, most_positions=1200)
            assert not winnable, position
            if winnable is False:
                confirmed.add(kind)
    proofs, reserves, spaces = map(set, zip(*confirmed, strict=True))
    assert proofs >= {"easier game", "every time to deal"}
    assert reserves == {True, False}
    assert True in spaces or variant is WASP  # rare there, so it has a test of its own


def confirm_losses(variant, wanted, how_many):
    """Exhaust the last `wanted` position of random games that is called lost, if it is small."""
    rng = random.Random(variant.key)
    confirmed = 0
    for seed in range(1, 3000):
        game = [position for _, position in random_walk(deal(variant, seed), rng, 45)]
        position = next(filter(wanted, reversed(game)), None)
        if position and solve(position, BUDGET).verdict is Verdict.UNWINNABLE:
            winnable = can_be_won(position, most_positions=1500)
            assert not winnable, position
            confirmed += winnable is False
            if confirmed == how_many:
                break
    return confirmed


@each_variant
def test_exhaustive_search_confirms_losses_that_only_tracked_piles_prove(variant):
    def wanted(position):
        return passes(might_win, position) and not passes(find_plan, position)

    assert confirm_losses(variant, wanted, 4) == 4


def test_splitting_a_pair_after_the_reserve_never_rescues_a_wasp_game():
    """The solver never splits then. That could only matter where it has a space and still loses."""

    def wanted(position):
        return () in position.columns and not position.reserve

    assert confirm_losses(WASP, wanted, 8) == 8

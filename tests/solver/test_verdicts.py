import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import SCORPION, WASP
from solitaire.solver import Budget, Solution, Verdict, budget, solve
from solitaire.solver.board import DEAL_STEP, board_of, move_of, play
from solitaire.solver.steps import steps_into, steps_onto_suit
from tests.cases import POSITIONS, VERDICTS, position_of
from tests.effort import then_slow
from tests.solver.reference import each_shape, each_variant, some_position, winnable_seeds

AMPLE = Budget(positions=20_000)
HARD_LOSS = deal(SCORPION, 226)  # lost only because of where the reserve lands


@each_variant
@pytest.mark.parametrize("deals", then_slow(200, 1000))
def test_no_verdict_contradicts_the_reference(variant, deals):
    """Wins take the time, so of the variants that are mostly won, only the first are solved."""
    unknown = 0
    for seed in set(range(1, deals + 1)).difference(winnable_seeds(variant)[deals * 3 // 10 :]):
        start = deal(variant, seed)
        solution = solve(start, Budget(positions=3000))
        if solution.verdict is Verdict.UNKNOWN:
            unknown += 1
            continue
        assert VERDICTS[variant.key, seed]["verdict"] in (solution.verdict, "unknown"), seed
        assert start.after(solution.line).is_won == (solution.verdict is Verdict.WINNABLE)
        assert len(solution.line) <= 75
    assert unknown <= (10 if variant.kings_only else 20)


@each_variant
def test_no_position_along_a_reference_win_is_called_lost(variant):
    for seed in winnable_seeds(variant)[:25]:
        line = parse_line(VERDICTS[variant.key, seed]["moves"])
        for position in list(deal(variant, seed).along(line))[3::9]:
            assert solve(position, Budget(positions=1000)).verdict is not Verdict.UNWINNABLE


@each_shape
def test_boards_move_as_the_rules_do(variant):
    rng = random.Random(variant.key)
    edges = [position_of(name) for name in POSITIONS]
    for position in [*edges, *(some_position(variant, rng) for _ in range(200))]:
        board = board_of(position)
        spaces = [column for column, cards in enumerate(position.columns) if not cards]
        steps = steps_onto_suit(board, position.variant) + steps_into(
            spaces, board, position.variant
        )
        steps += [DEAL_STEP] if position.can_deal else []
        assert {move_of(board, step): play(board, step) for step in steps} == {
            move: board_of(position.play(move)) for move in position.legal_moves()
        }


def test_a_won_position_needs_no_move_and_no_budget():
    won = deal(SCORPION, 4).after(parse_line(VERDICTS["scorpion", 4]["moves"]))
    assert solve(won, Budget(positions=0)) == Solution(Verdict.WINNABLE, ())


@pytest.mark.parametrize(
    "spent", [Budget(positions=0), Budget(positions=50), Budget(0), Budget(-1), Budget(math.nan)]
)
def test_running_out_of_budget_is_unknown(spent):
    assert solve(HARD_LOSS, spent) == Solution(Verdict.UNKNOWN, ())


def test_no_budget_is_small_enough_to_turn_a_win_into_a_loss():
    verdicts = {solve(deal(WASP, 4), Budget(positions=n)).verdict for n in range(0, 2000, 37)}
    assert verdicts == {Verdict.UNKNOWN, Verdict.WINNABLE}


def test_running_out_of_room_is_unknown(monkeypatch):
    assert solve(HARD_LOSS, Budget()).verdict is Verdict.UNWINNABLE
    monkeypatch.setattr(budget, "_MOST_REMEMBERED", 100)
    assert solve(HARD_LOSS, Budget()).verdict is Verdict.UNKNOWN


def test_threads_get_the_answers_of_a_lone_search():
    starts = [deal(WASP, seed) for seed in range(1, 25)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda start: solve(start, AMPLE), starts))
    assert together == [solve(start, AMPLE) for start in starts]

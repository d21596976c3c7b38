"""New deals, Auto-finish and the last position that could be won."""

import random
from itertools import count

from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import SCORPION, WASP
from solitaire.solver import (
    Budget,
    Solution,
    Turning,
    Verdict,
    finishing_line,
    first_winnable,
    last_winnable,
    solve,
    turning,
)
from tests.cases import VERDICTS, random_walk
from tests.solver.reference import NO_HURRY, each_variant, winnable_seeds


def won_games(variant, how_many):
    for seed in winnable_seeds(variant)[:how_many]:
        yield list(deal(variant, seed).along(parse_line(VERDICTS[variant.key, seed]["moves"])))


@each_variant
def test_the_first_winnable_seed_comes_with_its_line(variant):
    seed, line = first_winnable(variant, count(5), NO_HURRY)
    assert seed == next(at for at in count(5) if VERDICTS[variant.key, at]["moves"])
    assert deal(variant, seed).after(line).is_won


def test_no_winnable_seed_when_seeds_or_seconds_run_out():
    assert first_winnable(SCORPION, [1, 2, 3], NO_HURRY) is None
    assert first_winnable(SCORPION, count(4), 0) is None


@each_variant
def test_auto_finish_wins_exactly_when_all_is_visible(variant):
    positions = [position for game in won_games(variant, 40) for position in game]
    for position in positions:
        line = finishing_line(position)
        assert (line is not None and position.after(line).is_won) == position.is_all_visible
    assert sum(position.is_all_visible for position in positions) > 100


@each_variant
def test_rewind_finds_the_move_that_lost(variant):
    rng = random.Random(variant.key)
    lost_games = 0
    for game in won_games(variant, 30):
        game = game[: rng.randint(1, 12)]
        game += [position for _, position in random_walk(game[-1], rng, 40)]
        found = last_winnable(game, None, NO_HURRY)
        assert found.certain
        assert game[found.index].after(found.line).is_won
        if later := game[found.index + 1 :]:
            assert solve(later[0], Budget()).verdict is Verdict.UNWINNABLE
            assert last_winnable(game, found.index, NO_HURRY) == Turning(found.index, None, True)
            lost_games += 1
    assert lost_games > 5


def test_rewind_on_a_deal_that_never_could_be_won():
    start = deal(SCORPION, 10)
    game = [start, *(position for _, position in random_walk(start, random.Random(1), 9))]
    assert last_winnable(game, None, NO_HURRY) == Turning(None, None, certain=True)


def test_rewind_with_no_time_claims_only_what_was_known():
    (game,) = won_games(WASP, 1)
    assert last_winnable(game, 3, 0) == Turning(3, None, certain=False)
    assert last_winnable(game, None, 0) == Turning(None, None, certain=False)


def test_rewind_bisects_a_long_game_around_positions_that_resist(monkeypatch):
    asked = []

    def pretend(index, budget):
        asked.append(index)
        if 1500 < index < 2900 or (index == 3001 and budget.positions < 100_000):
            return Solution(Verdict.UNKNOWN)
        return Solution(Verdict.WINNABLE if index <= 3000 else Verdict.UNWINNABLE)

    monkeypatch.setattr(turning, "solve", pretend)
    assert last_winnable(range(5000), None, NO_HURRY) == Turning(3000, (), certain=True)
    assert len(asked) < 50

"""Finding a deal that can be won, of a chosen level or of any."""

import time
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from ..rules.deals import deal
from ..rules.position import Move
from ..rules.variants import Variant
from .board import board_of
from .budget import Budget, Meter
from .easier_game import might_win
from .levels import Level, grade, has_level
from .verdicts import Verdict, solve

# Enough for nearly every winnable deal, so that new games are not just the easy ones.
POSITIONS_PER_DEAL = 3000


class GradedDeal(NamedTuple):
    seed: int
    line: tuple[Move, ...]
    level: Level


def first_winnable(
    variant: Variant, seeds: Iterable[int], seconds: float
) -> tuple[int, tuple[Move, ...]] | None:
    """The first seed that a fixed amount of search wins, with its line.

    The clock can end the hunt but never skips a seed, so a slow machine makes the same choice as a
    fast one, or none.
    """
    deadline = time.monotonic() + seconds
    return _first_won(variant, _until(deadline, seeds), deadline)


def first_of_level(
    variant: Variant, level: Level | None, seeds: Iterable[int], seconds: float
) -> GradedDeal | None:
    """As `first_winnable`, among the deals of one level, or of any level if that is None."""
    deadline = time.monotonic() + seconds
    seeds = _until(deadline, seeds)
    if level is not None:
        # Ruling a level out is much quicker than finding a win, so it comes first.
        seeds = (seed for seed in seeds if _has_level_if_winnable(variant, seed, level))
    found = _first_won(variant, seeds, deadline)
    if found is None:
        return None
    seed, line = found
    return GradedDeal(seed, line, level or grade(variant, seed))


def _until(deadline: float, seeds: Iterable[int]) -> Iterator[int]:
    return takewhile(lambda _: time.monotonic() < deadline, seeds)


def _first_won(
    variant: Variant, seeds: Iterable[int], deadline: float
) -> tuple[int, tuple[Move, ...]] | None:
    for seed in seeds:
        budget = Budget(deadline - time.monotonic(), POSITIONS_PER_DEAL)
        solution = solve(deal(variant, seed), budget)
        if solution.verdict is Verdict.WINNABLE:
            return seed, solution.line
    return None


def _has_level_if_winnable(variant: Variant, seed: int, level: Level) -> bool:
    start = board_of(deal(variant, seed))
    # When only Kings take spaces, most deals are lost, and this small search shows it.
    if variant.kings_only and not might_win(start, variant, Meter(Budget())):
        return False
    return has_level(start, variant, seed, level)

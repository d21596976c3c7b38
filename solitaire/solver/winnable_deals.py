"""Finding a deal that can be won."""

import time
from collections.abc import Iterable

from ..rules.deals import deal
from ..rules.position import Move
from ..rules.variants import Variant
from .budget import Budget
from .verdicts import Verdict, solve

# Enough for nearly every winnable deal, so that new games are not just the easy ones.
POSITIONS_PER_DEAL = 3000


def first_winnable(
    variant: Variant, seeds: Iterable[int], seconds: float
) -> tuple[int, tuple[Move, ...]] | None:
    """The first seed that a fixed amount of search wins, with its line.

    The clock can end the hunt but never skips a seed, so a slow machine makes the same choice as a
    fast one, or none.
    """
    deadline = time.monotonic() + seconds
    for seed in seeds:
        left = deadline - time.monotonic()
        if not left > 0:
            break
        solution = solve(deal(variant, seed), Budget(left, POSITIONS_PER_DEAL))
        if solution.verdict is Verdict.WINNABLE:
            return seed, solution.line
    return None

"""Finding the move that lost a game."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from ..rules.position import Move, Position
from .budget import Budget
from .verdicts import Verdict, solve

_FIRST_EFFORT = 2000  # positions for each search
_EFFORT_GROWTH = 4


@dataclass(frozen=True, slots=True)
class Turning:
    index: int | None  # of the last position proved winnable
    line: tuple[Move, ...] | None  # the win from there, unless the caller knew it already
    certain: bool  # whether every later position is proved lost


def last_winnable(positions: Sequence[Position], known: int | None, seconds: float) -> Turning:
    """The last winnable position of a game, given the index of one that is known to be.

    Every position before a winnable one is winnable, so this bisects. A position that resists is
    set aside, since a neighbour may settle it cheaply, and is tried harder only if none does.
    """
    deadline = time.monotonic() + seconds
    won, lost = -1 if known is None else known, len(positions)
    line = None
    effort = _FIRST_EFFORT
    resisted: list[int] = []
    while lost - won > 1 and (left := deadline - time.monotonic()) > 0:
        index = _next_to_try(won, lost, resisted)
        if index is None:
            effort *= _EFFORT_GROWTH
            resisted.clear()
            continue
        solution = solve(positions[index], Budget(left, effort))
        if solution.verdict is Verdict.WINNABLE:
            won, line = index, solution.line
        elif solution.verdict is Verdict.UNWINNABLE:
            lost = index
        else:
            resisted.append(index)
    return Turning(won if won >= 0 else None, line, certain=lost - won == 1)


def _next_to_try(won: int, lost: int, resisted: list[int]) -> int | None:
    """The middle of the untried stretch that follows the wins, else of that before the losses."""
    undecided = [index for index in resisted if won < index < lost]
    for low, high in (won, min(undecided, default=lost)), (max(undecided, default=won), lost):
        if high - low > 1:
            return (low + high) // 2
    return None

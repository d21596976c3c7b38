"""The solver's answer about one position."""

from dataclasses import dataclass
from enum import StrEnum

from ..rules.position import Move, Position
from .board import board_of
from .budget import Budget, Meter, OutOfBudgetError
from .search import find_win


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Solution:
    verdict: Verdict
    line: tuple[Move, ...] = ()  # the win, if there is one


def solve(position: Position, budget: Budget) -> Solution:
    """Whether the position can be won by someone who sees every card."""
    if position.is_won:
        return Solution(Verdict.WINNABLE)
    meter = Meter(budget)
    try:
        line = find_win(board_of(position), position.variant, meter)
    except OutOfBudgetError:
        return Solution(Verdict.UNKNOWN)
    if line is None:
        return Solution(Verdict.UNWINNABLE)
    if not position.after(line).is_won:
        raise AssertionError("The solver's line does not win under the rules.")
    return Solution(Verdict.WINNABLE, tuple(line))

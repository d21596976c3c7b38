"""Auto-finish: a win found quickly enough to look for after every move."""

from ..rules.position import Move, Position
from .budget import Budget
from .verdicts import Verdict, solve

_BUDGET = Budget(positions=200)  # about 3 ms


def finishing_line(position: Position) -> tuple[Move, ...] | None:
    """A winning line, if the player can see every card and a tiny search finds one."""
    if not position.is_all_visible:
        return None
    solution = solve(position, _BUDGET)
    return solution.line if solution.verdict is Verdict.WINNABLE else None

"""The search for a win. Plans settle the game after the reserve, so this finds when to deal it."""

from itertools import chain, islice

from ..rules.position import DEAL, Move
from ..rules.variants import Variant
from .before_deal import Route, boards_before_deal, line_of
from .board import DEAL_STEP, RESERVE, Board, play
from .budget import Meter
from .easier_table import Plan
from .plans import find_plan, moves_of

# Work goes in rounds that grow, so that no one hard board holds up an easy win from another.
_FIRST_EFFORT = 1000  # positions for each plan
_EFFORT_PER_BOARD = 50  # a round takes one new board for this much effort
_GROWTH = 4


def find_win(start: Board, variant: Variant, meter: Meter) -> list[Move] | None:
    """A winning line, or None if there is none."""
    if (found := _search(start, variant, meter)) is None:
        return None
    to_deal, dealt, plan = found
    return to_deal + moves_of(dealt, plan)


def can_win(start: Board, variant: Variant, meter: Meter) -> bool:
    return _search(start, variant, meter) is not None


def _search(start: Board, variant: Variant, meter: Meter) -> tuple[list[Move], Board, Plan] | None:
    """The moves that leave nothing to deal, the board that they lead to, and its plan."""
    if variant.has_open_reserve or not start[RESERVE]:
        plan = find_plan(start, variant, meter)
        return None if plan is None else ([], start, plan)

    boards = boards_before_deal(start, variant, meter)
    undecided: list[tuple[Board, Route | None]] = []
    has_plan = False
    effort = _FIRST_EFFORT
    while True:
        if not has_plan:
            with meter.at_most(effort):
                if find_plan(start, variant, meter) is None:
                    return None
                has_plan = True
        retries, undecided = undecided, []
        tried = 0
        for board, route in chain(retries, islice(boards, effort // _EFFORT_PER_BOARD)):
            tried += 1
            undecided.append((board, route))
            dealt = play(board, DEAL_STEP)
            with meter.at_most(effort):
                if (plan := find_plan(dealt, variant, meter)) is not None:
                    return [*line_of(route), DEAL], dealt, plan
                undecided.pop()
        if not tried:
            return None
        effort *= _GROWTH

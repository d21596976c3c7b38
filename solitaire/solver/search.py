"""The search for a win."""

from ..rules.position import Move
from .board import DEAL_STEP, DOWN, KINGS, RESERVE, WON, Board, Step, key_of, move_of, play
from .budget import Meter, OutOfBudgetError
from .easier_game import might_win
from .steps import steps_into_spaces, steps_onto_suit

MOST_REMEMBERED = 300_000


def find_win(start: Board, kings_only: bool, meter: Meter) -> list[Move] | None:
    """A winning line, or None if there is none."""
    if start == WON:
        return []
    if not might_win(start, kings_only):
        return None
    seen = {key_of(start)}
    path = [(start, _steps(start, kings_only))]
    line: list[Move] = []
    while path:
        board, steps = path[-1]
        if not steps:
            path.pop()
            del line[-1:]
            continue
        step = steps.pop()
        child = play(board, step)
        if child == WON:
            return [*line, move_of(board, step)]
        if (key := key_of(child)) not in seen:
            meter.spend()
            seen.add(key)
            if len(seen) > MOST_REMEMBERED:
                raise OutOfBudgetError
            if might_win(child, kings_only):
                line.append(move_of(board, step))
                path.append((child, _steps(child, kings_only)))
    return None


def _steps(board: Board, kings_only: bool) -> list[Step]:
    def promise(step: Step) -> int:
        source, row, target = step
        if source == RESERVE:
            return 0
        card, under = board[source][row], board[source][row - 1]
        if board[target]:
            return 5 if under >= DOWN else 4
        return 3 if under >= DOWN else 2 if card in KINGS else -1 if under == card + 1 else 1

    steps = steps_onto_suit(board) + steps_into_spaces(board, kings_only)
    return sorted([*steps, DEAL_STEP] if board[RESERVE] else steps, key=promise)

"""The hint: the most helpful move, with ties broken by playing out guesses at the unseen cards."""

from contextlib import suppress

from ..rules.position import DEAL, Move, Position
from .board import DEAL_STEP, RESERVE, WON, Board, Step, board_of, move_of, play
from .budget import Budget, Meter, OutOfBudgetError
from .easier_game import might_win
from .guesses import guesses
from .helpful_steps import most_helpful_steps

_BUDGET = Budget(positions=6000)
_MOST_GUESSES = 300
_MOST_PLAYED = 48
# Most ties are between moves that can be made in either order, and show it early.
_PLAYED_TO_SEE_NO_DIFFERENCE = 6


def suggest(position: Position) -> Move | None:
    """The same move for all positions that look alike to the player, or None if nothing helps."""
    board, kings_only = board_of(position), position.variant.kings_only
    steps = most_helpful_steps(board, kings_only)
    if not steps:
        return DEAL if position.reserve else None
    return move_of(board, steps[0] if len(steps) == 1 else _vote(board, steps, kings_only))


def _vote(board: Board, steps: list[Step], kings_only: bool) -> Step:
    """The step that goes on to win for the most guesses; of equals, the first."""
    wins = [0] * len(steps)
    meter = Meter(_BUDGET)
    played = 0
    differs = False
    with suppress(OutOfBudgetError):
        for guess in guesses(board, _MOST_GUESSES):
            # Most guesses are lost whatever is played, and this is the cheap way to tell.
            if kings_only and not might_win(guess, kings_only, meter):
                continue
            known: dict[Board, bool] = {}
            results = [_plays_out(play(guess, step), kings_only, known, meter) for step in steps]
            wins = [count + won for count, won in zip(wins, results, strict=True)]
            differs |= len(set(results)) > 1
            played += 1
            if played >= (_MOST_PLAYED if differs else _PLAYED_TO_SEE_NO_DIFFERENCE):
                break
    return steps[wins.index(max(wins))]


def _plays_out(board: Board, kings_only: bool, known: dict[Board, bool], meter: Meter) -> bool:
    """Whether always taking the first helpful step wins. Play-outs that meet share their end."""
    passed = []
    while board not in known:
        meter.spend()
        passed.append(board)
        if steps := most_helpful_steps(board, kings_only):
            board = play(board, steps[0])
        elif board[RESERVE]:
            board = play(board, DEAL_STEP)
        else:
            known[board] = board == WON
    known.update(dict.fromkeys(passed, known[board]))
    return known[board]

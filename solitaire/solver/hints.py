"""The hint: the most helpful move, with ties broken by a vote among guesses at the unseen cards."""

from contextlib import suppress

from ..rules.cards import DECK
from ..rules.position import DEAL, Move, Position
from ..rules.variants import Variant
from .board import DOWN, GAP, Board, Step, board_of, move_of, play
from .budget import Budget, Meter, OutOfBudgetError
from .easier_game import easier_win
from .easier_table import EasierTable
from .guesses import guesses
from .helpful_steps import most_helpful_steps
from .plans import find_plan

_BUDGET = Budget(positions=4000)
_MOST_GUESSES = 400
_MOST_VOTERS = 64


def suggest(position: Position) -> Move | None:
    """The same move for all positions that look alike to the player, or None if nothing helps."""
    board, variant = board_of(position), position.variant
    steps = most_helpful_steps(board, variant)
    if not steps:
        return DEAL if position.can_deal else None
    # Of equal steps, one onto its suit goes first, and of those one that empties its column.
    steps.sort(key=lambda step: (not board[step[2]], step[1] > 0))
    return move_of(board, steps[0] if len(steps) == 1 else _vote(board, steps, variant))


def _vote(board: Board, steps: list[Step], variant: Variant) -> Step:
    """The step that leaves hope for the most guesses; of equals, the first."""
    ballot = _guessing_ballot if max(b"".join(board)) >= DOWN else _planning_ballot
    meter = Meter(_BUDGET)
    ballots: list[list[bool]] = []
    with suppress(OutOfBudgetError):
        for guess in guesses(board, variant, _MOST_GUESSES):
            if marks := ballot(guess, steps, variant, meter):
                ballots.append(marks)
            if len(ballots) == _MOST_VOTERS:
                break
    votes = [sum(marks[at] for marks in ballots) for at in range(len(steps))]
    return steps[votes.index(max(votes))]


def _planning_ballot(guess: Board, steps: list[Step], variant: Variant, meter: Meter) -> list[bool]:
    """With no card face down there are only a few guesses, so each can have a real search."""
    return [find_plan(play(guess, step), variant, meter) is not None for step in steps]


def _guessing_ballot(guess: Board, steps: list[Step], variant: Variant, meter: Meter) -> list[bool]:
    """Whether the easier game has hope after each step. Empty if it had none before."""
    start = EasierTable.of(guess, variant)
    if variant.kings_only and easier_win(start.copy(), frozenset(), variant, meter) is None:
        return []
    marks = []
    for source, row, target in steps:
        table = start.copy()
        table.move(guess[source][row], guess[target][-1] if guess[target] else GAP)
        if variant.kings_only:
            marks.append(easier_win(table, frozenset(), variant, meter) is not None)
        else:
            marks.append(_spaces_last(table, meter))
    return marks


def _spaces_last(table: EasierTable, meter: Meter) -> bool:
    """Whether spending each space on turning a card, as hints do, turns them all with one to spare.

    A search would nearly always win Wasp, because it knows which card is worth turning.
    """
    while True:
        meter.spend()
        table.make_harmless_moves(tracked=())
        if not table.spaces:
            return False
        card = next(filter(table.covers_hidden_card, DECK), None)
        if card is None:
            return True
        table.move(card, GAP)

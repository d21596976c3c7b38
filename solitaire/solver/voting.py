"""Breaking ties between moves, by a vote among guesses at the unseen cards."""

from contextlib import suppress

from ..rules.cards import DECK
from ..rules.variants import Variant
from .board import DOWN, GAP, Board, Step, play
from .budget import Budget, Meter, OutOfBudgetError
from .easier_game import easier_win
from .easier_table import EasierTable
from .guesses import guesses
from .plans import find_plan

_BUDGET = Budget(positions=4000)
_MOST_GUESSES = 400
_MOST_VOTERS = 64


def vote(board: Board, steps: list[Step], variant: Variant) -> list[Step]:
    """The steps, led by the one that leaves hope for the most guesses."""
    if len(steps) < 2:
        return steps
    # Of equal steps, one onto its suit goes first, and of those one that empties its column.
    steps = sorted(steps, key=lambda step: (not board[step[2]], step[1] > 0))
    ballot = _guessing_ballot if max(b"".join(board)) >= DOWN else _planning_ballot
    meter = Meter(_BUDGET)
    ballots: list[list[bool]] = []
    with suppress(OutOfBudgetError):
        for guess in guesses(board, variant, _MOST_GUESSES):
            if marks := ballot(guess, steps, variant, meter):
                ballots.append(marks)
            if len(ballots) == _MOST_VOTERS:
                break
    votes = {step: sum(marks[at] for marks in ballots) for at, step in enumerate(steps)}
    return sorted(steps, key=lambda step: -votes[step])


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

"""Tightening the easier game, until it is lost or its win survives real piles."""

from ..rules.cards import Card
from ..rules.position import Move
from ..rules.variants import Variant
from .board import DOWN, GAP, RESERVE, Board, play
from .budget import Meter
from .easier_game import easier_win
from .easier_table import TO_SPACE, EasierTable, Plan


def find_plan(board: Board, variant: Variant, meter: Meter) -> Plan | None:
    """A win that is real, except that a dealt reserve covers nothing. None proves the board lost.

    Few of a game's piles ever get in the way. Tracking only those that spoiled an earlier plan
    spares the search all the orders in which the other moves could be made.
    """
    start = EasierTable.of(board, variant)
    tracked: set[Card] = set()
    while (plan := easier_win(start.copy(), tracked, variant, meter)) is not None:
        obstacles = _obstacles(start, plan, tracked)
        if not obstacles:
            return plan
        tracked |= min(obstacles, key=len)
    return None


def _obstacles(start: EasierTable, plan: Plan, tracked: set[Card]) -> list[set[Card]]:
    """For each move that a real pile would block, the untracked cards that built that pile."""
    piles = start.piles[:]
    moved: set[Card] = set()
    obstacles = []
    for card in plan:
        if card >= TO_SPACE:
            piles[card - TO_SPACE] = GAP
            continue
        lower, pile = card + 1, []
        while lower < DOWN and lower != card:
            pile.append(lower)
            lower = piles[lower]
        if lower == card:
            obstacles.append(moved.intersection(pile) - tracked)
            piles[card] = GAP
        else:
            piles[card] = card + 1
            moved.add(card)
    return obstacles


def moves_of(board: Board, plan: Plan) -> list[Move]:
    """The plan as real moves, on a board that has nothing left to deal."""
    moves = []
    for entry in plan:
        card, to_space = entry % TO_SPACE, entry >= TO_SPACE
        source, target = RESERVE, 0
        for column, pile in enumerate(board[:RESERVE]):
            if card in pile:
                source = column
            elif not pile if to_space else card + 1 in pile:
                target = column
        moves.append(Move(card, target))
        board = play(board, (source, board[source].index(card), target))
    return moves

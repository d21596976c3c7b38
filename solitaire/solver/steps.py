"""The legal moves of a board."""

from ..rules.position import COLUMNS
from .board import ACES, DOWN, GAP, GAP_BYTE, KINGS, RESERVE, RESERVE_COLUMNS, Board, Step


def steps_onto_suit(board: Board) -> list[Step]:
    columns = board[:COLUMNS]
    table = GAP_BYTE.join(columns)
    steps = []
    for target, pile in enumerate(columns):
        if pile and (parent := pile[-1]) not in ACES and (at := table.find(parent - 1)) >= 0:
            source = table.count(GAP, 0, at)
            if source != target:
                steps.append((source, board[source].index(parent - 1), target))
    return steps


def distinct_spaces(board: Board) -> list[int]:
    """The empty columns, from the right, without those that are interchangeable with another."""
    spaces = [column for column in reversed(range(COLUMNS)) if not board[column]]
    if board[RESERVE]:
        return spaces[:1] + [column for column in spaces[1:] if column < RESERVE_COLUMNS]
    return spaces[:1]


def steps_into_spaces(board: Board, kings_only: bool) -> list[Step]:
    if board.index(b"") == RESERVE if b"" in board else True:
        return []
    spaces = distinct_spaces(board)
    return [
        (source, row, target)
        for source, pile in enumerate(board[:COLUMNS])
        for row, card in enumerate(pile)
        if row and (card in KINGS if kings_only else card < DOWN)
        for target in spaces
    ]

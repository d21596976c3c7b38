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
    """The rightmost empty column, and any others that the reserve is still to land on."""
    spaces = [column for column in reversed(range(COLUMNS)) if not board[column]]
    return spaces[:1] + [
        column for column in spaces[1:] if column < RESERVE_COLUMNS and board[RESERVE]
    ]


def steps_into(spaces: list[int], board: Board, kings_only: bool) -> list[Step]:
    return [
        (source, row, target)
        for target in spaces
        for source, pile in enumerate(board[:COLUMNS])
        for row, card in enumerate(pile)
        if row and (card in KINGS if kings_only else card < DOWN)
    ]


def splits_pair(board: Board, step: Step) -> bool:
    """Whether the step takes a card off its face-up parent."""
    source, row, _ = step
    card = board[source][row]
    return row > 0 and board[source][row - 1] == card + 1 and card not in KINGS

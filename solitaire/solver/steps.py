"""The legal moves of a board."""

from functools import cache

from ..rules.cards import DECK
from ..rules.variants import Variant
from .board import ACES, GAP, GAP_BYTE, KINGS, RESERVE, Board, Step


def steps_onto_suit(board: Board, variant: Variant) -> list[Step]:
    columns = board[:RESERVE]
    table = GAP_BYTE.join(columns)
    held = open_reserve(board, variant)
    steps = []
    for target, pile in enumerate(columns):
        if pile and (parent := pile[-1]) not in ACES:
            if (at := table.find(parent - 1)) >= 0:
                source = table.count(GAP, 0, at)
                if source != target:
                    steps.append((source, board[source].index(parent - 1), target))
            elif parent - 1 in held:
                steps.append((RESERVE, held.index(parent - 1), target))
    return steps


def open_reserve(board: Board, variant: Variant) -> bytes:
    return board[RESERVE] if variant.has_open_reserve else b""


def distinct_spaces(board: Board) -> list[int]:
    """The rightmost empty column, and any others that dealing the reserve would land on."""
    spaces = [column for column, pile in enumerate(board[:RESERVE]) if not pile][::-1]
    return spaces[:1] + [column for column in spaces[1:] if column < len(board[RESERVE])]


def steps_into(spaces: list[int], board: Board, variant: Variant) -> list[Step]:
    if not spaces:
        return []
    takers = space_takers(variant)
    starts = [
        (source, row)
        for source, pile in enumerate(board[:RESERVE])
        for row, card in enumerate(pile)
        if row and card in takers
    ]
    starts += [
        (RESERVE, row) for row, card in enumerate(open_reserve(board, variant)) if card in takers
    ]
    return [(source, row, target) for target in spaces for source, row in starts]


@cache
def space_takers(variant: Variant) -> bytes:
    return bytes(card for card in DECK if variant.takes_empty_column(card))


def splits_pair(board: Board, step: Step) -> bool:
    """Whether the step takes a card off its face-up parent."""
    source, row, _ = step
    card = board[source][row]
    return (
        source != RESERVE and row > 0 and board[source][row - 1] == card + 1 and card not in KINGS
    )

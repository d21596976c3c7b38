"""Which moves a hint may name. No answer here depends on which card is face down."""

from ..rules.position import Move, Position
from ..rules.variants import Variant
from .board import ACES, DOWN, KINGS, RESERVE, Board, Step, board_of, ends_with_run, move_of
from .steps import distinct_spaces, open_reserve, splits_pair, steps_into, steps_onto_suit


def helpful_steps(board: Board, variant: Variant) -> list[Step]:
    """The steps onto a suit, and those that put a space to some use.

    None of them takes a card off its face-up parent, so each card moves at most twice, to a space
    and then onto its suit. That is why hints cannot go in a circle.
    """
    steps = steps_onto_suit(board, variant)
    if spaces := distinct_spaces(board):
        placeable = {(source, row) for source, row, _ in steps}
        steps += [
            step
            for step in steps_into(spaces[:1], board, variant)
            if step[:2] not in placeable and worth_a_space(board, step, variant)
        ]
    return steps


def helpful_moves(position: Position) -> list[Move]:
    board = board_of(position)
    return [move_of(board, step) for step in helpful_steps(board, position.variant)]


def worth_a_space(board: Board, step: Step, variant: Variant) -> bool:
    source, row, _ = step
    return not splits_pair(board, step) and (
        board[source][row] in KINGS
        or turns_card(board, step)
        or _lets_new_card_on(board, step, variant)
        or completes_run(board, step)
    )


def completes_run(board: Board, step: Step) -> bool:
    source, row, target = step
    pile = board[source]
    if source == RESERVE:
        return ends_with_run(board[target] + pile[row : row + 1])
    return ends_with_run(board[target] + pile[row:]) or ends_with_run(pile[:row])


def turns_card(board: Board, step: Step) -> bool:
    source, row, _ = step
    return row > 0 and board[source][row - 1] >= DOWN


def _lets_new_card_on(board: Board, step: Step, variant: Variant) -> bool:
    """Onto the card that a move to a space uncovers, or onto the last card that it takes along."""
    source, row, _ = step
    in_play = b"".join(board[:RESERVE]) + open_reserve(board, variant)
    if source == RESERVE:
        return board[source][row] not in ACES and board[source][row] - 1 in in_play
    left, taken = board[source][:row], board[source][-1]
    uncovered = left[-1]
    if taken not in ACES and taken - 1 in left:
        return True
    return uncovered not in ACES and uncovered - 1 not in left and uncovered - 1 in in_play

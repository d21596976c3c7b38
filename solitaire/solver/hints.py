"""The hint."""

from ..rules.position import DEAL, Move, Position
from .board import DOWN, KINGS, board_of, move_of, play
from .helpful_steps import most_helpful_steps


def suggest(position: Position) -> Move | None:
    board = board_of(position)
    ranked = []
    for step in most_helpful_steps(board, position.variant.kings_only):
        source, row, target = step
        turns = board[source][row - 1] >= DOWN and row > 0
        if board[target] or turns or board[source][row] in KINGS:
            ranked.append((sum(map(len, play(board, step))), not turns, step))
    if ranked:
        return move_of(board, min(ranked)[-1])
    return DEAL if position.reserve else None

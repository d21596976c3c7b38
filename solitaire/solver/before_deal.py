"""Every board that can be reached without dealing the reserve."""

import zlib
from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from ..rules.position import Move
from ..rules.variants import Variant
from .board import KINGS, Board, Step, key_of, move_of, play
from .budget import Meter, check_room
from .easier_game import might_win
from .steps import distinct_spaces, splits_pair, steps_into, steps_onto_suit

_SCATTER = 20  # how many moves shallower a board may be, and still jump the queue
_PARKING_DETOUR, _SPLITTING_DETOUR = 1, 3


class Route(NamedTuple):
    """The way to a board. It shares its earlier part with other routes, to save memory."""

    earlier: "Route | None"
    move: Move


def line_of(route: Route | None) -> list[Move]:
    moves = []
    while route is not None:
        route, move = route
        moves.append(move)
    return moves[::-1]


def boards_before_deal(
    start: Board, variant: Variant, meter: Meter
) -> Iterator[tuple[Board, Route | None]]:
    """Each reachable board once, save those that the easier game proves lost.

    Boards that need no shuffling through spaces come first, which keeps lines short. Among those
    the order is roughly deepest first, but scattered, because neighbours tend to fail alike.
    """
    seen = {key_of(start)}
    queue: list[tuple[int, int, int, int, Board, Route | None]] = [(0, 0, 0, 0, start, None)]
    while queue:
        detours, _, _, depth, board, route = heappop(queue)
        if not might_win(board, variant, meter):
            continue
        yield board, route
        steps = steps_onto_suit(board, variant) + steps_into(distinct_spaces(board), board, variant)
        for step in steps:
            child = play(board, step)
            if (key := key_of(child)) not in seen:
                seen.add(key)
                rank = detours + _detour(board, step), zlib.crc32(key) % _SCATTER - depth, len(seen)
                heappush(queue, (*rank, depth + 1, child, Route(route, move_of(board, step))))
        check_room(seen)


def _detour(board: Board, step: Step) -> int:
    source, row, target = step
    if board[target] or board[source][row] in KINGS:
        return 0
    return _SPLITTING_DETOUR if splits_pair(board, step) else _PARKING_DETOUR

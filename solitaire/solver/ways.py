"""The ways from a move to the next card that shows. None depends on which card that is."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import accumulate, islice
from typing import TypeAlias

from ..rules.position import Move
from ..rules.variants import Variant
from .board import DEAL_STEP, RESERVE, Board, Step, move_of, play, step_of
from .guesses import count_unseen
from .helpful_steps import helpful_steps

Way: TypeAlias = tuple[Step, ...]

_MOST_WAYS = 12  # from one step
_MOST_BOARDS = 40  # to look for them from


def follow(board: Board, way: Way) -> Board:
    return reduce(play, way, board)


def moves_along(board: Board, way: Way) -> tuple[Move, ...]:
    return tuple(map(move_of, accumulate(way, play, initial=board), way))


def helpful_ways(board: Board, first: Step, variant: Variant) -> Iterator[Way]:
    """The shortest few that go on by helpful steps or the reserve, one for each result.

    With nothing left to show, the step is the whole way.
    """
    return islice(_shortest_first(board, first, variant), _MOST_WAYS)


def _shortest_first(board: Board, first: Step, variant: Variant) -> Iterator[Way]:
    unseen, after = count_unseen(board, variant), play(board, first)
    if not unseen or count_unseen(after, variant) < unseen:
        yield (first,)
        return
    deal = [DEAL_STEP] if board[RESERVE] and not variant.has_open_reserve else []
    queue: list[tuple[Way, Board]] = [((first,), after)]
    seen = {board, after}
    for way, reached in queue:
        for step in helpful_steps(reached, variant) + deal:
            if (later := play(reached, step)) in seen:
                continue
            seen.add(later)
            if count_unseen(later, variant) < unseen:
                yield (*way, step)
            elif len(queue) < _MOST_BOARDS:
                queue.append(((*way, step), later))


def way_along(board: Board, line: Iterable[Move], variant: Variant) -> Way:
    """The start of a line, as far as the next card that shows."""
    unseen, way = count_unseen(board, variant), []
    for move in line:
        way.append(step_of(board, move))
        board = play(board, way[-1])
        if count_unseen(board, variant) < unseen:
            break
    return tuple(way)

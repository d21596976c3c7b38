"""Every way from a position to the next card that shows, and which of them are safe."""

from dataclasses import dataclass
from typing import TypeAlias

from ..rules.position import Move, Position
from .board import board_of
from .budget import Budget
from .knots import knot_in_sight
from .sample import Sample
from .shares import wilson_interval
from .ways import Way, follow, way_along

Line: TypeAlias = tuple[Move, ...]

# The share of arrangements that may go the other way, for a safe way and for a ruinous one. These
# leave room for chance, so that a fresh sample still finds 95% and a third.
_SAFE_EXCEPTIONS, _RUINOUS_EXCEPTIONS = 0.03, 0.28
_SAMPLE_SIZES = (6, 12, 25, 50, 100, 200, 400, 800, 1600)
_EFFORT, _DRAWING = 20_000, 4000  # positions for one search, and for each winnable arrangement


@dataclass(frozen=True, slots=True)
class Maze:
    """Each position goes by one shortest line to it."""

    positions: dict[Line, Position]
    moves: dict[Line, dict[Move, Line]]  # from each position that shows no new card

    @property
    def exits(self) -> list[Line]:
        return [line for line in self.positions if line not in self.moves]

    def leading_to(self, exits: set[Line]) -> set[Line]:
        """Those exits, and the positions from which one can be reached."""
        found = set(exits)
        while more := {line for line, to in self.moves.items() if found & {*to.values()}} - found:
            found |= more
        return found


def maze_from(start: Position, most: int) -> Maze | None:
    """None if it has more positions than that."""
    maze = Maze({(): start}, {})
    lines: dict[object, Line] = {start.likeness: ()}
    queue: list[Line] = [()]
    for line in queue:
        position, maze.moves[line] = maze.positions[line], {}
        for move in position.legal_moves():
            after = position.play(move)
            to = maze.moves[line][move] = lines.setdefault(after.likeness, (*line, move))
            if to not in maze.positions:
                maze.positions[to] = after
                queue += [] if after.shows_more_than(start) else [to]
        if len(maze.positions) > most:
            return None
    return maze


def safe_exits(maze: Maze) -> set[Line]:
    """None is safe if luck decides any way through, or if a safe way loses as the cards lie."""
    start = maze.positions[()]
    board, variant = board_of(start), start.variant
    sample = Sample(board, variant, Budget(), _EFFORT)
    open_exits = [line for line in maze.exits if not knot_in_sight(start, maze.positions[line])]
    doubtful = {line: way_along(board, line, variant) for line in open_exits}
    safe = {line for line, way in doubtful.items() if sample.can_win(follow(board, way))}
    for size in _SAMPLE_SIZES:
        sample.draw(size, size * _DRAWING)
        if len(sample.winnable) < size and not sample.is_exhaustive:
            break
        for line, way in list(doubtful.items()):
            is_clear = _is_clear(sample, way, is_safe=line in safe)
            if is_clear is False:
                return set()
            if is_clear:
                del doubtful[line]
        if not doubtful:
            return safe
    return set()


def _is_clear(sample: Sample, way: Way, *, is_safe: bool) -> bool | None:
    """Whether the way nearly always goes as it really does. None if it takes a larger sample."""
    allowed, tried = _SAFE_EXCEPTIONS if is_safe else _RUINOUS_EXCEPTIONS, len(sample.winnable)
    exceptions = sum(sample.can_win(follow(each, way)) != is_safe for each in sample.winnable)
    if sample.is_exhaustive and not exceptions:
        return True
    if exceptions > allowed * tried + 1:
        return False
    return wilson_interval(exceptions, tried)[1] <= allowed or None

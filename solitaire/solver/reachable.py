"""A short walk over the positions that can follow one, for explanations."""

from collections.abc import Callable, Iterable, Iterator

from ..rules.position import Move, Position


def reachable_from(
    start: Position,
    most: int,
    moves_of: Callable[[Position], Iterable[Move]] = Position.legal_moves,
) -> Iterator[Position]:
    """The start, then later positions, soonest first. If over `most` come, some may be missing."""
    queue, seen = [start], {start}
    yield start
    for position in queue:
        if len(queue) > most:
            return
        for later in map(position.play, moves_of(position)):
            if later not in seen:
                seen.add(later)
                queue.append(later)
                yield later

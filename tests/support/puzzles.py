"""The ways through a puzzle, found by the rules alone."""

from collections.abc import Iterator

from solitaire.game.game import Line
from solitaire.game.puzzles import Puzzle, book
from solitaire.rules.notation import format_move
from solitaire.rules.position import Position


def unseen_in(position: Position) -> int:
    return sum(position.face_down) + (len(position.reserve) if position.can_deal else 0)


def lines_through(start: Position) -> Iterator[tuple[Line, Position]]:
    """A line to each position that can be reached, up to those that show a new card."""
    queue: list[tuple[Line, Position]] = [((), start)]
    seen = {start}
    for line, position in queue:
        yield line, position
        for move in position.legal_moves() if unseen_in(position) == unseen_in(start) else ():
            if (after := position.play(move)) not in seen:
                seen.add(after)
                queue.append(((*line, move), after))


def solution(puzzle: Puzzle) -> list[str]:
    """The shortest safe way, in notation."""
    return [format_move(move) for move in puzzle.solution]


def first_puzzle(theme: str, fewest_moves: int = 1, variant: str = "scorpion") -> Puzzle:
    fitting = (
        each for each in book().values() if (each.theme, each.variant.key) == (theme, variant)
    )
    return next(each for each in fitting if len(solution(each)) >= fewest_moves)

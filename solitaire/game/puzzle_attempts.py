"""A try at a puzzle. It is played afresh from its actions, so nothing of it is stored."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from ..rules.notation import format_move
from ..rules.position import Move, Position
from .batches import Step
from .events import Event, Quiet, Refused
from .game import Game, Origin
from .puzzles import Puzzle


class PuzzleState(StrEnum):
    OPEN = auto()
    SOLVED = auto()
    FAILED = auto()


class _PuzzleGame(Game):
    """It opens at the puzzle's position, so Undo and Restart go no further back."""

    @property
    def opening(self) -> Position:
        return self.recent[0]


@dataclass(frozen=True, slots=True)
class Attempt:
    puzzle: Puzzle
    game: Game  # before any action that was refused, or that spoils it
    event: Event
    refused: str = ""  # that action's word
    spoiler: Move | None = None

    @property
    def state(self) -> PuzzleState:
        if self.spoiler:
            return PuzzleState.FAILED
        is_solved = self.game.position.shows_more_than(self.puzzle.start)
        return PuzzleState.SOLVED if is_solved else PuzzleState.OPEN

    @property
    def tried(self) -> str:
        """The fewest actions that lead to this game, with its redo line."""
        undone = len(self.game.moves) - self.game.cursor
        return " ".join([*map(format_move, self.game.moves), *["undo"] * undone])


def attempt_at(puzzle: Puzzle, steps: Iterable[Step]) -> Attempt:
    """Plays the steps, until the puzzle is solved or one is refused or spoils it."""
    game: Game = _PuzzleGame(
        puzzle.variant, puzzle.seed, Origin.CHOSEN, (puzzle.start,), key="puzzle"
    )
    event: Event = Quiet()
    for step in steps:
        if game.position.shows_more_than(puzzle.start):
            break
        after, event = step.action(game, 0)
        if isinstance(event, Refused):
            return Attempt(puzzle, game, event, refused=step.word)
        if not puzzle.is_safe(after.position):
            return Attempt(puzzle, game, Quiet(), spoiler=after.played[-1])
        game = after
    return Attempt(puzzle, game, event)

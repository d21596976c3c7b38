"""Whether a player could have seen that a move would lose."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from ..rules.position import Move, Position
from ..rules.variants import Variant
from .board import Board, Step, board_of, play, step_of
from .budget import Budget, Meter, OutOfBudgetError
from .guesses import count_arrangements, guesses
from .knots import Knot, knot_in_sight
from .search import can_win

ENOUGH_FOR_ODDS = 24
MOST_TRIED = 100  # of a move that has lost every time so far
MOST_GUESSES = 20_000
FEWEST_TO_BLAME = 20  # a move that works 3 times in 10 loses this many less than once in 1,000

_FIRST_EFFORT = 1500  # positions for each search
_EFFORT_GROWTH = 4


class Blame(StrEnum):
    SEEN = "seen"  # the move lost however the unseen cards lay
    HIDDEN = "hidden"  # it would have worked had they lain otherwise
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Judgement:
    blame: Blame
    tried: int  # arrangements of the unseen cards that could be won before the move
    kept: int  # how many of those still can after it
    knot: Knot | None = None  # tied by the move, among cards that the player could see
    is_exhaustive: bool = field(default=False, compare=False)  # no arrangement was left out


def judge(before: Position, move: Move, seconds: float) -> Judgement:
    """Try a losing move on arrangements of the cards that the player could not see.

    The clock can cut the evidence short, which gives UNKNOWN, but never skips an arrangement.
    """
    knot = knot_in_sight(before, before.play(move))
    board, variant = board_of(before), before.variant
    trial = _Trial(variant, step_of(board, move), time.monotonic() + seconds)
    trial.run(_arrangements(board, variant))
    is_exhaustive = trial.decided == count_arrangements(board, variant)
    was_thorough = trial.tried >= FEWEST_TO_BLAME or (trial.tried and is_exhaustive)
    if trial.kept:
        blame = Blame.HIDDEN
    elif knot or (was_thorough and not trial.undecided):
        blame = Blame.SEEN
    else:
        blame = Blame.UNKNOWN
    return Judgement(blame, trial.tried, trial.kept, knot, is_exhaustive)


def _arrangements(board: Board, variant: Variant) -> Iterator[Board]:
    """The true one is among them, so that a move that lost is never said to work every time."""
    yield board
    yield from (guess for guess in guesses(board, variant, MOST_GUESSES) if guess != board)


@dataclass(slots=True)
class _Trial:
    variant: Variant
    step: Step
    deadline: float
    tried: int = 0
    kept: int = 0
    decided: int = 0  # arrangements whose fate after the move is known
    undecided: list[Board] = field(default_factory=list)

    def run(self, arrangements: Iterator[Board]) -> None:
        effort = _FIRST_EFFORT
        for board in arrangements:
            if self._try(board, effort) is None and self._has_time():
                self.undecided.append(board)
            if self.tried >= (ENOUGH_FOR_ODDS if self.kept else MOST_TRIED) or not self._has_time():
                break
        # Any one of these might clear the player.
        while self.undecided and not self.kept and self._has_time():
            effort *= _EFFORT_GROWTH
            self.undecided = [board for board in self.undecided if self._try(board, effort) is None]

    def _try(self, board: Board, effort: int) -> bool | None:
        """Count the arrangement, and say whether it can be won after the move."""
        survives = self._can_win(play(board, self.step), effort)
        if survives is not None:
            self.decided += 1
            self.kept += survives
            self.tried += bool(survives or self._can_win(board, effort))
        return survives

    def _can_win(self, board: Board, effort: int) -> bool | None:
        meter = Meter(Budget(self.deadline - time.monotonic(), effort))
        try:
            return can_win(board, self.variant, meter)
        except OutOfBudgetError:
            return None

    def _has_time(self) -> bool:
        return time.monotonic() < self.deadline

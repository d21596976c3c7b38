"""The arrangements of the unseen cards that can be won, on which moves are tried."""

import math
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from ..rules.position import Move
from ..rules.variants import Variant
from .board import Board
from .budget import Budget, Meter, OutOfBudgetError
from .guesses import count_arrangements, guesses
from .search import can_win, find_win

MOST_GUESSES = 20_000
_SETTING_UP = 3  # what it costs to begin a search, in positions

T = TypeVar("T")


class Sample:
    """It depends only on what the player can see, and pays for every search from one budget.

    One search may visit `effort` positions. Any call may raise `OutOfBudgetError`.
    """

    def __init__(self, board: Board, variant: Variant, budget: Budget, effort: int) -> None:
        self.board = board
        self.variant = variant
        self.effort = effort
        self.winnable: list[Board] = []
        self.undecided: list[Board] = []
        self.losses: Counter[Board] = Counter()  # how many tries each winnable one has defeated
        self._meter = Meter(budget)
        self._guesses = guesses(board, variant, MOST_GUESSES)
        self._undrawn = count_arrangements(board, variant)
        self._known: dict[Board, tuple[bool | None, int]] = {}

    @property
    def is_exhaustive(self) -> bool:
        return not (self._undrawn or self.undecided)

    def draw(self, size: int, positions: float = math.inf) -> None:
        """Grow to that many winnable arrangements, or as far as that many positions allow."""
        limit = self._meter.spent + positions
        while len(self.winnable) < size and self._meter.spent < limit:
            if (guess := next(self._guesses, None)) is None:
                return
            if verdict := self.can_win(guess):
                self.winnable.append(guess)
            elif verdict is None:
                self.undecided.append(guess)
            self._undrawn -= 1

    def can_win(self, board: Board) -> bool | None:
        """None if the effort does not settle it."""
        verdict, effort = self._known.get(board, (None, 0))
        if verdict is None and effort < self.effort:
            verdict = self._search(can_win, board)
            self._known[board] = verdict, self.effort
        return verdict

    def find_win(self, board: Board) -> list[Move] | None:
        return self._search(find_win, board) if self.can_win(board) else None

    def _search(self, search: Callable[[Board, Variant, Meter], T], board: Board) -> T | None:
        part = self._meter.part(self.effort)
        try:
            return search(board, self.variant, part)
        except OutOfBudgetError:
            return None
        finally:
            self._meter.spend(part.spent + _SETTING_UP)

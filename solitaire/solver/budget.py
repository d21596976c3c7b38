"""How long a search may go on."""

import math
import time
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Budget:
    """Whichever runs out first ends the search. `positions` alone gives repeatable results."""

    seconds: float | None = None
    positions: int | None = None


class OutOfBudgetError(Exception):
    """The search stopped before it had an answer."""


class Meter:
    """One search's spending, from the moment that the meter is made."""

    def __init__(self, budget: Budget) -> None:
        self._left = math.inf if budget.positions is None else budget.positions
        self._deadline = math.inf if budget.seconds is None else time.monotonic() + budget.seconds

    def spend(self) -> None:
        """Pay for one position."""
        self._left -= 1
        if self._left < 0 or not time.monotonic() < self._deadline:
            raise OutOfBudgetError

"""How long a search may go on."""

import math
import time
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from dataclasses import dataclass

# The most that one table of positions may hold. It keeps a search well under 100 MB.
_MOST_REMEMBERED = 60_000


@dataclass(frozen=True, slots=True)
class Budget:
    """Whichever runs out first ends the search. `positions` alone gives repeatable results."""

    seconds: float | None = None
    positions: int | None = None


class OutOfBudgetError(Exception):
    """The search stopped before it had an answer."""


class _OutOfShareError(Exception):
    """One part of the search has had its share. The rest goes on."""


class Meter:
    """One search's spending, from the moment that the meter is made."""

    def __init__(self, budget: Budget) -> None:
        self.spent = 0
        self._limit = math.inf if budget.positions is None else budget.positions
        self._share_limit = math.inf
        self._deadline = math.inf if budget.seconds is None else time.monotonic() + budget.seconds

    def part(self, positions: int) -> "Meter":
        """A meter for one of many searches, which this one pays for afterwards."""
        left = min(positions, self._limit - self.spent)
        return Meter(Budget(self._deadline - time.monotonic(), int(left)))

    def spend(self, positions: int = 1) -> None:
        self.spent += positions
        if self.spent > self._limit or not time.monotonic() < self._deadline:
            raise OutOfBudgetError
        if self.spent > self._share_limit:
            raise _OutOfShareError

    @contextmanager
    def at_most(self, positions: int) -> Iterator[None]:
        """Abandon the block, and carry on after it, once it has spent this much."""
        self._share_limit = self.spent + positions
        try:
            yield
        except _OutOfShareError:
            pass
        finally:
            self._share_limit = math.inf


def check_room(remembered: Sized) -> None:
    if len(remembered) > _MOST_REMEMBERED:
        raise OutOfBudgetError

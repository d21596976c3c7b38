"""Which of some steps lose however the unseen cards lie."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..rules.variants import Variant
from .blame import FEWEST_TO_BLAME, MOST_GUESSES, MOST_TRIED
from .board import Board, Step, play
from .budget import Budget, Meter, OutOfBudgetError
from .guesses import count_arrangements, guesses
from .search import can_win

_GLANCE = Budget(positions=2500)  # to find a guess that can be won; lost games spend it all
_SCRUTINY = Budget(positions=25_000)  # from then on; only a step that keeps losing spends much


@dataclass(frozen=True, slots=True)
class Veto:
    """The steps before the survivor lost in every arrangement that was tried."""

    survivor: int  # the index of the first step that was seen to win, or past the last
    tried: int  # arrangements that could be won before the step
    is_proved: bool  # whether there are no others

    @property
    def is_convincing(self) -> bool:
        return self.is_proved or self.tried >= FEWEST_TO_BLAME


def find_veto(board: Board, steps: Sequence[Step], variant: Variant) -> Veto | None:
    """Try the steps, best first. None if the budget gave no evidence.

    Guesses come in the order that `judge` takes them, so a step that wins here is not blamed there.
    """
    meter = Meter(_GLANCE)
    survivor, tried, decided = len(steps), 0, 0
    with suppress(OutOfBudgetError):
        for guess in guesses(board, variant, MOST_GUESSES):
            if can_win(guess, variant, meter):
                if not tried:
                    meter = Meter(_SCRUTINY)
                for at, step in enumerate(steps[:survivor]):
                    if can_win(play(guess, step), variant, meter):
                        survivor = at
                        break
                tried += 1
            decided += 1
            if survivor == 0 or tried == MOST_TRIED:
                break
    is_proved = decided == count_arrangements(board, variant)
    return Veto(survivor, tried, is_proved) if tried or is_proved else None

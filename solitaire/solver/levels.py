"""How hard a winnable deal is for a person."""

from collections.abc import Iterator
from enum import StrEnum

from ..rules.deals import deal
from ..rules.variants import Variant
from .board import Board, board_of
from .playouts import playouts


class Level(StrEnum):
    GENTLE = "gentle"
    MEDIUM = "medium"
    HARD = "hard"
    FIENDISH = "fiendish"


PLAYOUTS = 32
# How many of a deal's playouts are won.
WINS = {
    Level.GENTLE: range(30, PLAYOUTS + 1),
    Level.MEDIUM: range(11, 30),
    Level.HARD: range(1, 11),
    Level.FIENDISH: range(1),
}


def grade(variant: Variant, seed: int) -> Level:
    """The level of a deal that is known to be winnable. It is the same on every machine."""
    *_, (level,) = _levels_in_reach(board_of(deal(variant, seed)), variant, seed)
    return level


def has_level(start: Board, variant: Variant, seed: int, level: Level) -> bool:
    """Whether `grade` would give this level, which takes fewer playouts to rule out."""
    return all(level in levels for levels in _levels_in_reach(start, variant, seed))


def _levels_in_reach(start: Board, variant: Variant, seed: int) -> Iterator[list[Level]]:
    """The levels that are still possible after each playout, until one is left."""
    fewest, most = 0, PLAYOUTS
    for won in playouts(start, variant, seed):
        fewest, most = (fewest + 1, most) if won else (fewest, most - 1)
        levels = [
            level for level, wins in WINS.items() if fewest < wins.stop and wins.start <= most
        ]
        yield levels
        if len(levels) == 1:
            return

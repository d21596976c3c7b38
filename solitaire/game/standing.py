"""Where a player stands: the figures that the table shows beside a game."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from ..solver import Level
from .tips import Tip


class Tally(NamedTuple):
    played: int = 0
    won: int = 0


class DailyOffer(NamedTuple):
    """Today's deal of the game's variant, while it is unplayed and is not this game."""

    level: str  # empty until it is known
    streak: int  # days won in a row, up to yesterday


class Standing(NamedTuple):
    deals: str  # what New game deals
    tally: Tally = Tally()  # of the game's variant
    daily: DailyOffer | None = None
    tip: Tip | None = None  # while a first game teaches
    own_key: str = ""  # of the player's own game, if the board has "Back to your game"
    today: date | None = None


class DayResult(StrEnum):
    UNPLAYED = auto()
    BEGUN = auto()
    WON = auto()
    FUTURE = auto()  # or before the first daily deal: there is none to play


class Day(NamedTuple):
    date: date
    result: DayResult
    is_today: bool


@dataclass(frozen=True, slots=True)
class WinSummary:
    """What a win means in the player's record."""

    is_first: bool = False
    is_first_of_level: bool = False
    streak: int = 0  # wins in a row in this variant, this one among them
    next_level: Level | None = None  # to offer, after a few wins in a row
    week: tuple[Day, ...] = ()  # around a daily deal
    day_streak: int = 0  # daily deals won on days in a row

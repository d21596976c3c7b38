"""All that one answer from the table shows."""

from dataclasses import dataclass
from typing import NamedTuple

from ..game.game import Game
from ..game.standing import Tally, Triumph
from ..game.tips import Tip
from .notice import Notice


class WayBack(NamedTuple):
    """A game set aside. `POST /resume/` with its key takes it up."""

    key: str
    label: str  # as in "Scorpion #4"
    is_started: bool


@dataclass(frozen=True, slots=True)
class Scene:
    game: Game
    notice: Notice
    tally: Tally  # of the game's variant
    deals: str  # what New game deals: a level, "winnable" or "random"
    ways_back: tuple[WayBack, ...] = ()  # the latest first
    tip: Tip | None = None  # while a first game teaches
    offers_daily: bool = False  # today's deal of this variant is unplayed, and not this game
    is_as_asked: bool = False  # the cards moved just as the request said
    can_finish: bool = False
    ticket: str = ""  # the hidden input `ticket`, on the board of a game with no moves yet
    triumph: Triumph | None = None  # for a won game

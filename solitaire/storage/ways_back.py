"""The other games that a board offers to go back to. `POST /resume/` takes one up by its key."""

from datetime import date
from functools import cached_property
from typing import NamedTuple

from ..game import saves
from ..game.game import Game
from ..models import GameRecord, Result
from ..rules.variants import VARIANTS, Variant
from .seat import Seat

IN_PROGRESS_OFFERED = 3


class WayBack(NamedTuple):
    key: str
    variant: Variant
    seed: int
    day: date | None
    is_in_progress: bool = False


class WaysBack:
    """Each list is read from the records when a template asks, so none names a deleted game."""

    def __init__(self, seat: Seat, shown: Game) -> None:
        self._seat, self._shown = seat, shown

    @cached_property
    def in_progress(self) -> list[WayBack]:
        """Of any device, the last played first."""
        rows = self._seat.records.in_progress(other_than=self._shown.key).defer("data")
        return [_of_row(row) for row in rows[:IN_PROGRESS_OFFERED]]

    @cached_property
    def set_aside(self) -> list[WayBack]:
        """Those that were pushed off this table, the latest first."""
        entries = self._seat.aside.entries
        rows = (
            self._seat.records.all()
            .defer("data")
            .filter(key__in=[entry["key"] for entry in entries])
        )
        recorded = {row.key: row for row in rows}
        ways = []
        for entry in entries:
            if row := recorded.get(entry["key"]):
                ways += [] if row.result == Result.WON else [_of_row(row)]
            elif game := saves.load(entry["save"]):
                ways.append(WayBack(game.key, game.variant, game.seed, game.day))
        return [way for way in ways if way.key != self._shown.key]

    @property
    def others(self) -> list[WayBack]:
        """Lost, or only looked at."""
        return [way for way in self.set_aside if way not in self.in_progress]


def _of_row(row: GameRecord) -> WayBack:
    return WayBack(row.key, VARIANTS[row.variant], row.seed, row.day, row.result == Result.PLAYING)

"""The other games that a board offers to go back to. `POST /resume/` takes one up by its key."""

from datetime import date
from functools import cached_property
from typing import NamedTuple

from ..game.game import Game
from ..models import GameRecord, Result
from ..rules.variants import VARIANTS, Variant
from . import current_game
from .player import Player

MOST_OFFERED = 3


class WayBack(NamedTuple):
    key: str
    variant: Variant
    seed: int
    day: date | None


class WaysBack:
    """Each is read from the records when a template asks, so none names a won or deleted game."""

    def __init__(self, player: Player, shown: Game, offered_key: str) -> None:
        self._player = player
        self._shown = shown
        self._offered_key = offered_key

    @cached_property
    def offered(self) -> WayBack | None:
        """The game that the note offers."""
        key = self._offered_key
        return self._way_to(current_game.by_key(self._player, key)) if key else None

    @cached_property
    def own(self) -> WayBack | None:
        game = current_game.own_game(self._player)
        return self._way_to(game) if game and game.is_started else None

    @property
    def after_win(self) -> WayBack | None:
        if self.offered or not self._shown.is_side_trip:
            return self.offered
        return self.own or next(iter(self.in_progress), None)

    @cached_property
    def in_progress(self) -> list[WayBack]:
        """The last few played on any device, and the player's own game however long ago."""
        ways = [_of_row(row) for row in self._last_playing]
        is_own_missing = self.own not in (*ways, *self._recently_lost)
        return [*ways, self.own] if self.own and is_own_missing else ways

    @cached_property
    def others(self) -> list[WayBack]:
        """Games that were lost lately, and a deal that was only looked at."""
        ways = list(self._recently_lost)
        for game in self._player.table.unrecorded:
            is_as_left = current_game.by_key(self._player, game.key) == game
            if is_as_left and not self._player.records.has(game.key):
                ways += filter(None, [self._way_to(game)])
        return ways

    @cached_property
    def _last_playing(self) -> list[GameRecord]:
        return self._last_rows(Result.PLAYING)

    @cached_property
    def _recently_lost(self) -> list[WayBack]:
        """The lost ones among the last few unfinished games."""
        rows = [*self._last_playing, *self._last_rows(Result.LOST)]
        rows.sort(key=lambda row: row.played_at, reverse=True)
        return [_of_row(row) for row in rows[:MOST_OFFERED] if row.result == Result.LOST]

    def _last_rows(self, result: Result) -> list[GameRecord]:
        rows = self._player.records.last_played_first(result).exclude(key=self._shown.key)
        return list(rows.defer("data")[:MOST_OFFERED])

    def _way_to(self, game: Game | None) -> WayBack | None:
        if game is None or game.is_won or game.key == self._shown.key:
            return None
        return WayBack(game.key, game.variant, game.seed, game.day)


def _of_row(row: GameRecord) -> WayBack:
    return WayBack(row.key, VARIANTS[row.variant], row.seed, row.day)

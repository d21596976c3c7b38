"""A player's games in the database, one row each."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count, Q, QuerySet

from . import saves
from .game import Game
from .models import Account, GameRecord, Result
from .rules.variants import Variant

# The two statements that run on every move are plain SQL: the ORM takes longer to write them than
# the database takes to run them. Their keys come from the player's own session.
_TABLE = GameRecord._meta.db_table


class Tally(NamedTuple):
    played: int = 0
    won: int = 0

    @property
    def win_rate(self) -> str:
        """Rounded half up, but never to 0% after a win or to 100% after a loss."""
        if not self.played:
            return "–"
        percent = (200 * self.won + self.played) // (2 * self.played)
        return f"{min(max(percent, int(self.won > 0)), 100 - (self.won < self.played))}%"


@dataclass(frozen=True, slots=True)
class Records:
    """The rows of one account, or of one guest's session. No method reaches another player's."""

    account: Account | None
    session_key: str | None

    def all(self) -> QuerySet[GameRecord]:
        if self.account is None and self.session_key is None:
            return GameRecord.objects.none()
        return GameRecord.objects.filter(**self._owner())

    def unfinished(self) -> QuerySet[GameRecord]:
        """The latest first."""
        return self.all().exclude(result=Result.WON).order_by("-id")

    def in_progress(self) -> QuerySet[GameRecord]:
        return self.unfinished().filter(result=Result.PLAYING)

    def tally(self, variant: Variant) -> Tally:
        games = self.all().filter(variant=variant.key)
        return Tally(
            **games.aggregate(played=Count("*"), won=Count("result", Q(result=Result.WON)))
        )

    def save_ahead_of(self, game: Game) -> Any:
        """Locks the game's row, and gives its save if another device has moved since."""
        if self.account is None or not game.is_started:
            return None  # a guest has one session, and its lock is enough
        lock = " FOR UPDATE" if connection.features.has_select_for_update else ""
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT revision FROM {_TABLE} WHERE key = %s{lock}", [game.key])
            is_ahead = any(revision > game.revision for (revision,) in cursor.fetchall())
        return self.all().get(key=game.key).data if is_ahead else None

    def update(self, game: Game, save: dict[str, Any]) -> bool:
        """False if the game has no row."""
        progress = _progress(game, save) | {"data": json.dumps(save)}
        assignments = ", ".join(f"{column} = %s" for column in progress)
        with connection.cursor() as cursor:
            cursor.execute(
                f"UPDATE {_TABLE} SET {assignments} WHERE key = %s", [*progress.values(), game.key]
            )
            return bool(cursor.rowcount)

    def add(self, game: Game, save: dict[str, Any]) -> None:
        GameRecord.objects.create(
            key=game.key,
            replay_key=game.replay_key,
            variant=game.variant.key,
            seed=game.seed,
            origin=game.origin,
            **self._owner(),
            **_progress(game, save),
        )

    def mark_lost(self, game: Game) -> None:
        self.all().filter(key=game.key, result=Result.PLAYING).update(result=Result.LOST)

    def hand_to(self, account: Account) -> None:
        """The rows move rather than being copied, so a merge cannot count a game twice."""
        self.all().update(account=account, guest=None)

    def _owner(self) -> dict[str, Any]:
        return {"account": self.account} if self.account else {"guest_id": self.session_key}


def first_game(rows: QuerySet[GameRecord]) -> Game | None:
    """None if there is no row, or its save is damaged."""
    row = rows.first()
    return saves.load_if_whole(row.data) if row else None


def _progress(game: Game, save: dict[str, Any]) -> dict[str, Any]:
    return {
        "result": (Result.WON if game.is_won else Result.PLAYING).value,
        "day": game.day and game.day.isoformat(),
        "helped": game.helped,
        "moves": game.score.moves,
        "seconds": game.score.seconds,
        "revision": game.revision,
        "data": save,
    }

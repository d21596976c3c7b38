"""A player's games in the database, one row each."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from django.db.models import Count, Q, QuerySet

from ..game import clock, saves
from ..game.game import Game, Rival, WinKind
from ..game.standing import DayResult, Tally
from ..models import GameRecord, Peek, Result
from ..rules.variants import VARIANTS, Variant
from .pruning import delete_in_batches


@dataclass(frozen=True, slots=True)
class Records:
    """The rows of one account, or of one guest's session. No method reaches another player's."""

    account_id: int | None = None
    guest_id: str = ""

    def all(self) -> QuerySet[GameRecord]:
        return GameRecord.objects.filter(**self._owner())

    def of(self, variant: Variant) -> QuerySet[GameRecord]:
        return self.all().filter(variant=variant.key)

    def count(self) -> int:
        return self.all().count()

    def newest_first(self) -> QuerySet[GameRecord]:
        return self.all().defer("data").order_by("-id")

    def find(self, key: str) -> Game | None:
        return _latest(self.all().filter(key=key)) if saves.is_key(key) else None

    def latest_in_progress(self, other_than: str = "") -> Game | None:
        return _latest(self._in_progress().exclude(key=other_than))

    def latest_attempt(self, game: Game) -> Game | None:
        """An unfinished game of the same deal."""
        return _latest(self.of(game.variant).filter(seed=game.seed).exclude(result=Result.WON))

    def tally(self, variant: Variant) -> Tally:
        won = Count("result", filter=Q(result=Result.WON))
        return Tally(**self.of(variant).aggregate(played=Count("*"), won=won))

    def days(self, variant: Variant) -> dict[date, DayResult]:
        """The daily deals that were played."""
        rows = self.of(variant).filter(day__isnull=False).values_list("day", "result")
        won = {day for day, result in rows if result == Result.WON}
        return {day: DayResult.WON if day in won else DayResult.BEGUN for day, _ in rows if day}

    def daily_win_seconds(self, game: Game) -> int | None:
        wins = self.of(game.variant).filter(day=game.day, result=Result.WON)
        return wins.values_list("seconds", flat=True).first()

    def rival(self, replay_key: str, game: Game) -> Rival | None:
        """Another player's win of the same deal."""
        if not saves.is_key(replay_key):
            return None
        row = GameRecord.objects.filter(
            replay_key=replay_key, variant=game.variant.key, seed=game.seed, result=Result.WON
        ).first()
        if row is None or self.all().filter(pk=row.pk).exists():
            return None
        return Rival(row.moves, row.seconds, row.helped, replay_key)

    def newer_than(self, game: Game) -> Game | None:
        """The game as another device left it. A guest has no other."""
        if self.account_id is None or not game.is_started:
            return None
        return _latest(GameRecord.objects.filter(key=game.key, revision__gt=game.revision))

    def update(self, game: Game, save: saves.Save) -> bool:
        """False if the game has no row. Only a win changes the result."""
        won = {"result": Result.WON} if game.is_won else {}
        row = GameRecord.objects.filter(key=game.key, **self._owner())
        return row.update(**_progress(game, save), **won) > 0

    def add(self, game: Game, save: saves.Save) -> None:
        row = GameRecord(
            key=game.key,
            replay_key=game.replay_key,
            variant=game.variant.key,
            seed=game.seed,
            result=Result.WON if game.is_won else Result.PLAYING,
            **self._owner(),
            **_progress(game, save),
        )
        # Two sessions can hold one game only if its ticket was copied, and then the first keeps it.
        GameRecord.objects.bulk_create([row], ignore_conflicts=True)

    def backdate(self, game: Game, waited_ms: int) -> None:
        """For a game whose first move waited in a browser. It cannot be older than its deal."""
        started = max(clock.now() - waited_ms, game.clock.dealt_at)
        self.all().filter(key=game.key).update(
            started_at=datetime.fromtimestamp(started / 1000, UTC)
        )

    def give_up(self) -> None:
        """Every game in progress is lost."""
        self._in_progress().update(result=Result.LOST)

    def has_peeked(self, game: Game) -> bool:
        return self._peeks().filter(variant=game.variant.key, seed=game.seed).exists()

    def note_peek(self, game: Game) -> None:
        if not self.has_peeked(game):
            Peek.objects.create(variant=game.variant.key, seed=game.seed, **self._owner())

    def hand_to(self, account_id: int) -> None:
        """The rows move rather than being copied, so a merge cannot count a game twice."""
        for rows in (self.all(), self._peeks()):
            rows.update(account=account_id, guest=None)

    def delete_all(self) -> None:
        """It takes a while, so call it with no lock held. Games started meanwhile stay."""
        last = self.all().order_by("id").values_list("id", flat=True).last()
        delete_in_batches(self.all().filter(id__lte=last or 0))

    def _in_progress(self) -> QuerySet[GameRecord]:
        # Naming the variants lets the index skip a long record.
        return self.all().filter(variant__in=list(VARIANTS), result=Result.PLAYING)

    def _peeks(self) -> QuerySet[Peek]:
        return Peek.objects.filter(**self._owner())

    def _owner(self) -> dict[str, Any]:
        return {"account_id": self.account_id} if self.account_id else {"guest_id": self.guest_id}


def is_recorded(key: str) -> bool:
    return GameRecord.objects.filter(key=key).exists()


def replayed_game(replay_key: str) -> Game | None:
    return _latest(GameRecord.objects.filter(replay_key=replay_key))


def _latest(rows: QuerySet[GameRecord]) -> Game | None:
    """None if there is no row, or its save is damaged."""
    return saves.load(rows.order_by("-id").values_list("data", flat=True).first())


def _progress(game: Game, save: saves.Save) -> dict[str, Any]:
    return {
        "origin": save["origin"],
        "day": save["day"],
        "level": save["level"] or "",
        "helped": game.helped,
        "is_clean": game.is_won and game.win_kind is WinKind.CLEAN,
        "moves": game.score.moves,
        "seconds": game.score.seconds,
        "revision": game.revision,
        "data": save,
    }

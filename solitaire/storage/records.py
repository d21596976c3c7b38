"""A player's games in the database, one row each."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from ..game import clock, saves
from ..game.game import Game, Rival, WinKind
from ..game.standing import DayResult, Tally
from ..models import DealtGame, GameRecord, Peek, Result
from ..rules.variants import VARIANTS, Variant
from .long_deletes import delete_in_batches


@dataclass(frozen=True, slots=True)
class Records:
    """The rows of one account, or of one guest's session. No method reaches another player's."""

    account_id: int | None = None
    guest_id: str = ""

    @property
    def token(self) -> str:
        """Names the player in a form, which is then good for nobody else."""
        owner = f"{self.account_id} {self.guest_id}"
        return salted_hmac("solitaire.player", owner, algorithm="sha256").hexdigest()[:24]

    def all(self) -> QuerySet[GameRecord]:
        return GameRecord.objects.filter(**self._owner())

    def of(self, variant: Variant) -> QuerySet[GameRecord]:
        return self.all().filter(variant=variant.key)

    def count(self) -> int:
        return self.all().count()

    def newest_ids(self) -> "QuerySet[GameRecord, int]":
        """Sorting a long record's ids reads only an index. `rows` then fetches the few wanted."""
        return self.all().order_by("-id").values_list("id", flat=True)

    def rows(self, ids: Iterable[int]) -> list[GameRecord]:
        ids = list(ids)
        found = self.all().in_bulk(ids)
        return [found[pk] for pk in ids if pk in found]

    def find(self, key: str) -> Game | None:
        return _latest(self.all().filter(key=key)) if saves.is_key(key) else None

    def has(self, game: Game) -> bool:
        return self._row(game).exists()

    def is_lost(self, game: Game) -> bool:
        return self._row(game).filter(result=Result.LOST).exists()

    def in_progress(self, other_than: str = "") -> QuerySet[GameRecord]:
        """The last played first."""
        rows = self.all().filter(result=Result.PLAYING).order_by("-played_at")
        if other_than:
            rows = rows.exclude(key=other_than)
        # A guest's index has the variant first, so naming them all lets it skip a long record.
        return rows if self.account_id else rows.filter(variant__in=list(VARIANTS))

    def last_played(self, since: datetime, until: datetime) -> GameRecord | None:
        # Naming the results lets the index skip a long record.
        rows = self.all().filter(result__in=Result.values, played_at__range=(since, until))
        return rows.defer("data").order_by("-played_at").first()

    def latest_in_progress(self, other_than: str = "") -> Game | None:
        return saves.load(self.in_progress(other_than).values_list("data", flat=True).first())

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
        wins = _shared(replay_key).filter(result=Result.WON)
        row = wins.filter(variant=game.variant.key, seed=game.seed).first()
        if row is None or self.all().filter(pk=row.pk).exists():
            return None
        return Rival(row.moves, row.seconds, row.helped, replay_key)

    def newer_than(self, game: Game) -> Game | None:
        """The game as another device left it. A guest has no other."""
        if self.account_id is None:
            return None
        # An unstarted game's revisions were its own session's, so any row is newer.
        return _latest(self._row(game).filter(revision__gt=game.revision * game.is_started))

    def update(self, game: Game, save: saves.Save) -> bool:
        """For a change that moved no cards, and so changes no result. False if there is no row."""
        if not game.is_started:
            self._new_game(game).update(data=save)
            return False
        return self._row(game).update(**_progress(game, save)) > 0

    def note_play(self, game: Game, save: saves.Save, delay: clock.Delay) -> bool:
        """Its cards have moved, perhaps some time ago in a browser. True if that made its row."""
        columns = _progress(game, save) | {
            "result": _result_of(game),
            "played_at": timezone.now() - _within_life(game, delay.last),
        }
        if self._row(game).update(**columns):
            return False
        row = GameRecord(
            key=game.key,
            replay_key=game.replay_key,
            variant=game.variant.key,
            seed=game.seed,
            **self._owner(),
            **columns,
        )
        # Two players can hold one game only if its ticket was copied, and then the first keeps it.
        GameRecord.objects.bulk_create([row], ignore_conflicts=True)
        if waited := _within_life(game, delay.first):
            started = datetime.fromtimestamp(clock.now() / 1000, UTC) - waited
            self._row(game).update(started_at=started)
        return True

    def note_new_game(self, dealt: Game, left: Game | None, waited_ms: int = 0) -> bool:
        """The game that was left for it is lost. True if the records have one."""
        if self.account_id:
            now = timezone.now()
            then = now - _within_life(dealt, waited_ms)
            own = DealtGame.objects.filter(account=self.account_id)
            if not own.filter(dealt_at__range=(then, now)).exists():  # a later one stands
                columns = {"dealt_at": then, "data": saves.dump(dealt)}
                own.update_or_create(account_id=self.account_id, defaults=columns)
        if left is None:
            return False
        return self._row(left).exclude(result=Result.WON).update(result=Result.LOST) > 0

    def take_back_new_game(self, dealt: Game) -> None:
        """Other devices then no longer follow it."""
        self._new_game(dealt).delete()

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

    def _row(self, game: Game) -> QuerySet[GameRecord]:
        return GameRecord.objects.filter(key=game.key, **self._owner())

    def _new_game(self, game: Game) -> QuerySet[DealtGame]:
        if self.account_id is None:
            return DealtGame.objects.none()
        return DealtGame.objects.filter(account=self.account_id, data__key=game.key)

    def _peeks(self) -> QuerySet[Peek]:
        return Peek.objects.filter(**self._owner())

    def _owner(self) -> dict[str, Any]:
        return {"account_id": self.account_id} if self.account_id else {"guest_id": self.guest_id}


def is_recorded(key: str) -> bool:
    return GameRecord.objects.filter(key=key).exists()


def replayed_game(replay_key: str) -> Game | None:
    return _latest(_shared(replay_key))


def _shared(replay_key: str) -> QuerySet[GameRecord]:
    """The game that a link names, unless its account is being deleted."""
    return GameRecord.objects.filter(replay_key=replay_key).exclude(account__is_active=False)


def _latest(rows: QuerySet[GameRecord]) -> Game | None:
    """None if there is no row, or its save is damaged."""
    return saves.load(rows.order_by("-id").values_list("data", flat=True).first())


def _within_life(game: Game, waited_ms: int) -> timedelta:
    """Whatever a browser says, nothing was done to a game before it was dealt."""
    return timedelta(milliseconds=max(0, min(waited_ms, clock.now() - game.clock.dealt_at)))


def _result_of(game: Game) -> Result:
    if game.is_won:
        return Result.WON
    return Result.LOST if game.position.is_stuck else Result.PLAYING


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

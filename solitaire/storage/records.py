"""A player's rows in the database: one for each game, and for each puzzle solved."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils.crypto import salted_hmac

from ..game import clock, saves
from ..game.game import Game, Rival, WinKind
from ..game.standing import DayResult, Tally
from ..models import GameRecord, OwnGame, Peek, Result, SolvedPuzzle
from ..rules.variants import Variant
from .long_deletes import delete_in_batches

AS_BEGUN = ("started_at", "id")  # the order of streaks, the history and the download


def begun_after(started_at: datetime, row_id: int) -> Q:
    """Selects the rows that follow that one in `AS_BEGUN`."""
    return Q(started_at__gte=started_at) & ~Q(started_at=started_at, id__lte=row_id)


@dataclass(frozen=True, slots=True)
class Records:
    """The rows of one account, or of one guest's session. No method reaches another player's."""

    account_id: int | None = None
    guest_id: str = ""

    @property
    def owner(self) -> dict[str, Any]:
        """The filter for this player's rows, in any table that has owners."""
        return {"account_id": self.account_id} if self.account_id else {"guest_id": self.guest_id}

    @property
    def token(self) -> str:
        """Names the player in a form, which is then good for nobody else."""
        owner = f"{self.account_id} {self.guest_id}"
        return salted_hmac("solitaire.player", owner, algorithm="sha256").hexdigest()[:24]

    def all(self) -> QuerySet[GameRecord]:
        return GameRecord.objects.filter(**self.owner)

    def of(self, variant: Variant) -> QuerySet[GameRecord]:
        return self.all().filter(variant=variant.key)

    def count(self) -> int:
        return self.all().count()

    def newest_ids(self) -> "QuerySet[GameRecord, int]":
        """Lists the ids, the last begun first. That reads only an index; `rows` fetches a few."""
        return self.all().order_by(*AS_BEGUN).reverse().values_list("id", flat=True)

    def judged(self) -> QuerySet[GameRecord]:
        return self.all().filter(judgement__isnull=False)

    def rows(self, ids: Iterable[int]) -> list[GameRecord]:
        ids = list(ids)
        found = self.all().in_bulk(ids)
        return [found[pk] for pk in ids if pk in found]

    def find(self, key: str) -> Game | None:
        return _first_game(self._row(key)) if saves.is_key(key) else None

    def has(self, key: str) -> bool:
        return self._row(key).exists()

    def is_lost(self, game: Game) -> bool:
        return self._row(game.key).filter(result=Result.LOST).exists()

    def last_played_first(self, result: Result) -> QuerySet[GameRecord]:
        return self.all().filter(result=result).order_by("-played_at")

    def in_progress(self) -> QuerySet[GameRecord]:
        return self.last_played_first(Result.PLAYING)

    def last_played(self, after: datetime, until: datetime) -> GameRecord | None:
        """Finds the row whose cards moved last between those times."""
        rows = self.all().filter(played_at__gt=after, played_at__lte=until)
        # Naming the results lets the index skip a long record.
        return rows.filter(result__in=Result.values).defer("data").order_by("-played_at").first()

    def latest_unfinished(self) -> Game | None:
        """Finds the last game played if it ran out of moves, and else the last one in progress."""
        last = _first_game(self.all().order_by("-played_at"))
        is_played_on = last is not None and last.ran_out and not last.is_won
        return last if is_played_on else _first_game(self.in_progress())

    def unfinished_attempt(self, game: Game) -> Game | None:
        """Finds another unfinished game of the same deal."""
        rows = self.of(game.variant).filter(seed=game.seed).exclude(key=game.key)
        return _first_game(rows.exclude(result=Result.WON).order_by("-played_at"))

    def last_attempt_at_day(self, daily: Game, unless_won_by: int = 0) -> Game | None:
        """Finds the last played game of that daily deal, unless it was won by that time."""
        rows = self.of(daily.variant).filter(day=daily.day).order_by("-played_at")
        row = rows.only("result", "played_at", "data").first()
        if row and not (row.result == Result.WON and clock.unix_ms(row.played_at) <= unless_won_by):
            return saves.load(row.data)
        return None

    def tally(self, variant: Variant) -> Tally:
        won = Count("result", filter=Q(result=Result.WON))
        return Tally(**self.of(variant).aggregate(played=Count("*"), won=won))

    def days(self, variant: Variant) -> dict[date, DayResult]:
        """Gives the result of each day whose daily deal was played."""
        rows = self.of(variant).filter(day__isnull=False).values_list("day", "result")
        won = {day for day, result in rows if result == Result.WON}
        return {day: DayResult.WON if day in won else DayResult.BEGUN for day, _ in rows if day}

    def daily_win_seconds(self, game: Game) -> int | None:
        wins = self.of(game.variant).filter(day=game.day, result=Result.WON)
        return wins.values_list("seconds", flat=True).first()

    def rival(self, replay_key: str, game: Game) -> Rival | None:
        """Finds the win that a link names, if it is another player's and of the same deal."""
        if not saves.is_key(replay_key):
            return None
        wins = _shared(replay_key).filter(result=Result.WON)
        row = wins.filter(variant=game.variant.key, seed=game.seed).first()
        if row is None or self.all().filter(pk=row.pk).exists():
            return None
        return Rival(row.moves, row.seconds, row.helped, replay_key)

    def newer_than(self, game: Game) -> Game | None:
        """Finds the game as another device has left it, if one has played. A guest has no other."""
        if self.account_id is None:
            return None
        # An unstarted game's revisions were its own session's, so any row is newer.
        revision = game.revision if game.is_started else 0
        return _first_game(self._row(game.key).filter(revision__gt=revision))

    def update(self, game: Game, save: saves.Save) -> None:
        """Writes a change that moved no cards, and so changes no result."""
        if game.is_started:
            self._row(game.key).update(**_progress(game, save))
        else:
            OwnGame.objects.filter(key=game.key, **self.owner).update(data=save)

    def update_result(
        self, game: Game, save: saves.Save, when: clock.Span, *, by_solver: bool
    ) -> bool:
        """Writes a game whose cards have moved, and gives whether it has a row.

        Only the player's own move puts a game that was left in progress again.
        """
        columns = _progress(game, save) | {"played_at": clock.moment(when.last)}
        result = _result_of(game)
        if not (by_solver and result == Result.PLAYING):
            columns["result"] = result
        return self._row(game.key).update(**columns) > 0

    def add(self, game: Game, save: saves.Save, when: clock.Span) -> None:
        row = GameRecord(
            key=game.key,
            replay_key=game.replay_key,
            variant=game.variant.key,
            seed=game.seed,
            result=_result_of(game),
            started_at=clock.moment(when.first),
            played_at=clock.moment(when.last),
            **self.owner,
            **_progress(game, save),
        )
        # Two players can hold one game only if its ticket was copied, and then the first keeps it.
        GameRecord.objects.bulk_create([row], ignore_conflicts=True)

    def mark_lost(self, game: Game) -> bool:
        """Counts a game that was left by New game as lost, and gives whether there was one."""
        return self._row(game.key).exclude(result=Result.WON).update(result=Result.LOST) > 0

    def has_asked_solver(self) -> bool:
        return self._peeks().exists()

    def has_peeked(self, game: Game) -> bool:
        """Whether the solver has shown the player anything about this deal."""
        return self._peeks().filter(variant=game.variant.key, seed=game.seed).exists()

    def note_peek(self, game: Game) -> None:
        if not self.has_peeked(game):
            Peek.objects.create(variant=game.variant.key, seed=game.seed, **self.owner)

    def solved_puzzles(self) -> set[int]:
        return set(self._puzzles().values_list("number", flat=True))

    def note_solved(self, number: int) -> None:
        SolvedPuzzle.objects.get_or_create(number=number, **self.owner)

    def hand_to(self, account_id: int) -> None:
        """Moves a guest's rows to an account. Nothing is copied, so no game can count twice."""
        self._puzzles().filter(number__in=Records(account_id).solved_puzzles()).delete()
        for rows in (self.all(), self._peeks(), self._puzzles()):
            rows.update(account=account_id, guest=None)

    def delete_all(self) -> None:
        """Deletes the puzzles solved, and the games but for any that start meanwhile.

        It is slow, so hold no lock.
        """
        self._puzzles().delete()
        last = self.all().order_by("id").values_list("id", flat=True).last()
        delete_in_batches(self.all().filter(id__lte=last or 0))

    def _row(self, key: str) -> QuerySet[GameRecord]:
        return GameRecord.objects.filter(key=key, **self.owner)

    def _peeks(self) -> QuerySet[Peek]:
        return Peek.objects.filter(**self.owner)

    def _puzzles(self) -> QuerySet[SolvedPuzzle]:
        return SolvedPuzzle.objects.filter(**self.owner)


def is_recorded(key: str) -> bool:
    """Whether any player has a row for that game."""
    return GameRecord.objects.filter(key=key).exists()


def replayed_game(replay_key: str) -> Game | None:
    return _first_game(_shared(replay_key))


def _shared(replay_key: str) -> QuerySet[GameRecord]:
    """Selects the game that a link names, unless its account is being deleted."""
    return GameRecord.objects.filter(replay_key=replay_key).exclude(account__is_active=False)


def _first_game(rows: QuerySet[GameRecord]) -> Game | None:
    """Loads the first row's game. Gives None if there is no row, or its save is damaged."""
    return saves.load(rows.values_list("data", flat=True).first())


def _result_of(game: Game) -> Result:
    if game.is_won:
        return Result.WON
    return Result.LOST if game.ran_out else Result.PLAYING


def _progress(game: Game, save: saves.Save) -> dict[str, Any]:
    return {
        "origin": save["origin"],
        "day": save["day"],
        "level": save["level"] or "",
        "helped": game.helped,
        "is_clean": game.is_won and game.win_kind is WinKind.CLEAN,
        "judgement": game.told.loss and game.told.loss.judgement.value,
        "moves": game.score.moves,
        "seconds": game.score.seconds,
        "revision": game.revision,
        "data": save,
    }

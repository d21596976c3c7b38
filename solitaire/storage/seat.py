"""The player's seat: all that their session holds, loaded and stored under one lock.

The session holds the game on the table. Its row is the copy for the records and for other
devices. This is the one module that knows both.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime
from typing import Any, cast

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.http import HttpRequest
from django.utils import timezone

from ..game import clock, saves
from ..game.clock import NO_DELAY, Delay
from ..game.dealer import FIRST_KIND, KINDS_OF_DEAL
from ..game.events import Mishap
from ..game.game import Game
from ..game.standing import DailyOffer, Standing, Tally
from ..rules.variants import SCORPION, Variant
from . import auth, dailies, tickets, zones
from .aside import Aside
from .records import Records, is_recorded
from .session_store import SessionStore
from .tip_progress import TipProgress

SITTING_MS = 4 * 3600 * 1000

_PURPOSE_HEADERS = ("HTTP_SEC_PURPOSE", "HTTP_PURPOSE", "HTTP_X_PURPOSE", "HTTP_X_MOZ")
_FORMER_KEYS = ("intent", "links", "dealing", "daily_open")


@contextmanager
def seated(request: HttpRequest) -> Iterator["Seat"]:
    """Holds the session's lock and then the account's, so nothing slow belongs inside.

    A request that no person made is answered like any other, but leaves nothing behind.
    """
    session = cast(SessionStore, request.session)
    with session.locked(keep=_is_from_a_person(request)):
        if request.method == "POST" and "renewed" not in session:
            session.renew()  # it passed the CSRF check, so it keeps cookies
        if SESSION_KEY in session:
            seat = Seat(session, auth.hold_records(session))
        else:
            seat = Seat(session, Records(guest_id=str(session.session_key)))
        yield seat
        if seat.game and "game" in session and not seat.is_counted:
            seat.count_records(seat.game, zones.today(request))


def current_variant(request: HttpRequest) -> Variant:
    """That of the game on the table, for links that name none. It takes no lock."""
    game = saves.load(request.session.get("game"), request.session.get("checkpoint"))
    return game.variant if game else SCORPION


def kind_of_deal(session: SessionBase) -> str:
    """What New game deals: a level, "winnable" or "random". It takes no lock."""
    chosen = session.get("deals")
    return str(chosen if chosen in KINDS_OF_DEAL else FIRST_KIND)


def _is_from_a_person(request: HttpRequest) -> bool:
    if request.method == "GET":
        return not any(request.META.get(header) for header in _PURPOSE_HEADERS)
    return request.method != "HEAD"


class Seat:
    def __init__(self, session: SessionStore, records: Records) -> None:
        self.session, self.records = session, records
        self.game = self._load()  # the one on the table

    @property
    def aside(self) -> Aside:
        return Aside(self.session)

    @property
    def tutor(self) -> TipProgress:
        return TipProgress(self.session)

    @property
    def chosen_at(self) -> datetime:
        """When the player last chose this table's game, or acted on it. Earlier releases kept no
        such time, and its clock stands in."""
        own = self.game.clock if self.game else None
        last_seen = max(own.dealt_at, own.read_at or 0) / 1000 if own else 0
        return datetime.fromtimestamp(self.session.get("chosen_at", last_seen), UTC)

    def forget_choice(self) -> None:
        """`/` then opens the game last played, however long ago that was."""
        self.session["chosen_at"] = 0

    def find(self, key: str) -> Game | None:
        """One of this player's games, wherever it lies."""
        if self.game and self.game.key == key:
            return self.game
        return self.records.find(key) or self.aside.unrecorded(key)

    def game_of(self, state: str | None, ticket: str) -> Game | None:
        """The game that a board showed, as it now stands. With no board, the one on the table."""
        if state is None:
            return self.game
        key = state.partition(".")[0]
        if found := self.find(key):
            return found
        redeemed = tickets.redeem(ticket, key, self.records.account_id)
        return None if redeemed is None or is_recorded(key) else redeemed

    def forget_deleted_games(self) -> None:
        """After a reset of the records."""
        self.aside.clear()
        self.forget_tally()
        self.session["cleared_at"] = clock.now()

    @property
    def cleared_at(self) -> int:
        """When a reset or a sign-out last took games from this session, in Unix ms, or else 0."""
        return int(self.session.get("cleared_at", 0))

    def put(self, game: Game) -> Game:
        """As `bring`, by the player's own choice: only later play elsewhere displaces it."""
        self.session["chosen_at"] = timezone.now().timestamp()
        return self.bring(game)

    def bring(self, game: Game) -> Game:
        """Bring a game to the table, and set aside the one that was there. No result changes."""
        if self.game is None or self.game.key != game.key:
            if self.game and not self.game.is_won:
                self.offer(self.game)
            self.aside.remove(game.key)
            self.forget_tally()
            self._lay(game, saves.dump(game))
        return game if game == self.game else self.store(game)

    def offer(self, game: Game) -> None:
        """List a game first among those to go back to."""
        self.aside.add(game, has_row=self.records.has(game))

    def take_game_away(self) -> None:
        self.game = None
        for key in ("game", "checkpoint", "notice", "chosen_at"):
            self.session.pop(key, None)

    def store(self, game: Game, *, moved_from: Game | None = None, delay: Delay = NO_DELAY) -> Game:
        """Write a changed game wherever it lies. If its cards have moved, it counts as played."""
        moved = moved_from is not None
        is_first_move = moved_from is not None and not moved_from.is_started
        if (is_first_move or (moved and game.is_won)) and self.records.has_peeked(game):
            game = replace(game, helped=True)
        game = replace(game, revision=game.revision + 1)
        save = saves.dump(game)
        has_row = moved or self.records.update(game, save)
        if moved and (self.records.note_play(game, save, delay) or game.is_won):
            self.forget_tally()
        if self.game and self.game.key == game.key:
            self._lay(game, save)
        elif not has_row:
            self.aside.update(save)
        return game

    def standing(self, game: Game) -> Standing:
        """What a board shows beside that game. It only reads, so it needs no lock."""
        deals, tip = kind_of_deal(self.session), None if game.is_won else self.tutor.tip
        if self.game and self.game.key == game.key and self.is_counted:
            tally, daily = Tally(*self.session["tally"]), self.session["daily"]
            own_game = self.session.get("own_game", "")
            return Standing(deals, tally, daily and DailyOffer(*daily), tip, own_game)
        return Standing(deals, self.records.tally(game.variant), None, tip)

    @property
    def is_counted(self) -> bool:
        has_tally = len(self.session.get("tally", ())) == len(Tally._fields)
        return has_tally and "daily" in self.session

    def count_records(self, game: Game, today: date) -> None:
        """The session keeps the figures until `forget_tally`, so a long record slows no move."""
        records, session = self.records, self.session
        session["tally"] = records.tally(game.variant)
        session["daily"] = (
            None if game.day == today else dailies.offer(records, game.variant, today)
        )
        # The way back and the daily's offer share one place on the board.
        has_place = not session["daily"] or clock.now() - game.clock.dealt_at < SITTING_MS
        others = records.in_progress(other_than=game.key).values_list("key", flat=True)
        session["own_game"] = (game.is_side_trip and has_place and others.first()) or ""
        self.tutor.meet(records, game)

    def forget_tally(self) -> None:
        self.session.pop("tally", None)

    def note_peek(self, game: Game) -> None:
        self.records.note_peek(game)
        self.session["warned"] = True  # of what asking the solver does to a win

    def leave_notice(self, notice: dict[str, Any]) -> None:
        """For the page that a redirect leads to."""
        self.session["notice"] = notice

    def take_notice(self) -> Any:
        return self.session.pop("notice", None)

    def leave_mishap(self, mishap: Mishap) -> None:
        self.session["mishap"] = mishap

    def take_mishap(self) -> Mishap | None:
        left = self.session.pop("mishap", None)
        return next((mishap for mishap in Mishap if mishap == left), None)

    def _lay(self, game: Game, save: saves.Save) -> None:
        self.game = game
        self.session.update({"game": save, "checkpoint": saves.checkpoint(game)})
        for key in _FORMER_KEYS:
            self.session.pop(key, None)

    def _load(self) -> Game | None:
        if "game" not in self.session:
            return None
        game = saves.load(self.session["game"], self.session.get("checkpoint"))
        if game is None:
            del self.session["game"]
            game = self.records.latest_in_progress()
            self.leave_mishap(Mishap.RESTORED if game else Mishap.DAMAGED)
        elif newer := self.records.newer_than(game):
            game = newer
        elif "intent" in self.session:  # where format 1 kept it
            return replace(game, intent=self.session["intent"])
        else:
            return game
        self.forget_tally()
        if game:
            self.aside.remove(game.key)
            self._lay(game, saves.dump(game))
        return game

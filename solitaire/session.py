"""The player's seat: their game, loaded, changed and stored under the session's lock."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from typing import Any, TypedDict, cast

from django.contrib import auth
from django.db.models import QuerySet
from django.http import HttpRequest

from . import dealer, saves
from .game import Game, Origin, RefusalError
from .models import Account, GameRecord
from .notice import Notice
from .records import Records, Tally, first_game
from .rules.variants import SCORPION
from .session_store import SessionStore

GAMES_KEPT_ASIDE = 3
RESTORED = "Your saved game was damaged, so it was restored from your records."
REDEALT = "Your saved game was damaged and could not be opened, so here is a new deal."


class Aside(TypedDict):
    """A game that was pushed off the table."""

    key: str
    label: str
    save: dict[str, Any] | None  # only for a game with no moves, which has no row to come back from


class _NoGameError(Exception):
    pass


@contextmanager
def take_seat(request: HttpRequest, opening: Game | None = None) -> Iterator["Seat"]:
    """Holds the lock, so nothing slow belongs inside.

    A player with no game gets `opening`, or else a new deal.
    """
    session = cast(SessionStore, request.session)
    with session.locked():
        seat = None
        with suppress(_NoGameError):
            seat = Seat(request, opening)
        if seat:
            yield seat
            seat.store()
            return
        session["dealing"] = True  # an empty session would read as a damaged one
    with take_seat(request, dealer.new_game(SCORPION, _preferred_deals(session))) as seat:
        yield seat


def records_of(request: HttpRequest) -> Records:
    account = auth.get_user(request)
    if isinstance(account, Account):
        return Records(account, None)
    if auth.SESSION_KEY in request.session:
        request.session.flush()  # the account was deleted from another device
    return Records(None, request.session.session_key)


def _preferred_deals(session: SessionStore) -> Origin:
    return Origin.RANDOM if session.get("deals") == Origin.RANDOM else Origin.WINNABLE


class Seat:
    game: Game
    tally: Tally

    def __init__(self, request: HttpRequest, opening: Game | None) -> None:
        self.session = cast(SessionStore, request.session)
        self.records = records_of(request)
        if self.records.account is None and self.records.session_key is None:
            self.session.create()
            self.records = records_of(request)
        self.trouble = ""  # what went wrong with the save, for the player
        self.was_empty = False
        self._stored: Game | None = None  # the game as the session holds it
        self.game = self._load(opening)
        self._found = self.game

    @property
    def deals(self) -> Origin:
        return _preferred_deals(self.session)

    @property
    def aside(self) -> list[Aside]:
        return [entry for entry in self.session.get("aside", []) if entry["key"] != self.game.key]

    def put(self, game: Game) -> None:
        """Put another game on the table. The one there is set aside, and counts as lost."""
        old, self.game = self.game, game
        if old.key == game.key or old.is_won or (self.was_empty and old is self._found):
            return
        if old.is_started:
            self.records.update(old, saves.dump(old))
            self.records.mark_lost(old)
        self._keep_aside(old)

    def _keep_aside(self, game: Game) -> None:
        save = None if game.is_started else saves.dump(game)
        entry = Aside(key=game.key, label=f"{game.variant.name} #{game.seed}", save=save)
        # Deals that were only glanced at give way, so that they never push out a real game.
        earlier = [e for e in self.aside if e["save"] is None and e["key"] != game.key]
        self.session["aside"] = [entry, *earlier][:GAMES_KEPT_ASIDE]

    def take_up(self, key: str) -> None:
        """Bring back one of this player's unfinished games, where it stood."""
        unstarted = next((entry["save"] for entry in self.aside if entry["key"] == key), None)
        row = self.records.unfinished().filter(key=key).select_for_update()
        game = saves.load_if_whole(unstarted) or first_game(row)
        self.session["aside"] = [entry for entry in self.aside if entry["key"] != key]
        if game is None:
            raise RefusalError("That game is finished, or is no longer in your records.")
        self.put(game)
        self._stored = None

    def hand_to(self, account: Account) -> None:
        """Merge a guest's records into an account. Signing in then deletes the guest's session."""
        self.records.hand_to(account)
        self.records = Records(account, None)
        self.recount()

    def offer_first_of(self, rows: QuerySet[GameRecord]) -> bool:
        """Put a recorded game first among those to go back to. False if there is none."""
        game = first_game(rows.exclude(key=self.game.key))
        if game:
            self._keep_aside(game)
        return game is not None

    def forget_records(self) -> None:
        self.records.all().delete()
        self.session.pop("aside", None)
        self.recount()

    def recount(self) -> None:
        self.session.pop("tally", None)

    def leave_notice(self, notice: Notice) -> None:
        """For the page that a redirect leads to."""
        self.session["notice"] = asdict(notice)

    def take_notice(self) -> Notice:
        left = self.session.pop("notice", {})
        return Notice(text=self.trouble) if self.trouble else Notice(**left)

    def store(self) -> None:
        game, stored = self.game, self._stored
        if game != stored:
            save = self.session["game"] = saves.dump(game)
            same_game = stored is not None and stored.key == game.key
            # After records are reset, the clock alone does not count the game on the table again.
            has_moved = (game.key, game.revision) != (self._found.key, self._found.revision)
            if game.is_started and not self.records.update(game, save) and has_moved:
                self.records.add(game, save)
                self.recount()
            if not same_game or game.is_won:
                self.recount()
            self._stored = game
        # Counted only when it may have changed, so that a long record doesn't slow each move.
        if "tally" not in self.session:
            self.session["tally"] = self.records.tally(game.variant)
        self.tally = Tally(*self.session["tally"])

    def _load(self, opening: Game | None) -> Game:
        self.session.pop("dealing", None)
        self._stored = saves.load_if_whole(self.session.get("game"))
        if self._stored:
            return saves.load_if_whole(self.records.save_ahead_of(self._stored)) or self._stored

        damaged = "game" in self.session or self.session.was_damaged
        if restored := first_game(self.records.in_progress().select_for_update()):
            self.trouble = RESTORED if damaged else ""
            return restored
        if opening is None:
            raise _NoGameError
        self.trouble = REDEALT if damaged else ""
        self.was_empty = True
        return opening

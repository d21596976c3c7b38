"""The player's seat: their games, loaded and stored under one lock.

The session holds the game on the table. Its row is the copy for the records and for other
devices. This is the one module that knows both.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import cast

from django.http import HttpRequest

from ..game import saves
from ..game.events import Mishap
from ..game.game import Game
from ..rules.variants import SCORPION, Variant
from . import membership
from .aside import Aside
from .memos import Memos
from .records import Records
from .session_store import SessionStore

_PURPOSE_HEADERS = ("HTTP_SEC_PURPOSE", "HTTP_PURPOSE", "HTTP_X_PURPOSE", "HTTP_X_MOZ")
_FORMAT_1_KEYS = ("intent", "links", "dealing")


@contextmanager
def seated(request: HttpRequest) -> Iterator["Seat"]:
    """Holds the session's lock and then the account's, so nothing slow belongs inside.

    A request that no person made is answered like any other, but leaves nothing behind.
    """
    session = cast(SessionStore, request.session)
    with session.locked(keep=_is_from_a_person(request)):
        if request.method == "POST" and "renewed" not in session:
            session.renew()  # it passed the CSRF check, so it keeps cookies
        yield Seat(session, membership.hold_records(session))


def current_variant(request: HttpRequest) -> Variant:
    """That of the game on the table, for links that name none. It takes no lock."""
    game = saves.load(request.session.get("game"), request.session.get("checkpoint"))
    return game.variant if game else SCORPION


def _is_from_a_person(request: HttpRequest) -> bool:
    if request.method == "GET":
        return not any(request.META.get(header) for header in _PURPOSE_HEADERS)
    return request.method != "HEAD"


class Seat:
    def __init__(self, session: SessionStore, records: Records) -> None:
        self.session, self.records = session, records
        self.aside, self.memos = Aside(session), Memos(session)
        self.game = self._load()  # the one on the table

    def find(self, key: str) -> Game | None:
        """One of this player's games, wherever it lies."""
        if self.game and self.game.key == key:
            return self.game
        return self.records.find(key) or self.aside.unrecorded(key)

    def put(self, game: Game) -> Game:
        """Bring a game to the table, and set aside the one that was there. No result changes."""
        if self.game is None or self.game.key != game.key:
            if self.game and not self.game.is_won:
                self.offer(self.game)
            self.aside.remove(game.key)
            self.memos.forget_standing()
            self._lay(game, saves.dump(game))
        return game if game == self.game else self.store(game)

    def offer(self, game: Game) -> None:
        """List a game first among those to go back to."""
        self.aside.add(game, has_row=self.records.all().filter(key=game.key).exists())

    def store(self, game: Game, *, moved_from: Game | None = None) -> Game:
        """Write a changed game wherever it lies. If its cards have moved, it counts as played."""
        moved = moved_from is not None
        is_first_move = moved_from is not None and not moved_from.is_started
        if (is_first_move or (moved and game.is_won)) and self.records.has_peeked(game):
            game = replace(game, helped=True)
        game = replace(game, revision=game.revision + 1)
        save = saves.dump(game)
        has_row = game.is_started and self.records.update(game, save)
        if moved and not has_row:
            self.records.give_up()
            self.records.add(game, save)
        if moved and (game.is_won or not has_row):
            self.memos.forget_standing()
        if self.game and self.game.key == game.key:
            self._lay(game, save)
        elif not has_row:
            self.aside.update(save)
        return game

    def _lay(self, game: Game, save: saves.Save) -> None:
        self.game = game
        self.session.update({"game": save, "checkpoint": saves.checkpoint(game)})
        for key in _FORMAT_1_KEYS:
            self.session.pop(key, None)

    def _load(self) -> Game | None:
        if "game" not in self.session:
            return None
        game = saves.load(self.session["game"], self.session.get("checkpoint"))
        if game is None:
            del self.session["game"]
            game = self.records.latest_in_progress()
            self.memos.leave_mishap(Mishap.RESTORED if game else Mishap.DAMAGED)
        elif newer := self.records.newer_than(game):
            game = newer
        elif "intent" in self.session:  # where format 1 kept it
            return replace(game, intent=self.session["intent"])
        else:
            return game
        self.memos.forget_standing()
        if game:
            self.aside.remove(game.key)
            self._lay(game, saves.dump(game))
        return game

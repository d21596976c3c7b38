"""The games that were pushed off the table, as the session lists them."""

from typing import TypedDict

from ..game import saves
from ..game.game import Game
from .session_store import SessionStore

STARTED_GAMES_KEPT = 3


class Entry(TypedDict):
    key: str
    save: saves.Save | None  # only for a game that has no row to come back from


class Aside:
    def __init__(self, session: SessionStore) -> None:
        self._session = session

    @property
    def entries(self) -> list[Entry]:
        """Started games first, and of those the latest."""
        return sorted(self._session.get("aside", []), key=_is_unstarted)

    def add(self, game: Game, *, has_row: bool) -> None:
        entries = [
            Entry(key=game.key, save=None if has_row else saves.dump(game)),
            *(entry for entry in self.entries if entry["key"] != game.key),
        ]
        # A deal that was only looked at has a place of its own, and so never pushes out a game.
        started = [entry for entry in entries if not _is_unstarted(entry)]
        self._session["aside"] = (
            started[:STARTED_GAMES_KEPT] + [*filter(_is_unstarted, entries)][:1]
        )

    def update(self, save: saves.Save) -> None:
        self._session["aside"] = [
            entry | {"save": save} if entry["key"] == save["key"] else entry
            for entry in self.entries
        ]

    def remove(self, key: str) -> None:
        self._session["aside"] = [entry for entry in self.entries if entry["key"] != key]

    def clear(self) -> None:
        self._session.pop("aside", None)

    def unrecorded(self, key: str) -> Game | None:
        return next((saves.load(e["save"]) for e in self.entries if e["key"] == key), None)

    def looked_at(self) -> str:
        """The key of the last deal that was left unplayed, if any."""
        return next((entry["key"] for entry in self.entries if _is_unstarted(entry)), "")


def _is_unstarted(entry: Entry) -> bool:
    return entry["save"] is not None and not entry["save"]["moves"]

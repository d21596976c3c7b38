"""The game on the table, which the session holds, and the writing of a game to session and row.

`current_game.py` decides which game belongs on the table.
"""

from dataclasses import replace

from django.contrib.sessions.backends.base import SessionBase

from ..game import clock, saves
from ..game.clock import Span
from ..game.events import Mishap
from ..game.game import Game
from ..rules.variants import SCORPION, Variant
from .pending_news import PendingNews
from .records import Records


def variant_on_table(session: SessionBase) -> Variant:
    """Gives the variant for a link that names none. It needs no lock."""
    game = saves.load(session.get("game"), session.get("checkpoint"))
    return game.variant if game else SCORPION


class Table:
    def __init__(self, session: SessionBase, records: Records) -> None:
        self._session = session
        self._records = records
        self.game: Game | None = None
        if "game" in session:
            self._load()

    @property
    def chosen_at(self) -> int:
        """When the player last opened a game on this table or acted on one, in Unix ms."""
        return round(float(self._session.get("chosen_at", 0)) * 1000)

    @property
    def unrecorded(self) -> list[Game]:
        """The games that left this table with no row to come back from, the latest first."""
        return [game for game in map(saves.load, self._session.get("unrecorded", [])) if game]

    @property
    def cleared_at(self) -> int:
        """When a reset or a sign-out last took games from this session, in Unix ms, or else 0."""
        return int(self._session.get("cleared_at", 0))

    def holds(self, game: Game) -> bool:
        return self.game is not None and self.game.key == game.key

    def choose_game(self, game: Game, at: int) -> Game:
        """Switches to a game that the player opened or acted on at that time.

        Only later play on another device takes it off the table.
        """
        self._session["chosen_at"] = (max(at, self.chosen_at) if self.holds(game) else at) / 1000
        return self.switch_to(game)

    def forget_choice(self) -> None:
        """Lets `/` open the game last played, however long ago that was."""
        self._session["chosen_at"] = 0

    def switch_to(self, game: Game) -> Game:
        """Puts a game on the table in place of the one that was there. No result changes."""
        if not self.holds(game):
            self._set_aside_for(game)
            self._write_session(game, saves.dump(game))
        return game if game == self.game else self.store(game)

    def store(self, game: Game) -> Game:
        """Writes a change that moved no cards, such as to the clock, wherever the game is kept."""
        game, save = self._revise(game)
        self._records.update(game, save)
        return game

    def store_moves(self, before: Game, game: Game, when: Span, *, by_solver: bool = False) -> Game:
        """Writes a game whose cards have moved to the session and to its row."""
        if (not before.is_started or game.is_won) and self._records.has_peeked(game):
            game = replace(game, helped=True)
        game, save = self._revise(game)
        if not self._records.update_result(game, save, when, by_solver=by_solver):
            self._records.add(game, save, when)
            self._session.pop("standing", None)  # its count of games played is out of date
        return game

    def forget_deleted_games(self) -> None:
        """Forgets the games that had left the table, after a reset of the records."""
        self._session.pop("unrecorded", None)
        self._session.pop("standing", None)
        self._session["cleared_at"] = clock.now()

    def clear(self) -> None:
        self.game = None
        for key in ("game", "checkpoint", "chosen_at"):
            self._session.pop(key, None)

    def _load(self) -> None:
        """Reads the session's game. The row wins if it is ahead, or if the save is damaged."""
        self.game = saves.load(self._session["game"], self._session.get("checkpoint"))
        if self.game:
            from_row = self._records.newer_than(self.game)
        else:
            del self._session["game"]
            from_row = self._records.latest_unfinished()
            PendingNews(self._session).leave_mishap(Mishap.RESTORED if from_row else Mishap.DAMAGED)
        if from_row:
            self._write_session(from_row, saves.dump(from_row))
            self._session.pop("standing", None)

    def _revise(self, game: Game) -> tuple[Game, saves.Save]:
        """Gives the game its next revision, and replaces any copy of it in the session."""
        game = replace(game, revision=game.revision + 1)
        save = saves.dump(game)
        if self.holds(game):
            self._write_session(game, save)
        elif "unrecorded" in self._session:
            self._session["unrecorded"] = [
                save if other["key"] == game.key else other for other in self._session["unrecorded"]
            ]
        return game, save

    def _set_aside_for(self, coming: Game) -> None:
        """Keeps the game that is leaving the table, unless its row does that.

        One unplayed deal is kept, and apart from that one game whose row a reset has deleted.
        """
        kept = [game for game in self.unrecorded if game.key != coming.key]
        leaving = self.game
        if leaving and not leaving.is_won and not self._records.has(leaving.key):
            kept = [leaving, *(game for game in kept if game.is_started != leaving.is_started)]
        self._session["unrecorded"] = [saves.dump(game) for game in kept]

    def _write_session(self, game: Game, save: saves.Save) -> None:
        self.game = game
        self._session.update({"game": save, "checkpoint": saves.checkpoint(game)})
        self._session.setdefault("chosen_at", 0)

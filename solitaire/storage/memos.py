"""The small things that a session remembers beside its games."""

from datetime import date
from typing import Any

from django.contrib.sessions.backends.base import SessionBase

from ..game.dealer import FIRST_KIND, KINDS_OF_DEAL
from ..game.events import Mishap
from ..game.game import Game
from ..game.standing import Tally
from ..game.tips import Tip
from .records import Records

# These describe the browser rather than the player, and so outlast signing out.
BROWSER_KEYS = ("renewed", "deals", "tips", "warned")


class Memos:
    def __init__(self, session: SessionBase) -> None:
        self._session = session

    @property
    def kind_of_deal(self) -> str:
        chosen = self._session.get("deals")
        return str(chosen if chosen in KINDS_OF_DEAL else FIRST_KIND)

    def choose_kind_of_deal(self, kind: str) -> None:
        self._session["deals"] = kind

    @property
    def knows_solver_marks(self) -> bool:
        return "warned" in self._session

    def learn_solver_marks(self) -> None:
        self._session["warned"] = True

    @property
    def tip(self) -> Tip | None:
        return next(map(Tip, self._session.get("tips", [])), None)

    def pass_tip(self) -> None:
        self._session["tips"] = self._session["tips"][1:]

    def end_tips(self) -> None:
        self._session["tips"] = []

    def standing(self, records: Records, game: Game, today: date) -> tuple[Tally, bool]:
        """The tally of the game's variant, and whether today's deal of it is unplayed.

        Counted only after `forget_standing`, so that a long record doesn't slow each move.
        """
        session = self._session
        if "tally" not in session or "daily_open" not in session:
            session["tally"] = records.tally(game.variant)
            session["daily_open"] = not records.of(game.variant).filter(day=today).exists()
            if "tips" not in session:
                session["tips"] = [] if records.all().exists() else list(Tip)
            elif self.tip and records.all().exclude(key=game.key).exists():
                self.end_tips()
        return Tally(*session["tally"]), session["daily_open"]

    def forget_standing(self) -> None:
        self._session.pop("tally", None)

    def leave_notice(self, notice: dict[str, Any]) -> None:
        """For the page that a redirect leads to."""
        self._session["notice"] = notice

    def take_notice(self) -> Any:
        return self._session.pop("notice", None)

    def leave_mishap(self, mishap: Mishap) -> None:
        self._session["mishap"] = mishap

    def take_mishap(self) -> Mishap | None:
        left = self._session.pop("mishap", None)
        return next((mishap for mishap in Mishap if mishap == left), None)

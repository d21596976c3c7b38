"""What a new player has still to be taught, as their session keeps it."""

from django.contrib.sessions.backends.base import SessionBase

from ..game.game import Game
from ..game.tips import Tip, Topic, needs_reserve
from ..rules.position import Position
from ..rules.variants import Reserve
from .records import Records


class TipProgress:
    def __init__(self, session: SessionBase) -> None:
        self.session = session

    @property
    def tip(self) -> Tip | None:
        return next(map(Tip, self.session.get("tips", [])), None)

    def start_or_end(self, records: Records, game: Game) -> None:
        """Starts the tips for a new player, and ends them once there is a second game.

        A reserve is taught when it first matters, in any game.
        """
        if "tips" not in self.session:
            is_new = not records.all().exists()
            self.session["tips"] = list(Tip) if is_new else []
            self.session["reserves"] = list(Reserve) if is_new else []
        elif self.tip and records.all().exclude(key=game.key).exists():
            self._keep_tips([])

    def note_move(self, before: Game, after: Game) -> None:
        """Crosses off whatever the player has just done."""
        if self.tip and self.tip.is_done_by(before.position, after.played[-1]):
            self._keep_tips(self.session["tips"][1:])
        if before.position.reserve != after.position.reserve:
            self.cross_off(after.variant.reserve)

    def take_topic(self, position: Position) -> Topic | None:
        """Gives the lesson that is due, and crosses it off."""
        reserve = position.variant.reserve
        if reserve in self.session.get("reserves", []) and needs_reserve(position):
            self.cross_off(reserve)
            return Topic.RESERVE
        is_played_on = not (position.is_won or position.is_stuck)
        return Topic.MARKS if is_played_on and self.session.pop("marks_ended", False) else None

    def dismiss(self) -> None:
        self._keep_tips([])
        self.session["reserves"] = []

    def cross_off(self, kind: Reserve) -> None:
        if kind in (kinds := self.session.get("reserves", [])):
            self.session["reserves"] = [other for other in kinds if other != kind]

    def _keep_tips(self, tips: list[Tip]) -> None:
        if self.tip and not tips:
            self.session["marks_ended"] = True
        self.session["tips"] = tips

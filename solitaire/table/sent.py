"""What a board sends with every action."""

import hashlib
from dataclasses import dataclass

from ..game import clock
from ..game.events import Event, Mishap, Obstacle, Quiet, Refused
from ..game.game import Game
from ..htmx import HtmxRequest


@dataclass(frozen=True, slots=True)
class Sent:
    state: str | None  # with none, the action is for whatever is on the table
    ticket: str
    intent: str  # the same each time that one action is sent
    shown_time: int | None  # the page's own clock, which only JavaScript sends
    now: int

    @classmethod
    def read(cls, request: HtmxRequest) -> "Sent":
        form = request.POST
        intent = form.get("intent", "")[:40]
        return cls(
            form.get("state"),
            form.get("ticket", ""),
            _printable(intent) if intent or request.htmx else fingerprint(request),
            reading_of(form.get("clock", "")),
            clock.now(),
        )

    def is_behind(self, game: Game) -> bool:
        return self.state not in (None, game.state)

    def was_applied_to(self, game: Game) -> bool:
        """Then only its answer was lost, or this is the second half of a double click."""
        return self.is_behind(game) and bool(self.intent) and self.intent == game.intent

    def objection_to(self, game: Game) -> Event | None:
        """Why no action from this board can be applied to the game."""
        if self.was_applied_to(game):
            return Quiet()
        if self.is_behind(game):
            return Mishap.BEHIND
        return Refused(Obstacle.WON) if game.is_won else None


def reading_of(text: str) -> int | None:
    """Of the page's clock."""
    return int(text) if text.isdecimal() and len(text) < 16 else None


def fingerprint(request: HtmxRequest) -> str:
    """Stands in for an intent. Each page has its own CSRF token, so only a resent form matches."""
    return hashlib.sha256(f"{request.path} {request.POST.urlencode()}".encode()).hexdigest()[:20]


def _printable(text: str) -> str:
    return text if text.isprintable() else ""  # PostgreSQL can't store a NUL

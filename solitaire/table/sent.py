"""What a board sends with every action, and the game that it means."""

import hashlib
from dataclasses import dataclass

from django.http import HttpRequest

from ..display.board import is_htmx
from ..game import clock
from ..game.game import Game
from ..storage.records import is_recorded
from ..storage.seat import Seat
from . import tickets


@dataclass(frozen=True, slots=True)
class Sent:
    state: str | None  # with none, the action is for whatever is on the table
    ticket: str
    intent: str  # the same each time that one action is sent
    shown_time: int | None  # the page's own clock, which only JavaScript sends
    now: int

    @classmethod
    def read(cls, request: HttpRequest) -> "Sent":
        form = request.POST
        intent = form.get("intent", "")[:40]
        return cls(
            form.get("state"),
            form.get("ticket", ""),
            _printable(intent) if intent or is_htmx(request) else fingerprint(request),
            reading_of(form.get("clock", "")),
            clock.now(),
        )

    def game_in(self, seat: Seat) -> Game | None:
        """The game that the board showed, as it now stands."""
        if self.state is None:
            return seat.game
        key = self.state.partition(".")[0]
        if found := seat.find(key):
            return found
        redeemed = tickets.redeem(self.ticket, key)
        return None if redeemed is None or is_recorded(key) else redeemed

    def is_behind(self, game: Game) -> bool:
        return self.state not in (None, game.state)

    def was_applied_to(self, game: Game) -> bool:
        """Then only its answer was lost, or this is the second half of a double click."""
        return self.is_behind(game) and bool(self.intent) and self.intent == game.intent


def reading_of(text: str) -> int | None:
    """Of the page's clock."""
    return int(text) if text.isdecimal() and len(text) < 16 else None


def fingerprint(request: HttpRequest) -> str:
    """Stands in for an intent. Each page has its own CSRF token, so only a resent form matches."""
    return hashlib.sha256(f"{request.path} {request.POST.urlencode()}".encode()).hexdigest()[:20]


def _printable(text: str) -> str:
    return text if text.isprintable() else ""  # PostgreSQL can't store a NUL

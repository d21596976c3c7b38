"""The steps that every POST from the table shares: check that it is current, apply it, answer."""

import time
from collections.abc import Callable
from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from ..game import Game, Origin, RefusalError
from ..notice import Notice
from ..rules.notation import NotationError
from ..rules.position import IllegalMoveError
from ..rules.spelling import SpellingError
from ..session import Seat, take_seat
from ..storage.gate import heavy_work
from .board import is_htmx, show, state_of

Change = Callable[[Seat], Notice]

REFUSALS = (IllegalMoveError, NotationError, RefusalError, SpellingError)
BEHIND = "The game had already moved on, so that was not played. This is the table as it stands."
EXPIRED = "Your saved game had expired, so here is a new deal."


def now_ms() -> int:
    return int(time.time() * 1000)


def shown_time(request: HttpRequest) -> int | None:
    """The page's own clock, which only JavaScript sends."""
    shown = request.POST.get("clock", "")
    return int(shown) if shown.isdecimal() and len(shown) < 16 else None


def act(request: HttpRequest, change: Change, expected: str | None = None) -> HttpResponse:
    """Apply a quick change under the lock."""
    with take_seat(request) as seat:
        notice = _objection(request, seat, expected) or _apply(request, seat, change)
        _hold_for_redirect(request, seat, notice)
    return _answer(request, seat, notice)


def search_then_act(request: HttpRequest, search: Callable[[Game, Origin], Change]) -> HttpResponse:
    """Search with no lock held, then apply the result unless the game changed meanwhile."""
    with take_seat(request) as seat:
        if objection := _objection(request, seat, None):
            _hold_for_redirect(request, seat, objection)
    if objection:
        return _answer(request, seat, objection)
    try:
        with heavy_work(request):
            change = search(seat.game, seat.deals)
    except REFUSALS as error:
        refusal = Notice(text=str(error), outcome="refused")
        return act(request, lambda _: refusal)
    return act(request, change, expected=state_of(seat.game))


def _objection(request: HttpRequest, seat: Seat, expected: str | None) -> Notice | None:
    """Why the request must not be applied, if there is a reason."""
    sent = expected or request.POST.get("state")
    if seat.trouble:
        return Notice(text=seat.trouble, outcome="behind")
    if sent is None or sent == state_of(seat.game):
        return None
    if seat.was_empty:
        return Notice(text=EXPIRED, outcome="behind")
    intent = request.POST.get("intent")
    if intent and intent == seat.session.get("intent"):
        return Notice()  # it was applied, and only its answer was lost
    return Notice(text=BEHIND, outcome="behind")


def _apply(request: HttpRequest, seat: Seat, change: Change) -> Notice:
    before = seat.game
    seat.game = before.timed(now_ms(), shown_time(request))
    try:
        notice = change(seat)
    except REFUSALS as error:
        notice = Notice(text=str(error), outcome="refused")
    if notice.outcome == "refused":
        seat.game = before
    elif intent := request.POST.get("intent"):
        seat.session["intent"] = intent[:40]
    return notice


def _hold_for_redirect(request: HttpRequest, seat: Seat, notice: Notice) -> None:
    if not is_htmx(request):
        seat.leave_notice(replace(notice, steps=""))


def _answer(request: HttpRequest, seat: Seat, notice: Notice) -> HttpResponse:
    if is_htmx(request):
        return show(request, seat, notice)
    return redirect("won", seat.game.key) if seat.game.is_won else redirect("table")

"""Hint, Auto-finish and the solver. Each searches in the pool, between two turns of the lock."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from ..background.jobs import search
from ..game import actions, adviser, events
from ..game.events import Advice, Obstacle, Refused
from ..game.game import Game
from ..htmx import HtmxRequest
from ..storage.seat import seated
from .moves import perform
from .opening import resume_or_deal
from .sent import Sent
from .switching import take_up


def ask(
    request: HtmxRequest, question: Callable[[Game], Advice], sent: Sent | None = None
) -> HttpResponse:
    """The advice is applied unless the game has moved on meanwhile."""
    sent = sent or Sent.read(request)
    with seated(request) as seat:
        game = seat.game_of(sent.state, sent.ticket)
    if game is None or sent.objection_to(game):
        return perform(request, partial(actions.report, event=events.Quiet()), sent)
    advice = search(request, question, game)
    return perform(request, partial(actions.heed, advice=advice), replace(sent, state=game.state))


@require_POST
def hint(request: HtmxRequest) -> HttpResponse:
    return ask(request, partial(adviser.hint, in_review="review" in request.POST))


@require_POST
def finish(request: HtmxRequest) -> HttpResponse:
    return ask(request, adviser.finish)


@require_POST
def check(request: HtmxRequest) -> HttpResponse:
    if request.POST.get("warn") and "warned" not in request.session:
        return perform(request, partial(actions.report, event=events.Warned()))
    return ask(request, adviser.check)


@require_POST
def winning_move(request: HtmxRequest) -> HttpResponse:
    if request.POST.get("back"):
        return ask(request, adviser.better_move)
    return ask(request, partial(adviser.winning_move, plays=bool(request.POST.get("play"))))


@require_POST
def rewind(request: HtmxRequest) -> HttpResponse:
    """ "Where did it go wrong?", of the board's game or of the one that the history names."""
    sent, key = Sent.read(request), request.POST.get("game")
    if key is not None:
        with seated(request) as seat:
            game = take_up(seat, key, sent.now)
        if game is None:
            return resume_or_deal(request, Refused(Obstacle.NOT_RESUMABLE))
        sent = replace(sent, state=game.state, shown_time=None)
        if request.POST.get("warn") and not game.helped:
            warning = events.Warned(is_of_rewind=True)
            return perform(request, partial(actions.report, event=warning), sent)
    return ask(request, partial(adviser.went_wrong, with_redo_line=key is not None), sent)

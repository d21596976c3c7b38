"""The controls of one game. `perform` is the path of each, but for a batch from the script."""

from dataclasses import replace
from functools import partial

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from ..game import actions, events
from ..game.actions import Action, Effect
from ..game.events import Mishap, Refused
from ..game.game import Game
from ..htmx import HtmxRequest
from ..storage.seat import Seat, seated
from . import reviewing
from .board import answer, relay_notice
from .opening import resume_or_deal
from .sent import Sent
from .wins import grade_win


def perform(request: HtmxRequest, action: Action, sent: Sent | None = None) -> HttpResponse:
    sent = sent or Sent.read(request)  # parse
    with seated(request) as seat:  # lock, until the block ends
        game = seat.game_of(sent.state, sent.ticket)  # load
        if game:
            game, event = _apply_and_store(seat, game, sent, action)
            notice = relay_notice(request, seat, game, event)
    if game is None:
        return resume_or_deal(request, Mishap.GONE)
    if "review" in request.POST:
        game, notice = reviewing.carry_on(request, game, event, notice)
    if game.is_won:
        game = grade_win(request, game)
    return answer(request, seat, game, notice)  # draw


def _apply_and_store(seat: Seat, game: Game, sent: Sent, action: Action) -> Effect:
    objection = sent.objection_to(game)
    if not game.is_won:
        game = seat.put(game)  # a link in another tab may have pushed it aside
    if objection := seat.take_mishap() or objection:
        return game, objection

    changed, event = action(game.timed(sent.now, sent.shown_time), sent.now)
    if isinstance(event, Refused):
        return game, event

    if isinstance(event, events.Moved | events.Guided) and changed.cursor > game.cursor:
        seat.tutor.follow(game, changed)
    if isinstance(event, events.SolverAnswer):
        seat.note_peek(changed)
    if changed.state == game.state:
        return seat.store(changed), event
    return seat.store(replace(changed, intent=sent.intent), moved_from=game), event


@require_POST
def move(request: HtmxRequest) -> HttpResponse:
    card, to = request.POST.get("card", ""), request.POST.get("to", "").strip()
    return perform(request, partial(actions.move, card=card, to=to))


@require_POST
def deal_reserve(request: HtmxRequest) -> HttpResponse:
    return perform(request, actions.deal_reserve)


@require_POST
def undo(request: HtmxRequest) -> HttpResponse:
    return perform(request, actions.undo)


@require_POST
def redo(request: HtmxRequest) -> HttpResponse:
    return perform(request, actions.redo)


@require_POST
def restart(request: HtmxRequest) -> HttpResponse:
    return perform(request, actions.restart)


@require_POST
def choose(request: HtmxRequest) -> HttpResponse:
    return perform(request, partial(actions.list_moves, to=request.POST.get("to", "").strip()))


@require_POST
def dismiss_tips(request: HtmxRequest) -> HttpResponse:
    with seated(request) as seat:
        seat.tutor.dismiss()
    return perform(request, partial(actions.report, event=events.Quiet()))


@require_POST
def report_clock(request: HtmxRequest) -> HttpResponse:
    """The page reports its clock as it is hidden or closed, often for a link to another game."""
    sent = Sent.read(request)
    if sent.state and sent.shown_time is not None and "game" in request.session:
        with seated(request) as seat:
            game = seat.game_of(sent.state, sent.ticket)
            if game and game.clock.is_running and not sent.is_behind(game):
                seat.store(game.timed(sent.now, sent.shown_time))
    return HttpResponse(status=204)

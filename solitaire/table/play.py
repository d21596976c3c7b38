"""The controls of one game."""

from dataclasses import replace
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from ..game import actions, adviser, events
from ..game.events import Obstacle, Refused
from ..storage.seat import seated
from .acting import act, ask
from .answers import answer_with_table
from .sent import Sent
from .switching import take_up


@require_POST
def move(request: HttpRequest) -> HttpResponse:
    card, to = request.POST.get("card", ""), request.POST.get("to", "").strip()
    return act(request, partial(actions.move, card=card, to=to))


@require_POST
def deal(request: HttpRequest) -> HttpResponse:
    return act(request, actions.deal)


@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    return act(request, actions.undo)


@require_POST
def redo(request: HttpRequest) -> HttpResponse:
    return act(request, actions.redo)


@require_POST
def restart(request: HttpRequest) -> HttpResponse:
    return act(request, actions.restart)


@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    return act(request, partial(actions.list_moves, to=request.POST.get("to", "").strip()))


@require_POST
def dismiss_tips(request: HttpRequest) -> HttpResponse:
    with seated(request) as seat:
        seat.memos.end_tips()
    return act(request, partial(actions.report, event=events.Quiet()))


@require_POST
def report_clock(request: HttpRequest) -> HttpResponse:
    """The page reports its clock as it is hidden or closed, often for a link to another game."""
    sent = Sent.read(request)
    if sent.state and sent.shown_time is not None and "game" in request.session:
        with seated(request) as seat:
            game = sent.game_in(seat)
            if game and game.clock.is_running and not sent.is_behind(game):
                seat.store(game.timed(sent.now, sent.shown_time))
    return HttpResponse(status=204)


@require_POST
def hint(request: HttpRequest) -> HttpResponse:
    return ask(request, adviser.hint)


@require_POST
def finish(request: HttpRequest) -> HttpResponse:
    return ask(request, adviser.finish)


@require_POST
def check(request: HttpRequest) -> HttpResponse:
    if request.POST.get("warn"):
        with seated(request) as seat:
            warns = not seat.memos.knows_solver_marks
        if warns:
            return act(request, partial(actions.report, event=events.Warned()))
    return ask(request, adviser.check)


@require_POST
def winning_move(request: HttpRequest) -> HttpResponse:
    return ask(request, partial(adviser.winning_move, plays=bool(request.POST.get("play"))))


@require_POST
def rewind(request: HttpRequest) -> HttpResponse:
    """ "Where did it go wrong?", of the board's game or of the one that the history names."""
    sent, key = Sent.read(request), request.POST.get("game")
    if key is not None:
        with seated(request) as seat:
            game = take_up(seat, key, sent.now)
        if game is None:
            return answer_with_table(request, Refused(Obstacle.NOT_RESUMABLE))
        sent = replace(sent, state=game.state, shown_time=None)
    return ask(request, partial(adviser.went_wrong, with_redo_line=key is not None), sent)

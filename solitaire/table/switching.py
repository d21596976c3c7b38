"""Changing the game on the table: for a new one, or for one set aside."""

from dataclasses import replace

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from ..background.jobs import search
from ..game import dealer, events
from ..game.actions import Effect
from ..game.events import Mishap, Obstacle, Refused
from ..game.game import Game, Origin
from ..htmx import HtmxRequest
from ..rules.variants import SCORPION
from ..storage import zones
from ..storage.seat import Seat, kind_of_deal, seated
from .board import answer, relay_notice
from .forms import DAILY, NewGameForm
from .linking import arrive, daily_game
from .opening import resume_or_deal
from .sent import Sent, fingerprint


@require_POST
def new(request: HtmxRequest) -> HttpResponse:
    form, sent = NewGameForm(request.POST), Sent.read(request)
    if not form.is_valid():
        return _send_back(request, sent, form.mistake)
    sent = replace(sent, intent=sent.intent or fingerprint(request))
    with seated(request) as seat:
        shown = seat.game_of(sent.state, sent.ticket)

    last = shown or seat.game
    variant = form.cleaned_data["variant"] or (last.variant if last else SCORPION)
    seed, kind = form.cleaned_data["seed"], form.cleaned_data["deals"]
    if seed is not None:
        game = Game.dealt(variant, seed, sent.now)
    elif kind == DAILY:
        game = daily_game(request, variant, zones.today(request))
    else:
        game = search(
            request, dealer.new_game, variant, kind or kind_of_deal(request.session), sent.now
        )

    with seated(request) as seat:
        if kind in dealer.KINDS_OF_DEAL:
            seat.session["deals"] = kind
        game, event = _start(seat, sent, shown, game)
        notice = relay_notice(request, seat, game, event)
    return answer(request, seat, game, notice)


@require_POST
def resume(request: HtmxRequest) -> HttpResponse:
    sent = Sent.read(request)
    with seated(request) as seat:
        left = seat.game_of(sent.state, sent.ticket)
        _leave(seat, sent, left)
        game = take_up(seat, request.POST.get("game", ""), sent.now)
        if game:
            if left and left.key != game.key:
                seat.records.take_back_new_game(left)
            game = seat.put(replace(game, intent=sent.intent))
            notice = relay_notice(request, seat, game, events.Arrived(is_new=False))
    if game is None:
        return resume_or_deal(request, Refused(Obstacle.NOT_RESUMABLE))
    return answer(request, seat, game, notice)


def take_up(seat: Seat, key: str, now: int) -> Game | None:
    """Bring one of the player's unfinished games to the table, where it stood."""
    game, current = seat.find(key), seat.game
    if game is None or game.is_won:
        seat.aside.remove(key)
        return None
    if current and current.is_same_deal(game) and not current.is_won:
        game = game.reached_by(current)  # an earlier attempt at the deal that a link opened
    return seat.put(game.taken_up(now))


def _send_back(request: HtmxRequest, sent: Sent, mistake: events.Misspelt) -> HttpResponse:
    """The board's game stays, even a won one."""
    with seated(request) as seat:
        game = seat.game_of(sent.state, sent.ticket)
        if game:
            notice = relay_notice(request, seat, game if game.is_won else seat.put(game), mistake)
    return answer(request, seat, game, notice) if game else resume_or_deal(request, mistake)


def _leave(seat: Seat, sent: Sent, shown: Game | None) -> None:
    """The board's game comes to the table with its time, and so is the first to be offered back."""
    if sent.state and shown and not shown.is_won and not sent.is_behind(shown):
        seat.put(shown.timed(sent.now, sent.shown_time))


def _start(seat: Seat, sent: Sent, shown: Game | None, game: Game) -> Effect:
    if seat.game and sent.was_applied_to(seat.game):
        return seat.game, events.Quiet()
    shown = shown and (seat.find(shown.key) or shown)  # another tab may have played meanwhile
    if shown and not shown.is_won and sent.is_behind(shown):
        return seat.put(shown), Mishap.BEHIND
    _leave(seat, sent, shown)
    left, is_daily = seat.game, game.day is not None
    if is_daily or game.origin is Origin.CHOSEN:
        game, arrival = arrive(seat, game, sent.now)
    else:
        arrival = events.Arrived(is_new=True, displaced_a_game=bool(left and left.is_under_way))
    # The daily deal loses nothing, and the number of a game under way only takes it up.
    if not (is_daily or game.is_under_way):
        arrival = replace(arrival, lost_a_game=seat.records.note_new_game(game, left=shown))
    return seat.put(replace(game, intent=sent.intent)), arrival

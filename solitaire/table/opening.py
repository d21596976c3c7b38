"""The addresses that open the table. Looking at one changes no record."""

from dataclasses import replace
from datetime import date

from django.conf import settings
from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from ..background.jobs import search
from ..display import error_pages, input_errors
from ..display.links import parameter
from ..game import clock, days, dealer, events
from ..game.events import Event, Mishap
from ..game.game import Game
from ..htmx import HtmxRequest
from ..rules.spelling import tidy
from ..rules.variants import SCORPION, Variant
from ..storage import zones
from ..storage.following import game_to_open
from ..storage.seat import current_variant, kind_of_deal, seated
from .board import answer, relay_notice
from .forms import DealForm, VariantForm
from .linking import arrive, daily_game


@require_safe
def table(request: HtmxRequest) -> HttpResponse:
    form = DealForm({name: parameter(request, name) for name in request.GET})
    if not form.is_valid():
        return error_pages.bad_link(request, form.complaint)
    variant, seed = form.cleaned_data["variant"], form.cleaned_data["seed"]
    if seed is None:
        return resume_or_deal(request, events.Quiet(), variant)
    return _open(request, Game.dealt(variant or current_variant(request), seed, clock.now()))


@require_safe
def daily(request: HtmxRequest) -> HttpResponse:
    form = VariantForm({"variant": parameter(request, "variant")})
    if not form.is_valid():
        return error_pages.bad_link(request, form.complaint)
    variant = form.cleaned_data["variant"] or current_variant(request)
    typed, today = tidy(parameter(request, "date")), zones.today(request)
    day: date | None = days.parse_day(typed) if typed else today
    if day is None or not days.FIRST_DAY <= day <= days.last_day(clock.now()):
        return error_pages.bad_link(request, input_errors.bad_day(typed, day, today))
    return _open(request, daily_game(request, variant, day))


@require_safe
def won(request: HtmxRequest, key: str) -> HttpResponse:
    """A won game, at an address that survives a reload though `/` deals afresh."""
    if not request.session.keys():
        raise Http404
    with seated(request) as seat:
        game = seat.find(key)
        notice = game and game.is_won and relay_notice(request, seat, game, events.Quiet())
    if game is None:
        raise Http404
    return answer(request, seat, game, notice) if notice else redirect("table")


@require_safe
@ensure_csrf_cookie
def recover(request: HtmxRequest) -> HttpResponse:
    """Where a page with a stale CSRF token comes for a new one."""
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        # This answer sets the cookie, so a second look tells a lost one from a refused one.
        if "again" in request.GET:
            return error_pages.no_cookies(request)
        return redirect(f"{reverse('recover')}?again")
    if request.htmx:
        return HttpResponse(get_token(request), "text/plain")
    with seated(request) as seat:
        seat.leave_mishap(seat.take_mishap() or Mishap.STALE_PAGE)
    return redirect("table")


def resume_or_deal(
    request: HtmxRequest, event: Event, variant: Variant | None = None
) -> HttpResponse:
    """The game last played. If that is won, or is not of the variant asked for, a new one."""
    with seated(request) as seat:
        found, notice = game_to_open(seat), None
        if found and not found.is_won and variant in (None, found.variant):
            seat.forget_tally()
            game = seat.bring(found if found is seat.game else found.taken_up(clock.now()))
            notice = relay_notice(request, seat, game, event)
    if notice is None:
        variant = variant or (found.variant if found else SCORPION)
        game = search(request, dealer.new_game, variant, kind_of_deal(request.session), clock.now())
        with seated(request) as seat:
            if seat.game and seat.game.is_under_way and not seat.records.is_lost(seat.game):
                event = events.Arrived(is_new=True, displaced_a_game=True)
            notice = relay_notice(request, seat, seat.put(game), event)
    return answer(request, seat, game, notice)


def _open(request: HtmxRequest, linked: Game) -> HttpResponse:
    with seated(request) as seat:
        linked = replace(linked, rival=seat.records.rival(parameter(request, "beat"), linked))
        game, arrival = arrive(seat, linked, clock.now())
        notice = relay_notice(request, seat, game, arrival)
    return answer(request, seat, game, notice)

"""The addresses that open the table. Looking at one changes no record."""

from dataclasses import replace
from datetime import date

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from ..display import problems, words, zones
from ..display.board import is_htmx
from ..display.links import parameter
from ..game import clock, days, events
from ..game.events import Mishap
from ..game.game import Game
from ..rules.spelling import SpellingError, parse_seed, parse_variant, tidy
from ..storage.seat import current_variant, seated
from .answers import answer, answer_with_table, scene_of
from .linking import arrive, daily_game


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    try:
        seed = parse_seed(parameter(request, "seed"))
        variant = parse_variant(parameter(request, "variant"))
    except SpellingError as error:
        return problems.bad_link(request, words.misspelling(error))
    if seed is None:
        return answer_with_table(request, events.Quiet(), variant)
    return _open(request, Game.dealt(variant or current_variant(request), seed, clock.now()))


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    try:
        variant = parse_variant(parameter(request, "variant")) or current_variant(request)
    except SpellingError as error:
        return problems.bad_link(request, words.misspelling(error))
    typed, today = tidy(parameter(request, "date")), zones.today(request)
    day: date | None = days.parse_day(typed) if typed else today
    if day is None or not days.FIRST_DAY <= day <= days.last_day(clock.now()):
        return problems.bad_link(request, words.bad_day(typed, day, today))
    return _open(request, daily_game(request, variant, day))


@require_safe
def won(request: HttpRequest, key: str) -> HttpResponse:
    """A won game, at an address that survives a reload though `/` deals afresh."""
    if not request.session.keys():
        raise Http404
    with seated(request) as seat:
        game = seat.find(key)
        scene = scene_of(request, seat, game, events.Quiet()) if game and game.is_won else None
    if game is None:
        raise Http404
    return answer(request, seat, scene) if scene else redirect("table")


@require_safe
@ensure_csrf_cookie
def recover(request: HttpRequest) -> HttpResponse:
    """Where a page with a stale CSRF token comes for a new one."""
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        # This answer sets the cookie, so a second look tells a lost one from a refused one.
        if "again" in request.GET:
            return problems.no_cookies(request)
        return redirect(f"{reverse('recover')}?again")
    if is_htmx(request):
        return HttpResponse(get_token(request), "text/plain")
    with seated(request) as seat:
        seat.memos.leave_mishap(seat.memos.take_mishap() or Mishap.STALE_PAGE)
    return redirect("table")


def _open(request: HttpRequest, linked: Game) -> HttpResponse:
    with seated(request) as seat:
        seat.memos.forget_standing()
        linked = replace(linked, rival=seat.records.rival(parameter(request, "beat"), linked))
        scene = scene_of(request, seat, *arrive(seat, linked, clock.now()))
    return answer(request, seat, scene)

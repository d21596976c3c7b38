"""The addresses that open the table."""

from contextlib import suppress
from dataclasses import replace

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from .. import dealer
from ..clock import format_duration
from ..days import parse_day
from ..game import Game, RefusalError, Score
from ..models import GameRecord, Result
from ..notice import Notice
from ..records import first_game
from ..rules.spelling import SpellingError, parse_seed, parse_variant
from ..rules.variants import SCORPION, VARIANTS, Variant
from ..session import Seat, records_of, take_seat
from . import errors
from .actions import EXPIRED
from .board import is_htmx, show

OUT_OF_DATE = "That page was out of date, so nothing was changed. Please try again."


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    try:
        seed = parse_seed(request.GET.get("seed", ""))
        variant = parse_variant(request.GET.get("variant", ""))
    except SpellingError as error:
        return errors.bad_link(request, str(error))
    if _is_reload_of_link(request):
        return redirect("table")
    if seed is None:
        return _resume_or_deal(request, variant)
    game = Game.dealt(variant or _current_variant(request), seed)
    return _open(request, replace(game, rival=_rival(request, game)))


@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    try:
        variant = parse_variant(request.GET.get("variant", "")) or _current_variant(request)
        game = dealer.daily_game(variant, parse_day(request.GET.get("date", "")))
    except SpellingError as error:
        return errors.bad_link(request, str(error))
    except RefusalError as error:
        return errors.too_many(request, str(error))
    return redirect("table") if _is_reload_of_link(request) else _open(request, game)


@require_safe
def won(request: HttpRequest, key: str) -> HttpResponse:
    """A won game, at an address that survives a reload though `/` deals afresh."""
    if "game" not in request.session:
        raise Http404
    with take_seat(request) as seat:
        notice = seat.take_notice()
    if seat.game.key == key:
        return show(request, seat, notice) if seat.game.is_won else redirect("table")
    game = first_game(seat.records.all().filter(key=key, result=Result.WON))
    if game is None:
        raise Http404
    seat.tally = seat.records.tally(game.variant)
    return show(request, seat, Notice(), game)


@require_safe
@ensure_csrf_cookie
def recover(request: HttpRequest) -> HttpResponse:
    """Where a page with a stale CSRF token comes for a new one."""
    if settings.CSRF_COOKIE_NAME not in request.COOKIES:
        # This answer sets the cookie, so a second look tells a lost one from a refused one.
        if "again" in request.GET:
            return errors.no_cookies(request)
        return redirect(f"{reverse('recover')}?again")
    if is_htmx(request):
        return HttpResponse(get_token(request), "text/plain")
    with take_seat(request) as seat:
        text = seat.trouble or (EXPIRED if seat.was_empty else OUT_OF_DATE)
        seat.leave_notice(Notice(text=text, outcome="behind"))
    return redirect("table")


def arrival(seat: Seat, previous: Game) -> Notice:
    """Announces the new game, and offers the way back if it pushed a started one aside."""
    spoken = f"New game: {seat.game.variant.name}, deal {seat.game.seed}."
    if previous.is_started and not previous.is_won:
        return Notice(text="Your last game is set aside.", spoken=spoken, offer="resume")
    return Notice(text=seat.trouble, spoken=seat.trouble or spoken)


def _resume_or_deal(request: HttpRequest, variant: Variant | None) -> HttpResponse:
    with take_seat(request) as seat:
        seat.recount()
        notice, found = seat.take_notice(), seat.game
    if found.is_won or variant not in (None, found.variant):
        game = dealer.new_game(variant or found.variant, seat.deals)
        is_placeholder = seat.was_empty
        with take_seat(request) as seat:
            if seat.game.key == found.key:
                seat.was_empty = is_placeholder
                seat.put(game)
                _remember_link(request, seat)
                notice = notice if found.is_won and notice.text else arrival(seat, found)
    return show(request, seat, notice)


def _open(request: HttpRequest, linked: Game) -> HttpResponse:
    """Put a linked deal on the table, unless it is there already."""
    with take_seat(request, opening=linked) as seat:
        seat.recount()
        _remember_link(request, seat)
        notice, found = seat.take_notice(), seat.game
        if (found.variant, found.seed) == (linked.variant, linked.seed) and not found.is_won:
            seat.game = replace(
                found, day=linked.day or found.day, rival=linked.rival or found.rival
            )
        else:
            notice = _put_linked(seat, linked)
        if welcome := _welcome(linked):
            notice = replace(notice, text=f"{welcome} {notice.text}".strip(), spoken="")
    return show(request, seat, notice)


def _put_linked(seat: Seat, linked: Game) -> Notice:
    """An earlier attempt at a daily deal carries on. One at any other deal is offered."""
    previous = seat.game
    attempts = seat.records.unfinished().filter(variant=linked.variant.key, seed=linked.seed)
    if linked.day and (begun := attempts.filter(day=linked.day).first()):
        with suppress(RefusalError):
            seat.take_up(begun.key)
            return arrival(seat, previous)
    seat.put(linked)
    if seat.offer_first_of(attempts):
        return Notice(text="You also have an unfinished game of this deal.", offer="resume")
    return arrival(seat, previous)


def _welcome(game: Game) -> str:
    if game.rival:
        time = format_duration(game.rival.seconds)
        return f"A friend won this deal in {game.rival.moves} moves and {time}."
    return f"The daily deal for {game.day.day} {game.day:%B %Y}." if game.day else ""


def _current_variant(request: HttpRequest) -> Variant:
    save = request.session.get("game")
    return VARIANTS.get(str(save.get("variant")), SCORPION) if isinstance(save, dict) else SCORPION


def _rival(request: HttpRequest, game: Game) -> Score | None:
    replay_key = request.GET.get("beat", "").rstrip(".")
    if not replay_key.isalnum():
        return None
    row = GameRecord.objects.filter(
        replay_key=replay_key, variant=game.variant.key, seed=game.seed, result=Result.WON
    ).first()
    if row is None or records_of(request).all().filter(pk=row.pk).exists():
        return None
    return Score(row.moves, row.seconds)


def _remember_link(request: HttpRequest, seat: Seat) -> None:
    link = request.get_full_path()[:200]
    earlier = [entry for entry in seat.session.get("links", []) if entry != link]
    if link != reverse("table"):
        seat.session["links"] = [link, *earlier][:3]


def _is_reload_of_link(request: HttpRequest) -> bool:
    """Without JavaScript a link stays in the address bar, and a reload must not open it afresh."""
    is_reload = request.headers.get("Cache-Control") == "max-age=0"
    return is_reload and request.get_full_path()[:200] in request.session.get("links", [])

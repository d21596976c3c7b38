"""`GET /spare/`: unplayed boards that the page keeps, for a new game with no connection.

Nothing is stored: a board's ticket is all that there is of its game until it is played.
"""

from datetime import timedelta

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..background.jobs import search
from ..display import error_pages, input_errors
from ..display.notice import Notice
from ..game import clock, days, dealer
from ..game.game import Game
from ..game.standing import Standing
from ..htmx import HtmxRequest
from ..rules.variants import SCORPION, Variant
from ..storage import auth, dailies, tickets, zones
from ..storage.standing import kind_of_deal
from .board import board_context
from .forms import DAILY, KindOfDealForm


@require_safe
def spare(request: HtmxRequest) -> HttpResponse:
    form = KindOfDealForm(request.GET)
    if not form.is_valid():
        return error_pages.bad_link(request, form.complaint)
    variant = form.cleaned_data["variant"] or SCORPION
    kind = form.cleaned_data["deals"] or kind_of_deal(request.session)
    if kind == DAILY:
        return _spare_daily(request, variant)
    return _render(request, search(request, dealer.new_game, variant, kind, clock.now()), kind)


def _spare_daily(request: HtmxRequest, variant: Variant) -> HttpResponse:
    """Gives a day's deal up to tomorrow's, or 204 if the player has begun it."""
    typed, today = request.GET.get("date", ""), zones.today(request)
    day = days.parse_day(typed) if typed else today
    if day is None or not days.FIRST_DAY <= day <= days.last_day(clock.now()) + timedelta(1):
        return error_pages.bad_link(request, input_errors.bad_day(typed, day, today))
    if day in auth.records_of(request).days(variant):
        return HttpResponse(status=204)
    return _render(request, dailies.daily_game(request, variant, day), DAILY)


def _render(request: HtmxRequest, game: Game, kind: str) -> HttpResponse:
    context = board_context(request, game, Notice(), Standing(kind), lists_moves=True)
    context["ticket"] = tickets.issue(game, account_id=None)  # it outlasts a sign-in's end
    return render(request, "table/spare.html", context)

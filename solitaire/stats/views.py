"""A player's records: figures, history and reset."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from ..display import problems, words
from ..display.links import parameter
from ..htmx import HtmxRequest
from ..rules.spelling import SpellingError, parse_variant
from ..storage import figures, zones
from ..storage.membership import account_of, records_of
from ..storage.seat import current_variant, seated
from .chart import chart
from .daily_calendar import month

HISTORY_PAGE = 20
RECENT_GAMES = 5


@require_safe
def stats(request: HtmxRequest) -> HttpResponse:
    try:
        variant = parse_variant(parameter(request, "variant")) or current_variant(request)
    except SpellingError as error:
        return problems.problem(request, 400, "No such variant", words.misspelling(error))
    records = records_of(request)
    chosen = figures.figures(records, variant)
    context = {
        "account": account_of(request),
        "tallies": figures.tallies(records),
        "variant": variant,
        "figures": chosen,
        "chart": chart(chosen.recent),
        "calendar": month(parameter(request, "month"), records.days(variant), zones.today(request)),
        "games": list(records.newest_first()[:RECENT_GAMES]),
    }
    return _in_players_time(request, "stats/page.html", context)


@require_safe
def history(request: HtmxRequest) -> HttpResponse:
    pages = Paginator(records_of(request).newest_first(), HISTORY_PAGE)
    games = pages.get_page(parameter(request, "page"))
    return _in_players_time(request, "stats/history.html", {"games": games})


@require_http_methods(["GET", "HEAD", "POST"])
def reset(request: HtmxRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "stats/reset.html", {"count": records_of(request).count()})
    records_of(request).delete_all()
    with seated(request) as seat:
        seat.aside.clear()
        seat.forget_tally()
    messages.success(request, "Your records were reset.")
    return redirect("stats")


def _in_players_time(request: HtmxRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    with timezone.override(zones.zone_of(request)):
        return render(request, template, context)

"""A player's records: figures, history, download and reset."""

import csv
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
from ..storage.gate import chore
from ..storage.membership import account_of, records_of
from ..storage.seat import current_variant, seated
from .chart import chart
from .daily_calendar import month

HISTORY_PAGE = 20
RECENT_GAMES = 5
CSV_COLUMNS = {
    "date": "started_at",
    "variant": "variant",
    "deal": "seed",
    "result": "result",
    "moves": "moves",
    "seconds": "seconds",
    "deals": "origin",
    "daily": "day",
    "helped": "helped",
    "level": "level",
    "clean": "is_clean",
}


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


@require_safe
def download(request: HtmxRequest) -> HttpResponse:
    """No cell holds text that a player typed, so none can be a spreadsheet formula."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = 'attachment; filename="scorpion-records.csv"'
    writer = csv.writer(response)
    writer.writerow(CSV_COLUMNS)
    with chore(request):
        for started, *cells in records_of(request).oldest_first(*CSV_COLUMNS.values()):
            writer.writerow([f"{started:%Y-%m-%d %H:%M:%S}", *map(_cell, cells)])
    return response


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


def _cell(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def _in_players_time(request: HtmxRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    with timezone.override(zones.zone_of(request)):
        return render(request, template, context)

"""A player's records: figures, history, download and reset."""

import csv

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from .. import daily_calendar, figures
from ..session import records_of, take_seat

HISTORY_PAGE = 20
RECENT_GAMES = 5
CSV_FIELDS = (
    "started_at",
    "variant",
    "seed",
    "result",
    "moves",
    "seconds",
    "origin",
    "day",
    "helped",
)
CSV_HEADINGS = ("date", "variant", "deal", "result", "moves", "seconds", "deals", "daily", "helped")


@require_safe
def stats(request: HttpRequest) -> HttpResponse:
    records = records_of(request)
    context = {
        "account": records.account,
        "variants": figures.by_variant(records),
        "calendar": daily_calendar.month(records, request.GET.get("month", "")),
        "games": list(records.all().defer("data").order_by("-id")[:RECENT_GAMES]),
    }
    return render(request, "stats/page.html", context)


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    games = records_of(request).all().defer("data").order_by("-id")
    page = Paginator(games, HISTORY_PAGE).get_page(request.GET.get("page"))
    return render(request, "stats/history.html", {"games": page})


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    """No cell holds text that a player typed, so none can be a spreadsheet formula."""
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = 'attachment; filename="scorpion-records.csv"'
    writer = csv.writer(response)
    writer.writerow(CSV_HEADINGS)
    for started, *rest, helped in records_of(request).all().order_by("id").values_list(*CSV_FIELDS):
        writer.writerow([f"{started:%Y-%m-%d %H:%M:%S}", *rest, "yes" if helped else "no"])
    return response


@require_http_methods(["GET", "HEAD", "POST"])
def reset(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "stats/reset.html", {"count": records_of(request).all().count()})
    with take_seat(request) as seat:
        seat.forget_records()
    messages.success(request, "Your records were reset.")
    return redirect("stats")

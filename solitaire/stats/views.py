"""A player's records: figures, history and reset."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.http import require_http_methods, require_safe

from .. import cookies
from ..display import error_pages, input_errors
from ..display.links import parameter
from ..game.puzzles import book
from ..htmx import HtmxRequest
from ..models import Result
from ..rules.spelling import SpellingError, parse_variant
from ..storage import figures, zones
from ..storage.auth import account_of, is_form_of, records_of, why_signed_out
from ..storage.player import locked_player
from ..storage.resetting import reset_records
from ..storage.table import variant_on_table
from .chart import chart
from .daily_calendar import month

HISTORY_PAGE = 20
RECENT_GAMES = 5


@require_safe
def stats(request: HtmxRequest) -> HttpResponse:
    try:
        variant = parse_variant(parameter(request, "variant")) or variant_on_table(request.session)
    except SpellingError as error:
        text = input_errors.misspelling(error.problem, error.typed)
        return error_pages.problem(request, 400, gettext("No such variant"), text)
    records = records_of(request)
    chosen = figures.figures(records, variant)
    context = {
        "account": account_of(request),
        "tallies": figures.tallies(records),
        "in_progress": records.in_progress().count(),
        "knows_zone": bool(cookies.read(request, zones.COOKIE)),
        "variant": variant,
        "figures": chosen,
        "charts": {level: line for level, wins in chosen.recent.items() if (line := chart(wins))},
        "judgements": figures.judgements(records),
        "puzzles_solved": len(records.solved_puzzles()),
        "puzzles": len(book()),
        "calendar": month(parameter(request, "month"), records.days(variant), zones.today(request)),
        "games": records.rows(records.newest_ids()[:RECENT_GAMES]),
    }
    return _in_players_time(request, "stats/page.html", context)


@require_safe
def history(request: HtmxRequest) -> HttpResponse:
    records = records_of(request)
    in_progress = records.in_progress().values_list("id", flat=True)
    is_filtered = parameter(request, "result") == Result.PLAYING
    listed = in_progress if is_filtered else records.newest_ids()
    judgement = parameter(request, "judgement")
    if is_judged := judgement in figures.KEPT_JUDGEMENTS and not is_filtered:
        judged = records.judged().filter(judgement=judgement)
        listed = judged.order_by("-id").values_list("id", flat=True)
    page = Paginator(listed, HISTORY_PAGE).get_page(parameter(request, "page"))
    context = {
        "page": page,
        "games": records.rows(page),
        "in_progress": in_progress.count(),
        "is_filtered": is_filtered,
        "judgement": judgement if is_judged else "",
    }
    return _in_players_time(request, "stats/history.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def reset(request: HtmxRequest) -> HttpResponse:
    if why := why_signed_out(request):
        return error_pages.signed_out(request, why)
    with locked_player(request) as player:  # a first visit gets the session that its form names
        records = player.records
    if request.method != "POST":
        return render(request, "stats/reset.html", {"records": records})
    if not is_form_of(request, records):
        return error_pages.other_player(request, is_signed_in=records.account_id is not None)
    reset_records(request, records)
    messages.success(request, gettext_noop("Your records were reset."))
    return redirect("stats")


def _in_players_time(request: HtmxRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    with timezone.override(zones.zone_of(request)):
        return render(request, template, context | {"signed_out": why_signed_out(request)})

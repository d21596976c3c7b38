"""The records as CSV. No cell holds text that a player typed, so none can be a formula."""

import csv
import io
from datetime import tzinfo
from functools import partial

from django.db.models import Q
from django.http import HttpResponse
from django.views.decorators.http import require_safe

from ..background import jobs
from ..background.orm import with_orm
from ..display import error_pages
from ..htmx import HtmxRequest
from ..storage import zones
from ..storage.auth import records_of, why_signed_out
from ..storage.records import AS_BEGUN, Records, begun_after

BATCH = 2000
COLUMNS = {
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
def download(request: HtmxRequest) -> HttpResponse:
    """Answers with the CSV. A long record takes seconds, so the pool writes it, part by part."""
    if why := why_signed_out(request):
        return error_pages.signed_out(request, why)
    has_semicolons = request.GET.get("separator") == "semicolon"
    delimiter, suffix = (";", "-semicolons") if has_semicolons else (",", "")
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="scorpion-records{suffix}.csv"'
    csv.writer(response, delimiter=delimiter).writerow([*COLUMNS, "local_date"])
    batch = partial(_batch, records_of(request), zones.zone_of(request), delimiter)
    later: Q | None = Q()
    with jobs.long_job(request):
        while later is not None:
            lines, later = jobs.run_step(with_orm(partial(batch, later)))
            response.write(lines)
    return response


def _batch(records: Records, zone: tzinfo, delimiter: str, later: Q) -> tuple[str, Q | None]:
    """Writes the next rows that match `later`, and gives the filter for any after those."""
    ordered = records.all().filter(later).order_by(*AS_BEGUN)
    rows = list(ordered.values_list("id", *COLUMNS.values())[:BATCH])
    lines = io.StringIO()
    csv.writer(lines, delimiter=delimiter).writerows(
        [f"{started:%Y-%m-%d %H:%M:%S}", *map(_cell, cells), started.astimezone(zone).date()]
        for _, started, *cells in rows
    )
    if len(rows) < BATCH:
        return lines.getvalue(), None
    last_id, last_started, *_ = rows[-1]
    return lines.getvalue(), begun_after(last_started, last_id)


def _cell(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value

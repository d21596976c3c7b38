"""The settings page. A request changes only the settings that it means to."""

from urllib.parse import urlencode

from django.conf import settings as site
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from .. import cookies
from ..display import error_pages, preferences
from ..display.layout import ShownCard
from ..display.preferences import DEFAULTS, Preferences
from ..htmx import HtmxRequest
from ..models import Account
from ..rules.cards import parent_of
from ..rules.notation import parse_card
from ..storage.auth import is_form_of, records_of
from ..storage.player import locked_player
from ..storage.records import Records

SAMPLE_COLUMNS = ("KC 7S", "6S QH", "4C JD", "AH TC")


@require_http_methods(["GET", "HEAD", "POST"])
def settings(request: HtmxRequest) -> HttpResponse:
    if request.method == "POST":
        return _save(request)
    shown = preferences.in_force(request)
    context = {
        "languages": site.LANGUAGES,
        "language": shown["language"],
        "choices": preferences.CHOICES,
        "switches": preferences.SWITCHES,
        "shown": urlencode(shown),
        "samples": _sample_columns(),
        "player": Records(records_of(request).account_id),  # a guest's form needs no session
    }
    return render(request, "settings.html", context)


def _save(request: HtmxRequest) -> HttpResponse:
    response = HttpResponse(status=204) if "changed" in request.POST else redirect("table")
    device = preferences.of_device(request)
    with locked_player(request) as player:
        account_id = player.records.account_id
        if not is_form_of(request, Records(account_id)):
            return error_pages.other_player(request, is_signed_in=account_id is not None)
        if account_id is None:
            if changes := _changes(request.POST, device):
                cookies.keep(response, preferences.COOKIE, preferences.written(device | changes))
            return response
        account = Account.objects.get(pk=account_id)
        held = preferences.account_copy(request, account.preferences)
        if changes := _changes(request.POST, device | held):
            account.preferences = preferences.written(
                preferences.parse(account.preferences) | changes
            )
            account.save(update_fields=["preferences"])
            cookies.keep(response, preferences.ACCOUNT_COOKIE, preferences.written(held | changes))
    return response


def _changes(form: QueryDict, before: Preferences) -> Preferences:
    posted = _posted_choices(form)
    if "changed" in form:  # the script names them
        names = form.getlist("changed")
    elif "shown" in form:  # a plain form says what it showed, which may be out of date by now
        shown = QueryDict(str(form["shown"]))
        names = [name for name in posted if shown.get(name, posted[name]) != posted[name]]
    else:  # a program sets them all, but chooses nothing by leaving a default as it is
        names = [*preferences.without_defaults(before), *preferences.without_defaults(posted)]
    return {name: value for name, value in posted.items() if name in names}


def _posted_choices(form: QueryDict) -> Preferences:
    """Reads the settings from a form.

    A value that means nothing is read as the default. A choice that is left out stays as it is,
    since a program may not know of it. The theme is the exception: left out, it is reset.
    """
    posted = {name: "on" if name in form.getlist("on") else "off" for name in preferences.SWITCHES}
    names = [name for name in (*preferences.CHOICES, "language") if name in form or name == "theme"]
    posted |= {name: form.get(name, "") for name in names}
    return {
        name: value if value in preferences.VALUES[name] else DEFAULTS[name]
        for name, value in posted.items()
    }


def _sample_columns() -> list[list[ShownCard]]:
    """Lays out the sample. Its 6 of spades can move, and is marked if such cards are."""
    columns = [[*map(parse_card, column.split())] for column in SAMPLE_COLUMNS]
    ends = [column[-1] for column in columns]
    shown = [
        [ShownCard(card, " movable" * (parent_of(card) in ends)) for card in column]
        for column in columns
    ]
    return [[ShownCard(None, "")], *shown]

"""Puts the player's settings in force, ahead of Django's `LocaleMiddleware`."""

from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpResponse

from .. import cookies
from ..display import preferences
from ..display.preferences import ACCOUNT_COOKIE
from ..htmx import HtmxRequest, View
from ..storage.membership import preferences_at


def preferences_middleware(get_response: View) -> View:
    def middleware(request: HtmxRequest) -> HttpResponse:
        sent = request.COOKIES.get(cookies.own(ACCOUNT_COOKIE), "")
        latest = _of_account(request, sent)
        _read_as(request, cookies.own(ACCOUNT_COOKIE), latest)
        _read_as(request, settings.LANGUAGE_COOKIE_NAME, preferences.language(request))
        response = get_response(request)
        if latest != sent and cookies.may_be_set(response):
            cookies.keep(response, ACCOUNT_COOKIE, latest)
        return response

    return middleware


def _of_account(request: HtmxRequest, last_seen: str) -> str:
    """Looked up for each page, and not for the actions on it."""
    if request.method == "GET" and not request.htmx:
        session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        with suppress(DatabaseError):  # the page that says so needs a language too
            return preferences_at(session_key) if session_key else ""
    return last_seen


def _read_as(request: HtmxRequest, cookie: str, value: str) -> None:
    if value:
        request.COOKIES[cookie] = value
    else:
        request.COOKIES.pop(cookie, None)

"""Puts the player's settings and language in force, around Django's `LocaleMiddleware`."""

from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpResponse
from django.utils import translation

from .. import cookies
from ..display import preferences
from ..display.preferences import ACCOUNT_COOKIE, COOKIE
from ..htmx import HtmxRequest, View
from ..storage.auth import preferences_at


def preferences_middleware(get_response: View) -> View:
    def middleware(request: HtmxRequest) -> HttpResponse:
        sent = request.COOKIES.get(cookies.own(ACCOUNT_COOKIE), "")
        latest = _of_account(request, sent)
        _read_as(request, cookies.own(ACCOUNT_COOKIE), latest)
        _read_as(request, settings.LANGUAGE_COOKIE_NAME, preferences.in_force(request)["language"])
        response = get_response(request)
        if latest != sent and cookies.may_be_set(response):
            cookies.keep(response, ACCOUNT_COOKIE, latest)
        _renew_with_the_session(request, response)
        return response

    return middleware


def page_language_middleware(get_response: View) -> View:
    """Answers an open page in its own language, so that it never shows two.

    If the player has since chosen another, the answer says so, and the page loads again.
    """

    def middleware(request: HtmxRequest) -> HttpResponse:
        shown = request.headers.get("Scorpion-Language")
        if shown == request.LANGUAGE_CODE or shown not in dict(settings.LANGUAGES):
            return get_response(request)
        translation.activate(shown)
        response = get_response(request)
        response["Scorpion-Language"] = request.LANGUAGE_CODE
        return response

    return middleware


def _of_account(request: HtmxRequest, last_seen: str) -> str:
    """Gives the account's settings.

    They are looked up for each page, and not for the actions on it.
    """
    if request.method == "GET" and not request.htmx:
        session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        with suppress(DatabaseError):  # the page that says so needs a language too
            stored = preferences_at(session_key) if session_key else ""
            return preferences.written(preferences.account_copy(request, stored))
    return last_seen


def _renew_with_the_session(request: HtmxRequest, response: HttpResponse) -> None:
    """Sends the settings' cookie again whenever the session's is sent.

    A browser drops any cookie that has not been sent to it for 400 days.
    """
    is_renewing = settings.SESSION_COOKIE_NAME in response.cookies
    is_changing = cookies.own(COOKIE) in response.cookies
    if is_renewing and not is_changing and (choices := preferences.of_device(request)):
        cookies.keep(response, COOKIE, preferences.written(choices))


def _read_as(request: HtmxRequest, cookie: str, value: str) -> None:
    if value:
        request.COOKIES[cookie] = value
    else:
        request.COOKIES.pop(cookie, None)

"""Takes over the cookies that a browser holds under this installation's earlier names.

Those are Django's defaults, or a prefix from before a move or a new key. A neighbour may use the
same names, so they count only if the session that they name is in our database. They are copied,
and never removed.
"""

import re

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse

from solitaire import cookies
from solitaire.htmx import HtmxRequest, View

NAMES = ("sessionid", "csrftoken", "preferences")
MOST_TRIED = 50
_SESSION_COOKIE = re.compile(r"(|scorpion_\w+_)sessionid")


def cookie_migration_middleware(get_response: View) -> View:
    def middleware(request: HtmxRequest) -> HttpResponse:
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            return get_response(request)
        prefix, is_ours = _former_prefix(request)
        former = {
            name: value
            for name in NAMES
            if prefix is not None and (value := request.COOKIES.get(prefix + name))
        }
        request.COOKIES |= {cookies.own(name): value for name, value in former.items()}
        response = get_response(request)
        if is_ours and response.status_code < 400 and cookies.may_be_set(response):
            for name, value in former.items():
                if cookies.own(name) not in response.cookies:
                    cookies.keep(response, name, value)
        return response

    return middleware


def _former_prefix(request: HttpRequest) -> tuple[str | None, bool]:
    """Finds the prefix that this browser's cookies had, and whether that session is ours."""
    prefixes = {
        key: found[1]
        for name, key in sorted(request.COOKIES.items(), reverse=True)  # a prefix outranks none
        if (found := _SESSION_COOKIE.fullmatch(name)) and key.isalnum()
    }
    keys = Session.objects.filter(pk__in=[*prefixes][:MOST_TRIED]).values_list("pk", flat=True)
    try:
        key = keys.order_by("expire_date").last()
    except DatabaseError:
        # Were it back a moment later, a player with no cookie would be given a new session.
        return next(iter(prefixes.values())), False
    return (prefixes[key], True) if key else (None, False)

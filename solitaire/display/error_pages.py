"""Pages that say why a request came to nothing. None needs the database, which may be down."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from ..game.events import Mishap
from ..htmx import HtmxRequest
from .narration import MISHAPS


def problem(request: HtmxRequest, status: int, title: str, text: str, **more: Any) -> HttpResponse:
    if request.htmx:
        # The table shows the text beside the board that it already has.
        return HttpResponse(text, "text/plain; charset=utf-8", status)
    return render(request, "problem.html", {"title": title, "text": text, **more}, status=status)


def bad_link(request: HtmxRequest, text: str) -> HttpResponse:
    return problem(request, 400, _("That deal can’t be opened"), text, offers_deal_field=True)


def signed_out(request: HtmxRequest, why: Mishap) -> HttpResponse:
    text, offer = MISHAPS[why]
    return problem(
        request, 403, _("You are signed out"), str(text), offers_sign_in=offer == "sign-in"
    )


def other_player(request: HtmxRequest, *, is_signed_in: bool) -> HttpResponse:
    """Refuses a form that was shown before the browser signed in or out."""
    if is_signed_in:
        text = _(
            "You have signed in since that page was opened, so its form was not for this account."
        )
    else:
        text = _("You are signed out, and that page was opened for another player.")
    return problem(request, 403, _("Nothing was changed"), text, offers_sign_in=not is_signed_in)


def no_cookies(request: HtmxRequest) -> HttpResponse:
    text = _(
        "Your game is kept on the server and found through a cookie, and this browser sent none. "
        "Allow cookies for this site, then reload."
    )
    return problem(request, 403, _("The game needs cookies"), text)


def sign_up_closed(request: HttpRequest) -> HttpResponse:
    text = _("This site takes no new accounts. You can play without one.")
    context = {"title": _("Sign-up is closed"), "text": text, "offers_sign_in": True}
    return render(request, "problem.html", context, status=403)

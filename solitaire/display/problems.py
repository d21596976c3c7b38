"""Pages that say why a request came to nothing. None needs the database, which may be down."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from ..htmx import HtmxRequest


def problem(request: HtmxRequest, status: int, title: str, text: str, **more: Any) -> HttpResponse:
    if request.htmx:
        # The table shows the text beside the board that it already has.
        return HttpResponse(text, "text/plain; charset=utf-8", status)
    return render(request, "problem.html", {"title": title, "text": text, **more}, status=status)


def bad_link(request: HtmxRequest, text: str) -> HttpResponse:
    return problem(request, 400, "That deal can’t be opened", text, offers_deal_field=True)


def no_cookies(request: HtmxRequest) -> HttpResponse:
    text = (
        "Your game is kept on the server and found through a cookie, and this browser sent none. "
        "Allow cookies for this site, then reload."
    )
    return problem(request, 403, "The game needs cookies", text)

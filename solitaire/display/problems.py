"""Pages that say why a request came to nothing. None needs the database, which may be down."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .board import is_htmx


def problem(request: HttpRequest, status: int, title: str, text: str, **more: Any) -> HttpResponse:
    if is_htmx(request):
        # The table shows the text beside the board that it already has.
        return HttpResponse(text, "text/plain; charset=utf-8", status)
    return render(request, "problem.html", {"title": title, "text": text, **more}, status=status)


def bad_link(request: HttpRequest, text: str) -> HttpResponse:
    return problem(request, 400, "That deal can’t be opened", text, offers_deal_field=True)


def no_cookies(request: HttpRequest) -> HttpResponse:
    text = (
        "Your game is kept on the server and found through a cookie, and this browser sent none. "
        "Allow cookies for this site, then reload."
    )
    return problem(request, 403, "The game needs cookies", text)

from typing import cast

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.urls import path

from scorpion_site import urls
from solitaire.storage.session_store import SessionStore


def count(request: HttpRequest) -> HttpResponse:
    session = cast(SessionStore, request.session)
    with session.locked():
        session["count"] = session.get("count", 0) + 1
    return HttpResponse(str(session["count"]))


def token(request: HttpRequest) -> HttpResponse:
    return HttpResponse(get_token(request))


urlpatterns = [path("floor/", count), *urls.urlpatterns, path("floor/token/", token)]

"""Browsers share a host's cookies among its ports, so ours bear this installation's prefix."""

from django.conf import settings
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase


def own(name: str) -> str:
    return f"{settings.COOKIE_PREFIX}{name}"


def read(request: HttpRequest, name: str) -> str:
    """For what does no harm if it is a neighbour's. Earlier releases used the bare name."""
    return request.COOKIES.get(own(name)) or request.COOKIES.get(name, "")


def keep(response: HttpResponse, name: str, value: str, *, for_script: bool = False) -> None:
    """With no value, the cookie is removed."""
    response.set_cookie(
        own(name),
        value,
        max_age=settings.SESSION_COOKIE_AGE if value else 0,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=not for_script,
        samesite="Lax",
    )


def may_be_set(response: HttpResponse) -> bool:
    """Not on what a shared cache may keep."""
    return "no-store" in response.get("Cache-Control", "")


class MessageStorage(CookieStorage):
    cookie_name = own("messages")

    def update(self, response: HttpResponseBase) -> list[Message] | None:
        """Django sets it for the whole host, whatever the session's path."""
        unstored = super().update(response)
        if self.cookie_name in response.cookies:
            response.cookies[self.cookie_name]["path"] = settings.SESSION_COOKIE_PATH
        return unstored

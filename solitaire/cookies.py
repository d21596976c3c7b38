"""Browsers share a host's cookies among its ports, so ours bear this installation's prefix."""

from django.conf import settings
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase


def own(name: str) -> str:
    return f"{settings.COOKIE_PREFIX}{name}"


def read(request: HttpRequest, name: str) -> str:
    """Reads a cookie by this installation's name for it, or else by its bare name from 1.0.

    The bare one may be another application's, so use it only where that does no harm.
    """
    return request.COOKIES.get(own(name)) or request.COOKIES.get(name, "")


def keep(response: HttpResponse, name: str, value: str, *, for_script: bool = False) -> None:
    """Sets a cookie or, with no value, removes it."""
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
    """Whether a response may set a cookie. One that a shared cache may keep must not."""
    return "no-store" in response.get("Cache-Control", "")


class MessageStorage(CookieStorage):
    cookie_name = own("messages")

    def update(self, response: HttpResponseBase) -> list[Message] | None:
        """Stores the messages, in a cookie for the game's own path.

        Django would set it for the whole host.
        """
        unstored = super().update(response)
        if self.cookie_name in response.cookies:
            response.cookies[self.cookie_name]["path"] = settings.SESSION_COOKIE_PATH
        return unstored

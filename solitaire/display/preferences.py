"""How the table looks in this browser. Kept in a cookie, so even error pages can honour it."""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

COOKIE = "preferences"

# Each choice is also a class on the page's root element.
THEMES = {"system": "System", "light": "Light", "dark": "Dark"}
SWITCHES = {
    "four-colour": ("Four-colour deck", "Green clubs and blue diamonds."),
    "mark-movable": ("Mark cards that can move", "Every card that has a place turns turquoise."),
    "sound": ("Play sounds", "Soft ones, for a move, a turn, a run and a win."),
    "hide-clock": ("Hide the clock", "Your time is still recorded."),
    "no-shortcuts": ("Turn off single-key shortcuts", "Arrows, Enter and Ctrl+Z still work."),
}


def _known(choices: Iterable[str]) -> list[str]:
    chosen = set(choices)
    theme = next((name for name in THEMES if name in chosen), "system")
    return [theme, *(name for name in SWITCHES if name in chosen)]


def chosen(request: HttpRequest) -> list[str]:
    return _known(request.COOKIES.get(COOKIE, "").split("."))


def remember(response: HttpResponse, choices: Iterable[str]) -> None:
    response.set_cookie(
        COOKIE,
        ".".join(_known(choices)),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )

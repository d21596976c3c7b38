"""The choices on the settings page, as words with dots between: "dark.large-print.de".

They are always read from a cookie, so that a move needs no query for them and even error pages can
honour them. A guest's are kept there. An account's are copied to a cookie of their own by
`pages.middleware`, which leaves the guest's for after signing out.
"""

from collections.abc import Iterable

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .. import cookies

COOKIE, ACCOUNT_COOKIE = "preferences", "account_preferences"

# Each of these choices is also a class on the page's root element.
THEMES = {
    "system": pgettext_lazy("theme", "System"),
    "light": pgettext_lazy("theme", "Light"),
    "dark": pgettext_lazy("theme", "Dark"),
}
SWITCHES = {
    "large-print": (_("Large print"), _("Rank and suit fill the top of each card.")),
    "four-colour": (_("Four-colour deck"), _("Green clubs and blue diamonds.")),
    "mark-movable": (
        _("Mark cards that can move"),
        _("Every card that has a place turns turquoise."),
    ),
    "sound": (_("Play sounds"), _("Soft ones, for a move, a turn, a run and a win.")),
    "hide-clock": (_("Hide the clock"), _("Your time is still recorded.")),
    "no-shortcuts": (_("Turn off single-key shortcuts"), _("Arrows, Enter and Ctrl+Z still work.")),
}


def chosen(request: HttpRequest) -> list[str]:
    """The theme, and each switch that is on."""
    return _classes(_in_force(request))


def language(request: HttpRequest) -> str:
    """Empty if it is left to the browser."""
    return _language(_in_force(request))


def of_guest(request: HttpRequest) -> str:
    """Empty if none were ever saved in this browser."""
    stored = cookies.read(request, COOKIE)
    return written(stored.split(".")) if stored else ""


def written(choices: Iterable[str]) -> str:
    """Without the words that mean nothing."""
    words = set(choices)
    return ".".join(filter(None, [*_classes(words), _language(words)]))


def _in_force(request: HttpRequest) -> set[str]:
    of_account = request.COOKIES.get(cookies.own(ACCOUNT_COOKIE))
    return set((of_account or cookies.read(request, COOKIE)).split("."))


def _classes(words: set[str]) -> list[str]:
    theme = next((name for name in THEMES if name in words), "system")
    return [theme, *(name for name in SWITCHES if name in words)]


def _language(words: set[str]) -> str:
    return next((code for code, name in settings.LANGUAGES if code in words), "")

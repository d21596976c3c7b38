"""The choices on the settings page, stored as text: "theme:dark.large-print:on.language:de".

A device keeps its own in a cookie. An account holds only those that its player has chosen, and
they outrank the device's. `pages.middleware` copies them to a second cookie, so that a move needs
no query for them and even an error page can honour them.
"""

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
# Each setting's values, the default first. An empty language is the browser's.
VALUES = {
    "theme": [*THEMES],
    **{name: ["off", "on"] for name in SWITCHES},
    "language": ["", *dict(settings.LANGUAGES)],
}
DEFAULTS = {name: values[0] for name, values in VALUES.items()}

Choices = dict[str, str]  # some or all of the settings, by name


def in_force(request: HttpRequest) -> Choices:
    return DEFAULTS | of_device(request) | _of_account(request)


def chosen(request: HttpRequest) -> list[str]:
    """Lists the theme, and each switch that is on."""
    choices = in_force(request)
    return [choices["theme"], *(name for name in SWITCHES if choices[name] == "on")]


def of_device(request: HttpRequest) -> Choices:
    return parse(cookies.read(request, COOKIE))


def account_copy(request: HttpRequest, stored: str) -> Choices:
    """Gives the account's choices, for this device's cookie.

    In release 1.1 an account that held any covered all of a device's own. A device that was signed
    in then looks the same until it signs out, because its copy goes on naming every setting.
    """
    covered = {name: DEFAULTS[name] for name in _of_account(request)}
    return covered | parse(stored) if stored else {}


def without_defaults(choices: Choices) -> Choices:
    return {name: value for name, value in choices.items() if value != DEFAULTS[name]}


def written(choices: Choices) -> str:
    return ".".join(f"{name}:{choices[name]}" for name in VALUES if name in choices)


def parse(text: str) -> Choices:
    """Leaves out whatever means nothing."""
    if _is_from_release_1_1(text):
        return _migrate_words(text.split("."))
    pairs = (pair.partition(":") for pair in text.split("."))
    return {name: value for name, _colon, value in pairs if value in VALUES.get(name, ())}


def _of_account(request: HttpRequest) -> Choices:
    text = request.COOKIES.get(cookies.own(ACCOUNT_COOKIE), "")
    return DEFAULTS | parse(text) if _is_from_release_1_1(text) else parse(text)


def _is_from_release_1_1(text: str) -> bool:
    return bool(text) and ":" not in text


def _migrate_words(words: list[str]) -> Choices:
    """Reads "system.large-print.de". Every save wrote it whole, so a default there is no choice."""
    switches = {name: "on" for name in SWITCHES if name in words}
    others = {
        name: value for name in ("theme", "language") for value in VALUES[name] if value in words
    }
    return without_defaults(switches | others)

"""The choices on the settings page, stored as text: "theme:dark.large-print:on.language:de".

A device keeps its own in a cookie. An account holds only those that its player has chosen, and
they outrank the device's. `pages.middleware` copies them to a second cookie, so that a move needs
no query for them and even an error page can honour them.
"""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from .. import cookies

COOKIE, ACCOUNT_COOKIE = "preferences", "account_preferences"


class Switch(NamedTuple):
    """While it is on, its name is a class of the page's root element."""

    label: Promise
    explanation: Promise


class Choice(NamedTuple):
    """The value in force is a class of the page's root element."""

    label: Promise
    values: dict[str, Promise]  # with their labels, the default first


SETTINGS: dict[str, Switch | Choice] = {
    "theme": Choice(
        _("Theme"),
        {
            "system": pgettext_lazy("theme", "System"),
            "light": pgettext_lazy("theme", "Light"),
            "dark": pgettext_lazy("theme", "Dark"),
        },
    ),
    "felt": Choice(
        pgettext_lazy("the table's cloth", "Felt"),
        {
            "green": pgettext_lazy("felt", "Green"),
            "blue": pgettext_lazy("felt", "Blue"),
            "wine": pgettext_lazy("felt", "Wine"),
            "slate": pgettext_lazy("felt", "Slate"),
        },
    ),
    "back": Choice(
        _("Card back"),
        {
            "sting": pgettext_lazy("card back", "Scorpion"),
            "stars": pgettext_lazy("card back", "Stars"),
            "honeycomb": pgettext_lazy("card back", "Honeycomb"),
        },
    ),
    "large-print": Switch(_("Large print"), _("Bigger ranks, suits, notes and buttons.")),
    "four-colour": Switch(_("Four-colour deck"), _("Green clubs and blue diamonds.")),
    "mark-movable": Switch(
        _("Mark cards that can move"), _("Every card that has a place turns turquoise.")
    ),
    "sound": Switch(_("Play sounds"), _("Soft ones, for a move, a turn, a run and a win.")),
    "hide-clock": Switch(_("Hide the clock"), _("Your time is still recorded.")),
    "no-shortcuts": Switch(
        _("Turn off single-key shortcuts"), _("Arrows, Enter and Ctrl+Z still work.")
    ),
}
CHOICES = {name: each for name, each in SETTINGS.items() if isinstance(each, Choice)}
SWITCHES = {name: each for name, each in SETTINGS.items() if isinstance(each, Switch)}
# Each setting's values, the default first. An empty language is the browser's.
VALUES = {
    **{name: [*choice.values] for name, choice in CHOICES.items()},
    **{name: ["off", "on"] for name in SWITCHES},
    "language": ["", *dict(settings.LANGUAGES)],
}
DEFAULTS = {name: values[0] for name, values in VALUES.items()}

Preferences = dict[str, str]  # some or all of the settings, by name


def in_force(request: HttpRequest) -> Preferences:
    return DEFAULTS | of_device(request) | _of_account(request)


def chosen(request: HttpRequest) -> list[str]:
    """Lists the root element's classes: each choice's value, and each switch that is on."""
    values = in_force(request)
    switches = [name for name in SWITCHES if values[name] == "on"]
    return [*(values[name] for name in CHOICES), *switches]


def unused_pictures(request: HttpRequest) -> set[str]:
    """Names the pictures of the values that are not in force. One is "SETTING-VALUE.svg"."""
    values = in_force(request)
    return {
        f"{name}-{value}.svg" for name in CHOICES for value in VALUES[name] if value != values[name]
    }


def of_device(request: HttpRequest) -> Preferences:
    return parse(cookies.read(request, COOKIE))


def account_copy(request: HttpRequest, stored: str) -> Preferences:
    """Gives the account's choices, for this device's cookie.

    In release 1.1 an account that held any covered all of a device's own. A device that was signed
    in then looks the same until it signs out, because its copy goes on naming every setting.
    """
    covered = {name: DEFAULTS[name] for name in _of_account(request)}
    return covered | parse(stored) if stored else {}


def without_defaults(choices: Preferences) -> Preferences:
    return {name: value for name, value in choices.items() if value != DEFAULTS[name]}


def written(choices: Preferences) -> str:
    return ".".join(f"{name}:{choices[name]}" for name in VALUES if name in choices)


def parse(text: str) -> Preferences:
    """Leaves out whatever means nothing."""
    if _is_from_release_1_1(text):
        return _migrate_words(text.split("."))
    pairs = (pair.partition(":") for pair in text.split("."))
    return {name: value for name, _colon, value in pairs if value in VALUES.get(name, ())}


def _of_account(request: HttpRequest) -> Preferences:
    text = request.COOKIES.get(cookies.own(ACCOUNT_COOKIE), "")
    return DEFAULTS | parse(text) if _is_from_release_1_1(text) else parse(text)


def _is_from_release_1_1(text: str) -> bool:
    return bool(text) and ":" not in text


def _migrate_words(words: list[str]) -> Preferences:
    """Reads "system.large-print.de". Every save wrote it whole, so a default there is no choice."""
    switches = {name: "on" for name in SWITCHES if name in words}
    others = {
        name: value for name in ("theme", "language") for value in VALUES[name] if value in words
    }
    return without_defaults(switches | others)

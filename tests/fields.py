"""Every field that a request may hold. The route fuzz draws on this list.

A test fails if any of its requests makes the site read a field that is not listed.
"""

from functools import cached_property

import pytest
from django.core.handlers.wsgi import WSGIRequest
from django.http import QueryDict

from solitaire.display.preferences import CHOICES

FIELDS = [
    *("csrfmiddlewaretoken", "player"),
    # A board, and its actions.
    *("state", "ticket", "intent", "clock", "card", "to", "review", "warn", "back", "play"),
    *("actions", "clocks", "left", "aside", "waited", "idle", "resumed", "ends_tips"),
    # Choosing a game, and restoring one.
    *("seed", "variant", "date", "deals", "game", "beat", "again", "sheet"),
    *("moves", "cursor", "earlier", "kind"),
    # Stats and replays.
    *("move", "page", "month", "result", "judgement", "separator"),
    # Puzzles, and the page of Django's sitemap.
    *("tried", "theme", "p"),
    # Settings.
    *(*CHOICES, "on", "shown", "changed", "language"),
    # Accounts.
    *("username", "email", "password", "password1", "password2", "discard"),
    *("old_password", "new_password1", "new_password2"),
]

_asked_for = set()


class _WatchedFields(QueryDict):
    _was_walked = False

    def _note(self, name):
        # Code that walks through whatever was sent has not asked for those fields by name.
        if not (self._was_walked and super().__contains__(name)):
            _asked_for.add(name)

    def __iter__(self):
        self._was_walked = True
        return super().__iter__()

    def __contains__(self, name):
        self._note(name)
        return super().__contains__(name)

    def __getitem__(self, name):
        self._note(name)
        return super().__getitem__(name)

    def getlist(self, name, default=None):
        self._note(name)
        return super().getlist(name, default)


def _watched(fields):
    fields.__class__ = _WatchedFields
    return fields


class _WatchedRequest(WSGIRequest):
    GET = cached_property(lambda self: _watched(super().GET))
    POST = property(lambda self: _watched(WSGIRequest.POST.fget(self)), WSGIRequest.POST.fset)


@pytest.fixture(autouse=True)
def fields_read(monkeypatch):
    """Collects the names that the site looks up in requests, and fails on any that is unlisted."""
    monkeypatch.setattr("django.test.client.WSGIRequest", _WatchedRequest)
    _asked_for.clear()
    yield _asked_for
    unlisted = sorted(_asked_for.difference(FIELDS))
    assert not unlisted, f"The site reads {unlisted}. Add that to FIELDS in tests/fields.py."

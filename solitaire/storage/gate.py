"""The one gate for a process's heavy work: searches, dealing, password hashing and downloads.

One piece runs at a time. Threads share an interpreter, so pieces side by side would go no faster
and would crowd out other players' moves.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.db import connection
from django.http import HttpRequest

from .limits import client_address

PATIENCE_SECONDS = 45  # a class of sign-ups on one slow worker; a proxy gives up at 60
# How many may be at the gate: in all, from one address, from there for one route, and of those
# from one browser. Each leaves room for others, and the third fits a school class.
MOST_AT_GATE = (56, 48, 40, 8)


class BusyError(Exception):
    """Too much heavy work is waiting. The request can be sent again."""


@dataclass(frozen=True, eq=False)
class _Caller:
    address: str
    route: str
    browser: str | None

    def likeness(self, other: "_Caller") -> int:
        """From 0 for another address to 3 for the same request again: indexes MOST_AT_GATE."""
        if self.address != other.address:
            return 0
        if self.route != other.route:
            return 1
        return 3 if self.browser and self.browser == other.browser else 2


_line: list[_Caller] = []  # the first is at work
_line_changed = threading.Condition()


@contextmanager
def heavy_work(request: HttpRequest) -> Iterator[None]:
    """Waits for this request's turn. Never call it in a transaction, or inside itself."""
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    caller = _Caller(client_address(request), request.path, browser)
    _join(caller)
    try:
        _await_turn(caller)
        yield
    finally:
        _leave(caller)


def _join(caller: _Caller) -> None:
    with _line_changed:
        for likeness, most in enumerate(MOST_AT_GATE):
            if sum(caller.likeness(other) >= likeness for other in _line) >= most:
                raise BusyError
        _line.append(caller)


def _await_turn(caller: _Caller) -> None:
    if _line[0] is caller:
        return
    connection.close()  # moves need it meanwhile
    with _line_changed:
        if not _line_changed.wait_for(lambda: _line[0] is caller, PATIENCE_SECONDS):
            raise BusyError


def _leave(caller: _Caller) -> None:
    with _line_changed:
        if _line[0] is caller:
            # Those most like the one just served go to the back, so a burst takes turns with
            # everyone else.
            _line[:] = sorted(_line[1:], key=caller.likeness)
            _line_changed.notify_all()
        else:
            _line.remove(caller)

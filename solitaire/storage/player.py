"""The player whom a request is from: their session and their records, under one lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django.http import HttpRequest

from . import auth
from .pending_news import PendingNews
from .records import Records
from .session_migration import migrate_session
from .session_store import SessionStore
from .table import Table
from .tip_progress import TipProgress

_PREFETCH_HEADERS = ("HTTP_SEC_PURPOSE", "HTTP_PURPOSE", "HTTP_X_PURPOSE", "HTTP_X_MOZ")


class Player:
    """The parts of one session. docs/architecture.md lists the keys of each."""

    def __init__(self, session: SessionStore, records: Records) -> None:
        migrate_session(session)
        self.session = session
        self.records = records
        self.table = Table(session, records)
        self.news = PendingNews(session)
        self.tips = TipProgress(session)


@contextmanager
def locked_player(request: HttpRequest) -> Iterator[Player]:
    """Opens a transaction, and locks the session and then the account. Do nothing slow inside.

    The session is written at the end. For a HEAD or a prefetch, everything is rolled back.
    """
    session = cast(SessionStore, request.session)
    with session.locked(keep=_is_from_a_person(request)):
        if request.method == "POST" and "renewed" not in session:
            session.renew()  # it passed the CSRF check, so it keeps cookies
        yield Player(session, auth.lock_records(session))


def _is_from_a_person(request: HttpRequest) -> bool:
    if request.method == "GET":
        return not any(request.META.get(header) for header in _PREFETCH_HEADERS)
    return request.method != "HEAD"

"""Django's database sessions, with a lock.

Stock sessions are read early and written whole after the view returns, so two requests that race
lose one's change. `locked` reads and writes the row inside one transaction that holds it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import transaction
from django.utils import timezone

from ..background.jobs import BusyError

# With the pruning interval, this keeps what a crawler leaves behind under a day.
TRIAL_PERIOD = timedelta(hours=23)
FORWARDING_SECONDS = 30
DAY_SECONDS = 24 * 60 * 60


class SessionMovedError(BusyError):
    """The request left the browser just before its cookie was replaced, and can be sent again.

    A new session for it would overwrite that cookie. The old key opens nothing by itself.
    """

    def __init__(self, successor: str) -> None:
        self.successor = successor


class SessionStore(db.SessionStore):  # the class's name salts the signature
    _is_written = False
    _sends_cookie = False

    @contextmanager
    def locked(self, *, keep: bool = True) -> Iterator[None]:
        """Reads the session under a lock, and writes it at the end, in one transaction.

        Without `keep`, every change to the database is rolled back.
        """
        self._is_written = True
        try:
            with transaction.atomic():
                self._lock_and_read()
                yield
                if not keep:
                    transaction.set_rollback(True)
                elif self.modified:
                    self._write()
        finally:
            self.modified = False
        self.modified = keep and self._sends_cookie  # so that the middleware sends it

    def move_to_new_key(self) -> None:
        """Gives the session a new key. Hold the lock.

        The old row stays for a moment, for requests that are on their way.
        """
        old_key = str(self.session_key)
        self.create()
        forwarding = {"successor": self.session_key, "moved_at": time.time()}
        expires = timezone.now() + timedelta(seconds=FORWARDING_SECONDS)
        Session.objects.filter(pk=old_key).update(
            session_data=self.encode(forwarding), expire_date=expires
        )

    def renew(self) -> None:
        """Extends the session to its full age, now that its browser is known to keep cookies."""
        self["renewed"] = int(time.time() // DAY_SECONDS)
        self._sends_cookie = True

    def load(self) -> dict[str, Any]:
        return self._read(lock=False) or {}

    def create(self) -> None:
        super().create()
        self._sends_cookie = True

    def save(self, must_create: bool = False) -> None:
        if must_create or not self._is_written:
            super().save(must_create)

    def get_expiry_date(self, **kwargs: Any) -> datetime:
        if "renewed" in self:
            return super().get_expiry_date(**kwargs)
        return timezone.now() + TRIAL_PERIOD

    def _lock_and_read(self) -> None:
        stored = self._read(lock=True)
        if stored and "successor" in stored:
            if abs(time.time() - stored["moved_at"]) < FORWARDING_SECONDS:
                raise SessionMovedError(stored["successor"])
            stored = None
        self.clear()
        if stored is None:
            self.create()
            return
        self.update(stored)
        self.modified = False
        # Renew at most once a day, so that a late answer can't bring back a cookie just replaced.
        # Not if this request made the session: the browser has yet to show that it keeps cookies.
        if self.get("renewed") != time.time() // DAY_SECONDS and not self._sends_cookie:
            self.renew()

    def _read(self, *, lock: bool) -> dict[str, Any] | None:
        """Reads the row, whatever its expiry date: only pruning can tell a wrong clock."""
        key = self.session_key or ""
        if not key.isalnum():
            return None
        rows = Session.objects.select_for_update(no_key=True) if lock else Session.objects.all()
        texts = list(rows.filter(pk=key).values_list("session_data", flat=True))
        if not texts:
            return None
        try:
            return dict(signing.loads(texts[0], salt=self.key_salt))
        except signing.BadSignature:
            return {"game": None}  # reads as a damaged game, where `decode` would hide the loss

    def _write(self) -> None:
        # Not compressed, as `encode` would: that takes longer than writing the bytes saved.
        data = signing.dumps(dict(self.items()), salt=self.key_salt)
        renewal = {"expire_date": self.get_expiry_date()} if self._sends_cookie else {}
        Session.objects.filter(pk=self.session_key).update(session_data=data, **renewal)

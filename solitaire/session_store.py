"""Django's database sessions, with a lock.

Stock sessions are read early and written whole after the view returns, so two requests that race
lose one's change. `locked` reads and writes the row inside one transaction that holds it.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from django.contrib import auth
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

# With the pruning interval, this keeps what a crawler leaves behind under a day.
TRIAL_PERIOD = timedelta(hours=23)
DAY_SECONDS = 24 * 60 * 60


class SessionStore(db.SessionStore):
    _cookie_came_back = False
    _written_under_lock = False
    _renews_cookie = False
    was_damaged = False

    @contextmanager
    def locked(self) -> Iterator[None]:
        self._written_under_lock = False
        with transaction.atomic():
            self._read_and_hold()
            yield
            if self.modified and self.session_key:
                self._write()
        # The middleware sends the cookie if the session is "modified"; `save` will do nothing.
        self._written_under_lock = True
        self.modified = self._renews_cookie

    def load(self) -> dict[str, Any]:
        data = super().load()
        self._cookie_came_back = self.session_key is not None
        return data

    def create(self) -> None:
        super().create()
        self._renews_cookie = True

    def save(self, must_create: bool = False) -> None:
        if not self._written_under_lock:
            super().save(must_create)

    def get_expiry_date(self, **kwargs: Any) -> datetime:
        if self._cookie_came_back or auth.SESSION_KEY in self:
            return super().get_expiry_date(**kwargs)
        return timezone.now() + TRIAL_PERIOD

    def _read_and_hold(self) -> None:
        row = Session.objects.filter(pk=self.session_key, expire_date__gt=timezone.now())
        stored = list(row.select_for_update().values_list("session_data", flat=True))
        self._session_cache = self.decode(stored[0]) if stored else {}
        self.modified = False
        if not stored:
            self.create()
            return
        self.was_damaged |= not self._session_cache
        # A row that this same request made says nothing about the browser's cookies.
        self._cookie_came_back |= not self._renews_cookie
        today = int(time.time() // DAY_SECONDS)
        if self._cookie_came_back and self.get("renewed") != today:
            # Once a day is enough, and a late answer then can't bring back a cookie just replaced.
            self["renewed"] = today
            self._renews_cookie = True

    def _write(self) -> None:
        Session.objects.filter(pk=self.session_key).update(
            session_data=self.encode(self._session_cache), expire_date=self.get_expiry_date()
        )

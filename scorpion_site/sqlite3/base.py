"""Django's SQLite backend, with a queue for the write lock.

SQLite's own wait fails in two ways under load. It backs off, so newcomers overtake the longest
waiter until that times out. And it sleeps holding its connection's mutex: if the thread with the
write lock garbage-collects a cursor of that connection, each waits for the other.
"""

import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

from ..database_settings import PATIENCE_SECONDS

_next_to_write = threading.Lock()
_line_moved = 0.0


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._for_life = ExitStack()
        self._for_life.enter_context(self.execute_wrapper(_in_turn))

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """SQLite would quietly open it read-only, and stay so when it is writable again."""
        for ending in ("", "-wal", "-shm"):
            file = Path(f"{self.settings_dict['NAME']}{ending}")
            # The last two come and go with other connections, so it looks again.
            if file.exists() and not os.access(file, os.W_OK) and file.exists():
                raise OperationalError(f"{file} is read-only, or belongs to another user.")
        return super().get_new_connection(conn_params)


def _in_turn(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    global _line_moved
    arrived, attempt = time.monotonic(), partial(execute, sql, *arguments)
    if not sql.startswith("BEGIN"):
        return _persist(attempt, arrived)
    with _next_to_write:
        # Only a line that has stopped is given up, however long it is.
        result = _persist(attempt, max(arrived, _line_moved))
        _line_moved = time.monotonic()
    return result


def _persist(attempt: Callable[[], Any], since: float) -> Any:
    while True:
        try:
            return attempt()
        except OperationalError as error:
            is_busy = getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not is_busy or time.monotonic() > since + PATIENCE_SECONDS:
                raise
        time.sleep(0.0005)

"""A queue for SQLite's write lock.

SQLite's own wait fails in two ways under load. It backs off, so newcomers overtake the longest
waiter until that times out. And it sleeps holding its connection's mutex: if the thread with the
write lock garbage-collects a cursor of that connection, each waits for the other.
"""

import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import OperationalError

from ..database_settings import PATIENCE_SECONDS

RETRY_SECONDS = 0.001  # trying more often takes the CPU from whoever holds the lock

_next_to_write = threading.Lock()
_line_moved = 0.0


def execute_in_turn(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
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
        time.sleep(RETRY_SECONDS)

"""What database connections need in a threaded server."""

import gc
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from django.db import OperationalError

from .environment import DATABASE_PATIENCE_SECONDS

_next_to_write = threading.Lock()


def suit_to_threads(connection: Any, **_: Any) -> None:
    # Granian retires idle threads, and only a full collection closes their connections. Closing
    # one as its thread ends crashes Python 3.11 (CPython gh-119585).
    gc.collect()
    if connection.vendor == "sqlite":
        connection.connection.execute("PRAGMA busy_timeout = 0")
        if _wait_for_sqlite not in connection.execute_wrappers:
            connection.execute_wrappers.append(_wait_for_sqlite)


def _wait_for_sqlite(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    """Queue for the write lock, in place of SQLite's own wait, which fails in two ways under load.

    It backs off, so newcomers overtake the longest waiter until it times out. And it sleeps holding
    its connection's mutex: if the thread with the write lock garbage-collects a cursor of that
    connection, each waits for the other.
    """
    deadline = time.monotonic() + DATABASE_PATIENCE_SECONDS
    with _next_to_write if sql.startswith("BEGIN") else nullcontext():
        while True:
            try:
                return execute(sql, *arguments)
            except OperationalError as error:
                is_busy = getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not is_busy or time.monotonic() > deadline:
                    raise
            time.sleep(0.001)

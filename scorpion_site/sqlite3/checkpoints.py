"""Copies the WAL into the database file, and only ever under the write lock.

Before 3.51.3, SQLite can lose commits if one connection starts the WAL afresh while another begins
a checkpoint. Only a writer starts it afresh, so a checkpoint under the write lock is safe. The
settings turn off SQLite's own checkpoints, which come after a commit has let the lock go.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

from ..database_settings import WAL_LIMIT_BYTES


def checkpoint(writer: BaseDatabaseWrapper) -> bool:
    """Runs one while `writer` holds the write lock. False if a reader kept part of the WAL back."""
    # A connection cannot do this inside its own transaction. TRUNCATE and the other modes take
    # the lock themselves, but go on without it when it is busy.
    with closing(writer.copy()) as second, second.cursor() as cursor:
        is_busy, frames, copied = cursor.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return not is_busy and copied == frames


def keep_wal_small(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    """Runs a checkpoint at the start of a transaction, if the WAL has passed its limit."""
    result, writer = execute(sql, params, many, context), context["connection"]
    if not (sql.startswith("BEGIN") and _wal_bytes(writer) > WAL_LIMIT_BYTES):
        return result
    try:
        checkpoint(writer)
    finally:
        # Only a transaction that begins after the checkpoint starts the WAL afresh.
        execute("ROLLBACK", params, many, context)
    return execute(sql, params, many, context)


def _wal_bytes(connection: BaseDatabaseWrapper) -> int:
    with suppress(FileNotFoundError):
        return Path(f"{connection.settings_dict['NAME']}-wal").stat().st_size
    return 0

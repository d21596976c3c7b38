"""The statements of every move. The ORM takes longer to write them than they take to run."""

import json
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection

from ..models import Account, GameRecord

_SESSIONS, _ACCOUNTS, _GAMES = (model._meta.db_table for model in (Session, Account, GameRecord))


def read_session(key: str, *, lock: bool) -> str | None:
    found = _first(f"SELECT session_data FROM {_SESSIONS} WHERE session_key = %s", [key], lock)
    return None if found is None else str(found)


def write_session(key: str, data: str) -> None:
    _change(f"UPDATE {_SESSIONS} SET session_data = %s WHERE session_key = %s", [data, key])


def read_password_hash(account_id: int, *, lock: bool) -> str | None:
    found = _first(
        f"SELECT password FROM {_ACCOUNTS} WHERE id = %s AND is_active", [account_id], lock
    )
    return None if found is None else str(found)


def read_newer_save(key: str, revision: int) -> Any:
    found = _first(f"SELECT data FROM {_GAMES} WHERE key = %s AND revision > %s", [key, revision])
    return json.loads(found) if isinstance(found, str) else found


def update_game(where: dict[str, Any], values: dict[str, Any]) -> bool:
    """False if there is no such row. The columns' names must not come from a request."""
    assignments = ", ".join(f"{column} = %s" for column in values)
    conditions = " AND ".join(f"{column} = %s" for column in where)
    parameters = [*(values | {"data": json.dumps(values["data"])}).values(), *where.values()]
    return _change(f"UPDATE {_GAMES} SET {assignments} WHERE {conditions}", parameters) > 0


def release_connection() -> None:
    """Before a long wait, because the pool is small and moves need it."""
    if not connection.in_atomic_block:
        connection.close()


def _first(query: str, parameters: list[Any], lock: bool = False) -> Any:
    # On SQLite the transaction already holds the whole database.
    suffix = " FOR NO KEY UPDATE" if lock and connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(query + suffix, parameters)
        row = cursor.fetchone()
    return row[0] if row else None


def _change(statement: str, parameters: list[Any]) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        return int(cursor.rowcount)

"""Django's settings for SQLite, or for the PostgreSQL that DATABASE_URL names."""

import re
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from . import environment
from .environment import DATABASE_FILE

PATIENCE_SECONDS = 3
IDLE_TRANSACTION_SECONDS = 10  # a worker that hangs must not hold its players' locks for ever
OLDEST_DRIVER = (3, 3, 6)  # the first whose wait takes the time limit that postgresql.py gives it

WAL_LIMIT_BYTES = 4 * 1024 * 1024
SAFE_WRITING = (
    "PRAGMA synchronous=FULL;"
    "PRAGMA fullfsync=ON;"  # on macOS, a plain sync stops at the drive's cache
    "PRAGMA wal_autocheckpoint=0;"  # see sqlite3/checkpoints.py
)


def database(folder: Path) -> dict[str, Any]:
    if environment.text("DATABASE_URL"):
        return _postgresql(environment.text("DATABASE_URL"))
    return {
        "ENGINE": "scorpion_site.sqlite3",
        "NAME": folder / DATABASE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite has no row locks: a transaction takes the write lock before its first read.
            "transaction_mode": "IMMEDIATE",
            "timeout": PATIENCE_SECONDS,
            "init_command": (
                f"PRAGMA journal_mode=WAL; {SAFE_WRITING}"
                f"PRAGMA journal_size_limit={WAL_LIMIT_BYTES};"
                "PRAGMA cache_size=-256;"  # kB, for each of a worker's many threads
                "PRAGMA busy_timeout=0"  # from here on, the backend does the waiting
            ),
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    config: dict[str, Any] = {}
    with suppress(ValueError):
        config = dict(dj_database_url.parse(url, conn_health_checks=True))
    if config.get("ENGINE") != "django.db.backends.postgresql" or not config["NAME"]:
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name. Unset it for SQLite."
        )
    if _driver_version() < OLDEST_DRIVER:
        raise ImproperlyConfigured(
            "DATABASE_URL needs a current PostgreSQL driver. "
            'From the clone: pip install -c constraints.txt ".[postgres]".'
        )
    patience_ms, given = PATIENCE_SECONDS * 1000, config.get("OPTIONS", {})
    limits = (
        f"-c lock_timeout={patience_ms} "
        f"-c idle_in_transaction_session_timeout={IDLE_TRANSACTION_SECONDS * 1000}"
    )
    config["OPTIONS"] = {
        "connect_timeout": PATIENCE_SECONDS,
        "tcp_user_timeout": 2 * patience_ms,
        # A connection that was made read-only would stay so, in the pool, after the spell.
        "target_session_attrs": "read-write",
        **given,
        "options": f"{limits} {given.get('options', '')}".strip(),  # the last to name one wins
    }
    return config


def _driver_version() -> tuple[int, ...]:
    with suppress(metadata.PackageNotFoundError):
        return tuple(map(int, re.findall(r"\d+", metadata.version("psycopg"))))
    return ()

"""Settings read from the environment. A bad value is refused in one line that names it."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

DATABASE_FILE, KEY_FILE = "scorpion.sqlite3", "secret-key"
MIN_SECRET_LENGTH = 50
DATABASE_PATIENCE_SECONDS = 3


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def flag(name: str) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def count(name: str, default: int) -> int:
    value = text(name)
    if value and not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value) if value else default


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not text(name):
        return None
    with suppress(ValueError):
        url = urlsplit(text(name))
        if url.scheme in schemes and url.hostname and url.port != 0 and url.path in ("", "/"):
            return url
    # The value is left out, because it may hold a password.
    raise ImproperlyConfigured(f"{name} must look like {example}.")


def public_url() -> SplitResult | None:
    url = _url("SCORPION_PUBLIC_URL", ("http", "https"), "https://cards.example.org")
    if url and url.username is not None:
        # It would be copied into every link that a player shares.
        raise ImproperlyConfigured("SCORPION_PUBLIC_URL must not hold a user name or password.")
    return url


def data_dir() -> Path:
    chosen = text("SCORPION_DATA_DIR") or platformdirs.user_data_dir("scorpion", appauthor=False)
    return Path(chosen).expanduser().absolute()


def writable_data_dir() -> Path:
    folder = data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written to ({error.strerror}). "
            "Set SCORPION_DATA_DIR to one that can."
        ) from None
    return folder


@contextmanager
def folder_to_ourselves(folder: Path) -> Iterator[None]:
    """Servers that start together on one data folder take turns."""
    with (folder / "startup.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        yield


def secret_key(folder: Path) -> str:
    source, key = "SCORPION_SECRET_KEY", text("SCORPION_SECRET_KEY")
    if not key:
        source, key = str(folder / KEY_FILE), _stored_key(folder / KEY_FILE)
    if len(key) < MIN_SECRET_LENGTH:
        raise ImproperlyConfigured(f"{source} must hold at least {MIN_SECRET_LENGTH} characters.")
    return key


def _stored_key(path: Path) -> str:
    try:
        if not path.exists():
            _generate_key(path)
        return path.read_text(errors="replace").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"{path} cannot be used ({error.strerror}). Mend it, or set SCORPION_SECRET_KEY."
        ) from None


def _generate_key(path: Path) -> None:
    with folder_to_ourselves(path.parent):
        if path.exists():
            return  # another server made it while this one waited
        # The draft is private from the start, and a crash cannot leave half a key in place.
        with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_urlsafe(MIN_SECRET_LENGTH))
            draft.flush()
            os.fsync(draft.fileno())
        Path(draft.name).replace(path)


def database(folder: Path) -> dict[str, Any]:
    if text("DATABASE_URL"):
        return _postgresql(text("DATABASE_URL"))
    return {
        "ENGINE": "scorpion_site.sqlite3",
        "NAME": folder / DATABASE_FILE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite has no row locks: a transaction takes the write lock before its first read.
            "transaction_mode": "IMMEDIATE",
            "timeout": DATABASE_PATIENCE_SECONDS,
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL;"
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
    if find_spec("psycopg") is None:
        raise ImproperlyConfigured(
            'DATABASE_URL needs the PostgreSQL driver: pip install "psycopg[binary]".'
        )
    patience_ms = DATABASE_PATIENCE_SECONDS * 1000
    config["OPTIONS"] = {
        "connect_timeout": DATABASE_PATIENCE_SECONDS,
        "tcp_user_timeout": 2 * patience_ms,
        "options": f"-c lock_timeout={patience_ms}",
        **config.get("OPTIONS", {}),
    }
    return config


def mail_server() -> dict[str, Any]:
    """Django's EMAIL_ settings, or nothing where the operator has set up no mail."""
    url = _url("SCORPION_EMAIL_URL", ("smtp", "smtp+tls", "smtps"), "smtp+tls://user:password@host")
    if url is None:
        return {}
    site = public_url()
    if site is None:
        # A reset link built from whatever Host header arrived could be pointed at a stranger.
        raise ImproperlyConfigured("SCORPION_EMAIL_URL needs SCORPION_PUBLIC_URL for its links.")
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or {"smtp": 25, "smtp+tls": 587, "smtps": 465}[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": text("SCORPION_EMAIL_FROM") or f"scorpion@{site.hostname}",
    }

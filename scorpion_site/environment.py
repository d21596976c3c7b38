"""Settings read from the environment. A bad value is refused in one line that names it."""

import difflib
import hashlib
import os
import re
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks

DATABASE_FILE, KEY_FILE = "scorpion.sqlite3", "secret-key"
MIN_SECRET_LENGTH = 50
SETTINGS = (
    *("DATA_DIR", "PUBLIC_URL", "PROXY_COUNT", "SIGN_UP", "SECRET_KEY"),
    *("EMAIL_URL", "EMAIL_FROM", "BUILT_STATIC", "DEBUG"),
)

# A shell takes these off, but `docker --env-file` leaves both on, and systemd the comment.
_QUOTED = re.compile(r"""["'“‘„].*["'”’“]""", re.DOTALL)
_COMMENT = re.compile(r"\s#|^#\s")


def text(name: str) -> str:
    value = os.environ.get(name, "")
    # The value is left out of each message, because it may hold a password.
    if _COMMENT.search(value):
        raise ImproperlyConfigured(f"{name} must not end in a # comment. Give that its own line.")
    if _QUOTED.fullmatch(value.strip()):
        raise ImproperlyConfigured(
            f"{name} must not have quotes as part of its value. Remove them."
        )
    return value.strip()


def misspelt_names() -> Iterator[str]:
    """Yields a warning for each variable that is nearly a setting's name.

    Others are left alone, as a container's host may set variables with the same beginning.
    """
    for name in sorted(name for name in os.environ if name.upper().startswith("SCORPION_")):
        ending = name.upper().removeprefix("SCORPION_")
        meant = difflib.get_close_matches(ending, SETTINGS, 1, cutoff=0.8)
        if meant and name != f"SCORPION_{meant[0]}":
            yield f"{name} is no setting, and is ignored. Is SCORPION_{meant[0]} meant?"


def flag(name: str, default: bool = False) -> bool:
    value = text(name).lower()
    if value not in ("", "0", "false", "no", "off", "1", "true", "yes", "on"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true", "yes", "on") if value else default


def count(name: str, default: int) -> int:
    value = text(name)
    if value and not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value) if value else default


def url(
    name: str, schemes: tuple[str, ...], example: str, *, may_have_path: bool = False
) -> SplitResult | None:
    if not text(name):
        return None
    with suppress(ValueError):
        parts = urlsplit(text(name))
        has_fit_path = may_have_path or parts.path in ("", "/")
        if parts.scheme in schemes and parts.hostname and parts.port != 0 and has_fit_path:
            return parts
    # The value is left out, because it may hold a password.
    raise ImproperlyConfigured(f"{name} must look like {example}.")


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
        sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Puts the names of its files on the disk, which syncing the files does not."""
    if sys.platform != "win32":  # which cannot open a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def cookie_prefix(*identity: object) -> str:
    """Derives a prefix that all of one installation's servers share.

    It gives none of its parts away.
    """
    return f"scorpion_{hashlib.sha256(repr(identity).encode()).hexdigest()[:8]}_"

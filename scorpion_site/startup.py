"""What must be ready before the first request, and tidy after the last.

Servers that start together take turns.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from django.conf import settings
from django.contrib.auth.password_validation import password_validators_help_texts
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.urls import resolve

from solitaire.models import Account
from solitaire.pages.sections import sections
from solitaire.storage import health, pruning
from solitaire.storage.session_store import SessionStore

from . import environment
from .sqlite3.checkpoints import checkpoint

MIGRATION_LOCK = 0x5C0  # any number that all servers agree on
SESSIONS_TRIED = 5

logger = logging.getLogger(__name__)


@contextmanager
def _data_folder_to_ourselves() -> Iterator[None]:
    try:
        with environment.folder_to_ourselves(settings.DATA_DIR):
            yield
    except OSError as error:
        path = error.filename or settings.DATA_DIR  # a full disk names no file
        raise CommandError(f"{path} cannot be written to ({error.strerror}).") from None


def check_public_path() -> None:
    """Refuses a public path that begins with one of the game's own.

    Under "/stats", a request for "/stats/" could mean the table or, if stripped, the records.
    """
    first = (settings.FORCE_SCRIPT_NAME or "/").split("/")[1]
    if first and first in sections():
        raise CommandError(
            f"SCORPION_PUBLIC_URL must not have the path /{first}, which the game uses itself."
        )


def migrate() -> None:
    try:
        with _data_folder_to_ourselves():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET lock_timeout = 0")
                    cursor.execute("SET idle_in_transaction_session_timeout = 0")
                    cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
            health.try_writing()
            for warning in (*environment.misspelt_names(), *data_loss_warnings()):
                logger.warning(warning)
    except DatabaseError as error:
        reason = str(error).strip().splitlines()[0]
        name = connection.settings_dict["NAME"]
        raise CommandError(f"The database {name} cannot be used: {reason}") from None
    finally:
        connection.close()  # frees the advisory lock, and keeps workers from inheriting it


def data_loss_warnings() -> Iterator[str]:
    """Yields a warning if players have lost something since the last start.

    Call it before the static files are built, as they show that the folder has been served.
    """
    newest = Session.objects.exclude(pk__contains="-").order_by("-expire_date")  # no health probe
    texts = newest.values_list("session_data", flat=True)[:SESSIONS_TRIED]
    is_unused = pruning.begin_keeping_time() and not (texts or Account.objects.exists())
    if is_unused and (settings.DATA_DIR / "static" / "staticfiles.json").exists():
        yield (
            f"The database {settings.DATABASES['default']['NAME']} is empty, though this data "
            "folder has been served before. All games and accounts are gone. "
            "To get them back, stop the server and restore a backup."
        )
    if texts and not any(map(_is_signed_by_us, texts)):
        is_given = environment.text("SCORPION_SECRET_KEY")
        source = "SCORPION_SECRET_KEY" if is_given else settings.DATA_DIR / environment.KEY_FILE
        yield (
            f"The secret key in {source} is not the one that this database was used with. "
            "Players are signed out, and their tables are restored from their records. "
            "To spare those who have not come back yet, stop the server and put the old key back."
        )


def _is_signed_by_us(text: str) -> bool:
    try:
        signing.loads(text, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True


def load_application() -> None:
    """Builds the static files, and loads the application.

    WhiteNoise lists the static files as it loads, so no other server may be building them.
    """
    with _data_folder_to_ourselves():
        call_command("collectstatic", verbosity=0, interactive=False, skip_checks=True)
        import_module("scorpion_site.wsgi")
    # Once for all workers: a class that signs up together would each read the common passwords.
    resolve("/")
    password_validators_help_texts()


def leave_one_file() -> None:
    """Copies the WAL into the database file, even if another program still has that open."""
    if connection.vendor != "sqlite":
        return
    try:
        with transaction.atomic():
            if not checkpoint(connection):
                raise DatabaseError("another program is reading the database")
    except DatabaseError as error:
        logger.error("The latest games are still in the WAL file. Keep that too: %s", error)
    finally:
        connection.close()

"""What must be ready before the first request, and tidy after the last.

Servers that start together take turns.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from django.conf import settings
from django.contrib.auth.password_validation import password_validators_help_texts
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, transaction
from django.urls import resolve

from solitaire.pages.sections import sections
from solitaire.storage import health

from . import losses
from .environment import folder_to_ourselves, misspelt_names
from .sqlite3.checkpoints import checkpoint

MIGRATION_LOCK = 0x5C0  # any number that all servers agree on

logger = logging.getLogger(__name__)


@contextmanager
def _data_folder_to_ourselves() -> Iterator[None]:
    try:
        with folder_to_ourselves(settings.DATA_DIR):
            yield
    except OSError as error:
        path = error.filename or settings.DATA_DIR  # a full disk names no file
        raise CommandError(f"{path} cannot be written to ({error.strerror}).") from None


def check_public_path() -> None:
    """Under "/stats", a request for "/stats/" could mean the table or, if stripped, the records."""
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
            for warning in (*misspelt_names(), *losses.warnings()):
                logger.warning(warning)
    except DatabaseError as error:
        reason = str(error).strip().splitlines()[0]
        name = connection.settings_dict["NAME"]
        raise CommandError(f"The database {name} cannot be used: {reason}") from None
    finally:
        connection.close()  # frees the advisory lock, and keeps workers from inheriting it


def load_application() -> None:
    """WhiteNoise lists the static files as it loads, so no other server may be building them."""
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

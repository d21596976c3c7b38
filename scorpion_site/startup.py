"""What must be ready before the first request. Servers that start together take turns."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from django.conf import settings
from django.contrib.auth.password_validation import password_validators_help_texts
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from django.urls import resolve

from .environment import folder_to_ourselves

MIGRATION_LOCK = 0x5C0  # any number that all servers agree on


@contextmanager
def _data_folder_to_ourselves() -> Iterator[None]:
    try:
        with folder_to_ourselves(settings.DATA_DIR):
            yield
    except OSError as error:
        path = error.filename or settings.DATA_DIR  # a full disk names no file
        raise CommandError(f"{path} cannot be written to ({error.strerror}).") from None


def migrate() -> None:
    try:
        with _data_folder_to_ourselves():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET lock_timeout = 0")
                    cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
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

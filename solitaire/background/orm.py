"""Lets work in the pool use the ORM. Searches do not, so the pool starts without Django."""

import pickle
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

T = TypeVar("T")


def with_orm(work: Callable[[], T]) -> Callable[[], T]:
    # Pickled apart, because unpickling imports the models, which has to come after the set-up.
    return partial(_set_up_and_call, pickle.dumps(work))


def release_connection() -> None:
    """Closes the database connection before a long wait. PostgreSQL has few, for moves."""
    if not connection.in_atomic_block:
        connection.close()


def _set_up_and_call(pickled: bytes) -> Any:
    if not apps.ready:
        import_string(settings.WSGI_APPLICATION)  # as a worker is, with its limits on waiting
    try:
        return pickle.loads(pickled)()
    finally:
        release_connection()

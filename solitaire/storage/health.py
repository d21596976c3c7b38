"""Whether a move could be saved just now, and the games read."""

import secrets

from django.contrib.sessions.models import Session
from django.db import DatabaseError, OperationalError, transaction
from django.db.models import TextField
from django.db.models.functions import Cast, Length
from django.utils import timezone

from ..background.orm import release_connection
from ..models import GameRecord

PROBE_BYTES = 32 * 1024  # more than a move writes: a nearly full disk still takes a small row
ROWS_READ = 1000

_read_up_to = 0  # racing checks only read some rows twice


def check() -> None:
    """Raises a `django.db.Error` if the database is away, locked, read-only, full or damaged."""
    release_connection()  # and with it SQLite's cached pages, which could hide damage
    try:
        try_writing()
        _try_adding_a_game()
        _read_on()
    except DatabaseError as error:
        raise OperationalError(error) from error


def try_writing() -> None:
    _probe(secrets.token_hex(PROBE_BYTES // 2)).delete()


def _probe(data: str) -> Session:
    key = f"health-{secrets.token_hex(8)}"
    return Session.objects.create(session_key=key, session_data=data, expire_date=timezone.now())


def _try_adding_a_game() -> None:
    """Adds a row, which writes to the indexes too, and rolls it back."""
    with transaction.atomic():
        guest = _probe("")
        figures = dict.fromkeys(("seed", "moves", "seconds", "revision"), 0)
        GameRecord.objects.create(
            key=guest.pk, replay_key=guest.pk, guest=guest, helped=False, data={}, **figures
        )
        transaction.set_rollback(True)


def _read_on() -> None:
    """Reads the next few rows, so that in time the checks read them all.

    It never gets past damage.
    """
    global _read_up_to
    rows = GameRecord.objects.filter(pk__gt=_read_up_to).order_by("pk")
    read = list(rows.values_list("pk", Length(Cast("data", TextField())))[:ROWS_READ])
    _read_up_to = read[-1][0] if len(read) == ROWS_READ else 0

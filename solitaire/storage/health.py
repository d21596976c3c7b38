"""Whether a move could be saved just now."""

import secrets

from django.contrib.sessions.models import Session
from django.utils import timezone

PROBE_BYTES = 32 * 1024  # more than a move writes: a nearly full disk still takes a small row


def check() -> None:
    """Raises a `django.db.Error` if the database is away, locked, read-only or full."""
    probe = Session.objects.create(
        session_key=f"health-{secrets.token_hex(8)}",
        session_data=secrets.token_hex(PROBE_BYTES // 2),
        expire_date=timezone.now(),
    )
    probe.delete()

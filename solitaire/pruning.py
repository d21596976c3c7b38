"""Deletes what has expired. Every serving process does it in the background, in place of cron."""

import logging
import threading
import time
from datetime import timedelta

from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection
from django.utils import timezone

from .models import Usage

INTERVAL_SECONDS = 10 * 60
BATCH = 200  # small, because on SQLite a delete holds up every move
THROTTLE_MEMORY = timedelta(hours=1)

logger = logging.getLogger(__name__)


def prune() -> None:
    """A guest's records go with their session."""
    now = timezone.now()
    expired = Session.objects.filter(expire_date__lt=now)
    while keys := list(expired.values_list("pk", flat=True)[:BATCH]):
        expired.filter(pk__in=keys).delete()
        time.sleep(0.01)
    Usage.objects.filter(since__lt=now - THROTTLE_MEMORY).delete()
    AccessAttempt.objects.filter(attempt_time__lt=now - THROTTLE_MEMORY).delete()


def start() -> None:
    threading.Thread(target=_prune_forever, name="pruning", daemon=True).start()


def _prune_forever() -> None:
    while True:
        try:
            prune()
        except DatabaseError as error:
            logger.warning("Pruning will be tried again later: %s", error)
        finally:
            connection.close()
        time.sleep(INTERVAL_SECONDS)

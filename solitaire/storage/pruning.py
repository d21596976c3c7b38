"""Deletes what has expired, and the rest of any account whose deletion was cut short.

Every serving process does it in the background, in place of cron.
"""

import logging
import threading
from datetime import datetime, timedelta

from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.core.signals import request_started
from django.db import Error, connection, transaction
from django.db.models import ManyToOneRel
from django.utils import timezone

from ..models import Account, GameRecord, Usage
from .account_deletion import delete_closed_account
from .long_deletes import delete_in_batches

INTERVAL_SECONDS = 10 * 60
RETRY_SECONDS = 15
THROTTLE_MEMORY = timedelta(hours=1)

BELIEVED_TIME_KEY = "believed time"
BELIEVABLE_JUMP = timedelta(days=7)
CATCH_UP = timedelta(hours=1)  # in each interval

logger = logging.getLogger(__name__)
_is_wanted = threading.Event()


def prune() -> None:
    """Deletes closed accounts, expired sessions with their guests' records, and old counts."""
    for account_id in list(Account.objects.filter(is_active=False).values_list("pk", flat=True)):
        delete_closed_account(account_id)

    now = timezone.now()
    expired = Session.objects.filter(
        expire_date__lt=min(now, _believed_time(now) + BELIEVABLE_JUMP)
    )
    for relation in Session._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):  # a cascade would delete them all in one go
            owned = {f"{relation.field.name}__in": expired}
            delete_in_batches(relation.field.model._default_manager.filter(**owned))
    delete_in_batches(expired)

    # A time in the future was written before the clock was set back.
    recent = (now - THROTTLE_MEMORY, now + timedelta(minutes=1))
    delete_in_batches(Usage.objects.exclude(since__range=recent).exclude(key=BELIEVED_TIME_KEY))
    delete_in_batches(AccessAttempt.objects.exclude(attempt_time__range=recent))


def begin_keeping_time() -> bool:
    """Starts the believed time, and gives whether it is the first time on this database."""
    is_first = not Usage.objects.filter(key=BELIEVED_TIME_KEY).exists()
    if is_first:
        _believed_time(timezone.now())
    return is_first


def _believed_time(now: datetime) -> datetime:
    """Gives a time that follows the clock, but only slowly over a jump.

    A clock that is years fast would expire everyone.

    It is kept among the limits' counts, with the number of the interval in which it last moved.
    """
    interval = int(now.timestamp() // INTERVAL_SECONDS)
    last_start = GameRecord.objects.order_by("pk").values_list("started_at", flat=True).last()
    with transaction.atomic():
        believed, _ = Usage.objects.select_for_update().get_or_create(
            key=BELIEVED_TIME_KEY, defaults={"since": last_start or now, "count": interval}
        )
        if believed.count != interval:
            believed.since, believed.count = min(now, believed.since + CATCH_UP), interval
            believed.save()
    return believed.since


def start(**signal: object) -> None:
    """Starts the pruning thread, at a process's first request."""
    if request_started.disconnect(start):
        threading.Thread(target=_prune_forever, name="pruning", daemon=True).start()


def prune_soon() -> None:
    _is_wanted.set()


def _prune_forever() -> None:
    while True:
        _is_wanted.clear()
        pause = INTERVAL_SECONDS
        try:
            prune()
        except Error as error:
            logger.warning("Pruning will be tried again later: %s", error)
            pause = RETRY_SECONDS
        finally:
            connection.close()
        _is_wanted.wait(pause)

"""Deleting many rows without holding up play."""

import time
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

BATCH, PAUSE_SECONDS = 500, 0.05  # the pause is about as long as a batch takes


def delete_in_batches(rows: QuerySet[Any]) -> None:
    """Deletes rows a few at a time, with pauses, since on SQLite a delete holds up every move.

    Call it outside any transaction.
    """
    while rows.exists():
        with transaction.atomic():
            keys = rows.select_for_update().values("pk")[:BATCH]
            # By key alone: given the owner too, SQLite would walk all their rows for each batch.
            deleted, _ = rows.model.objects.filter(pk__in=keys).delete()
        if deleted >= BATCH:
            time.sleep(PAUSE_SECONDS)

"""PostgreSQL connections that a worker's threads share. A command's own has no time limit.

psycopg has no documented limit on a wait, nor Django a documented way to its pool. The tests of a
frozen and of a restarted database cover the two that are used here.
"""

from typing import Any

import psycopg
from django.db import connection

from .database_settings import PATIENCE_SECONDS

CONNECTIONS_PER_WORKER = 8
ANSWER_SECONDS = PATIENCE_SECONDS + 2  # a query may first wait for a lock


class _Connection(psycopg.Connection[Any]):
    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        """Waits for the database, with a time limit.

        A frozen server's machine still acknowledges what it is sent, so TCP never gives up.
        """
        try:
            return super().wait(gen, interval, timeout or ANSWER_SECONDS)
        except psycopg.OperationalError:
            if self.broken:  # so are the others, and the pool would pause after trying each
                connection.pool.drain()  # type: ignore[attr-defined]
            raise


def share_connections() -> None:
    connection.settings_dict["OPTIONS"]["pool"] = {
        "connection_class": _Connection,
        "min_size": 1,
        "max_size": CONNECTIONS_PER_WORKER,
        "timeout": PATIENCE_SECONDS,
        "reconnect_timeout": 1,  # then the next request tries afresh, with no long back-off
    }

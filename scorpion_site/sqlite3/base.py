"""Django's SQLite backend, with a queue for the write lock and checkpoints of our own."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base, client

from ..database_settings import SAFE_WRITING
from .checkpoints import keep_wal_small
from .write_queue import execute_in_turn


class DatabaseClient(client.DatabaseClient):
    def runshell(self, parameters: Iterable[str]) -> None:
        """Opens `scorpion dbshell`, as safe beside the server as any other command."""
        silently = ["-cmd", f".output {os.devnull}", "-cmd", SAFE_WRITING, "-cmd", ".output"]
        super().runshell([*silently, *parameters])


class DatabaseWrapper(base.DatabaseWrapper):
    client_class = DatabaseClient

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._for_life = ExitStack()
        for wrapper in (keep_wal_small, execute_in_turn):  # the outer one first
            self._for_life.enter_context(self.execute_wrapper(wrapper))

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Refuses a database that cannot be written to.

        SQLite would quietly open it read-only, and stay so when it is writable again.
        """
        for ending in ("", "-wal", "-shm"):
            file = Path(f"{self.settings_dict['NAME']}{ending}")
            # The last two come and go with other connections, so it looks again.
            if file.exists() and not os.access(file, os.W_OK) and file.exists():
                raise OperationalError(f"{file} is read-only, or belongs to another user.")
        return super().get_new_connection(conn_params)

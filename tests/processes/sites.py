"""A data folder and its database, seen from outside the servers that use them."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support import servers

MAIN = "from scorpion_site.cli import main; main()"


@dataclass(frozen=True)
class Site:
    folder: Path
    settings: dict[str, str]

    @property
    def postgresql_url(self):
        return self.settings.get("DATABASE_URL")

    @property
    def database_name(self):
        return self.postgresql_url.rpartition("/")[2].partition("?")[0]

    def set_read_only(self, value):
        """For PostgreSQL's new connections."""
        change = f"ALTER DATABASE {self.database_name} SET default_transaction_read_only = {value}"
        self.sql(f"SET TRANSACTION READ WRITE; {change}")

    def environment(self, **more):
        return servers.environment(self.folder, self.settings | more)

    def serving(
        self, *, workers=1, port=None, log=None, shell=None, python=None, wrapper=(), **more
    ):
        """First runs a `shell` command, such as `ulimit -n 1024`, or a line of `python`."""
        serve = (sys.executable, "-c", f"{python}; {MAIN}", "serve") if python else servers.SERVE
        prefix = ("sh", "-c", f'{shell} && exec "$@"', "sh") if shell else ()
        return servers.serving(
            self.folder,
            workers=workers,
            port=port,
            settings=self.settings | more,
            command=(*wrapper, *prefix, *serve),
            log=log,
        )

    def run(self, *arguments, wrapper=(), typed="", **more):
        return subprocess.run(
            [*wrapper, *servers.MANAGE, *map(str, arguments)],
            input=typed,
            env=self.environment(**more),
            capture_output=True,
            text=True,
            timeout=servers.START_SECONDS,
        )

    def sql(self, statement):
        with self._connection() as connection:
            cursor = connection.execute(statement)
            rows = cursor.fetchall() if cursor.description else []
            connection.commit()
        return rows

    @contextmanager
    def locked(self, table="django_session"):
        """As a stuck maintenance job would hold it."""
        with self._connection() as connection:
            on_postgresql = f"LOCK TABLE {table} IN ACCESS EXCLUSIVE MODE"
            connection.execute(on_postgresql if self.postgresql_url else "BEGIN EXCLUSIVE")
            yield

    def _connection(self):
        if self.postgresql_url:
            import psycopg

            return closing(psycopg.connect(self.postgresql_url))
        return closing(sqlite3.connect(self.folder / "scorpion.sqlite3", timeout=30))

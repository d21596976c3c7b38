"""An empty database for one benchmark or test."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit


@contextmanager
def fresh_database(postgresql_url: str) -> Iterator[dict[str, str]]:
    """Makes a PostgreSQL database, and yields the settings for it. With no URL, SQLite is used."""
    if not postgresql_url:
        yield {}
        return
    import psycopg  # an optional extra

    name = f"scorpion_scratch_{secrets.token_hex(6)}"
    with psycopg.connect(postgresql_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        try:
            yield {"DATABASE_URL": urlsplit(postgresql_url)._replace(path=f"/{name}").geturl()}
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def scratch_site(postgresql_url: str) -> Iterator[tuple[Path, dict[str, str]]]:
    """Makes an empty data folder and database, and yields the folder and the settings."""
    with tempfile.TemporaryDirectory() as folder, fresh_database(postgresql_url) as settings:
        yield Path(folder), settings

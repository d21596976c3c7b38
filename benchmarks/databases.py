"""An empty database for one benchmark or test."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit


@contextmanager
def fresh_database(postgresql_url: str) -> Iterator[dict[str, str]]:
    """The settings that select it. With no URL there are none: SQLite lives in the data folder."""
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

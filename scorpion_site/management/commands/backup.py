import os
import shutil
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from scorpion_site import environment
from scorpion_site.environment import DATABASE_FILE, KEY_FILE


class Command(BaseCommand):
    help = "Copy the SQLite database and the secret key to a folder. It is safe while people play."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="made if need be; it must hold no backup")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        data, folder = environment.data_dir(), folder.expanduser()
        if environment.text("DATABASE_URL"):
            raise CommandError("DATABASE_URL selects PostgreSQL. Back that up with pg_dump.")
        try:
            if not (data / DATABASE_FILE).is_file():
                raise CommandError(f"{data} holds no database. Check SCORPION_DATA_DIR.")
            if (folder / DATABASE_FILE).exists() or (folder / KEY_FILE).exists():
                raise CommandError(f"{folder} already holds a database or a key. Choose another.")
            _copy(data, folder)
        except (OSError, sqlite3.Error) as error:
            raise CommandError(f"No backup was made: {error}") from None
        self.stdout.write(f"Backed up {data} to {folder}.")


def _copy(data: Path, folder: Path) -> None:
    os.umask(0o077)
    folder.mkdir(parents=True, exist_ok=True)
    # Drafted aside, so that a copy that fails midway is never taken for a backup.
    with tempfile.TemporaryDirectory(dir=folder) as name:
        draft = Path(name).absolute()
        if key := environment.text("SCORPION_SECRET_KEY"):
            (draft / KEY_FILE).write_text(key)
        else:
            shutil.copyfile(data / KEY_FILE, draft / KEY_FILE)
        with closing(sqlite3.connect(data / DATABASE_FILE)) as database:
            database.execute("SELECT 1 FROM django_migrations")  # an empty file is no database
            database.execute("VACUUM INTO ?", [str(draft / DATABASE_FILE)])
        for file in (KEY_FILE, DATABASE_FILE):
            with (draft / file).open("r+b") as written:
                os.fsync(written.fileno())
            (draft / file).rename(folder / file)
    environment.sync_folder(folder)

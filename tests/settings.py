"""The real settings, with a scratch data folder. SCORPION_TEST_DATABASE_URL selects PostgreSQL."""

import os
import tempfile

POSTGRESQL_URL = os.environ.get("SCORPION_TEST_DATABASE_URL", "")

_scratch = tempfile.TemporaryDirectory(prefix="scorpion-tests-")
for _name in [name for name in os.environ if name.startswith("SCORPION_")]:
    if not _name.startswith("SCORPION_TEST_"):
        del os.environ[_name]
os.environ.update(SCORPION_DATA_DIR=_scratch.name, DATABASE_URL=POSTGRESQL_URL)

from scorpion_site.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not POSTGRESQL_URL:
    # A file, because threads can't race on an in-memory database.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch.name}/test.sqlite3"}  # noqa: F405
    # It is thrown away, so it need not reach the disk. Real servers use the real settings.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"  # noqa: F405

import time

import pytest
from django.db import connection, transaction

from scorpion_site.sqlite3 import write_queue
from tests.processes.watching import race
from tests.settings import POSTGRESQL_URL

if not POSTGRESQL_URL:

    @pytest.mark.django_db(transaction=True)
    def test_nobody_is_turned_away_from_a_long_line_that_keeps_moving(monkeypatch):
        monkeypatch.setattr(write_queue, "PATIENCE_SECONDS", 1)
        turns = []

        def write():
            with transaction.atomic():
                turns.append("in")
                time.sleep(0.04)
                turns.append("out")
            connection.close()

        race(*[write] * 35)

        assert turns == ["in", "out"] * 35

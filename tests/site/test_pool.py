"""The process that searches run in."""

import os
import time
from functools import partial

import psutil
import pytest
from django.contrib.auth import hashers
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import OperationalError, connection
from django.test import RequestFactory

from solitaire.accounts.hashers import PooledHasher
from solitaire.background import jobs, pool
from solitaire.background.orm import with_orm
from tests.settings import POSTGRESQL_URL

pytestmark = pytest.mark.real_pool

search = partial(jobs.search, RequestFactory().post("/hint/"))


def test_a_search_runs_in_another_process_at_low_priority():
    searcher = psutil.Process(search(os.getpid))

    assert searcher.ppid() == os.getpid()
    assert searcher.nice() > psutil.Process().nice()


def test_a_password_is_hashed_there_just_as_django_would(monkeypatch):
    expected = PBKDF2PasswordHasher().encode("pässword", "salt", 10)
    monkeypatch.delattr(hashers, "pbkdf2")  # in this process

    with jobs.long_job(RequestFactory().post("/")):
        assert PooledHasher().encode("pässword", "salt", 10) == expected


def test_a_script_or_command_hashes_by_itself(monkeypatch):
    monkeypatch.delattr(pool, "run")  # a new process would run an unguarded script again

    assert PooledHasher().encode("word", "salt", 10).startswith("pbkdf2_sha256$10$salt$")


def test_a_dead_process_is_replaced_and_the_search_is_still_answered(caplog):
    first = psutil.Process(search(os.getpid))
    first.kill()

    assert search(os.getpid) != first.pid
    assert "died and is replaced" in caplog.text


def test_a_search_that_kills_every_process_is_busy_and_harms_no_later_one():
    with pytest.raises(jobs.BusyError):
        search(os._exit, 1)

    assert search(divmod, 7, 2) == (3, 1)


def test_a_search_that_waits_too_long_is_busy(monkeypatch):
    monkeypatch.setattr(jobs, "SEARCH_PATIENCE_SECONDS", 0.05)

    with pytest.raises(jobs.BusyError):
        search(time.sleep, 0.3)


def wait_in_the_database():
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_sleep(20)")


if POSTGRESQL_URL:

    def test_a_database_that_does_not_answer_cannot_hold_the_pool():
        with pytest.raises(OperationalError):
            pool.run(with_orm(wait_in_the_database), 15)

"""Who may wait for slow work, and for how long."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.test import RequestFactory

from solitaire.background import jobs, pool
from solitaire.background.jobs import BusyError
from solitaire.cookies import own
from tests.processes.watching import PATIENCE_SECONDS, eventually


def request(address="192.0.2.1", browser=None):
    cookie = {"Cookie": f"{own('csrftoken')}={browser}"} if browser else {}
    return RequestFactory().post("/hint/", REMOTE_ADDR=address, headers=cookie)


@pytest.fixture
def blocked(monkeypatch):
    """Lists the semaphore of each thread that has found its place taken, while it waits."""
    blocked = []

    class Watched(threading.Semaphore):
        def acquire(self, timeout):
            if super().acquire(blocking=False):
                return True
            blocked.append(self)
            try:
                return super().acquire(timeout=timeout)
            finally:
                blocked.remove(self)

    monkeypatch.setattr(jobs, "threading", SimpleNamespace(Semaphore=Watched))
    return blocked


def is_admitted(request, stays):
    try:
        stays.enter_context(jobs._admitted(request))
    except BusyError:
        return False
    return True


def test_a_burst_that_is_turned_away_leaves_room_for_everyone_else(monkeypatch):
    for name, most in {"MOST_FROM_BROWSER": 2, "MOST_FROM_ADDRESS": 4, "MOST_WAITING": 5}.items():
        monkeypatch.setattr(jobs, name, most)
    ann, bob, stranger = request(browser="ann"), request(browser="bob"), request("192.0.2.2")

    with ExitStack() as stays:
        assert [is_admitted(ann, stays) for _ in range(3)] == [True, True, False]
        assert [is_admitted(request(), stays) for _ in range(2)] == [True, True]
        assert not is_admitted(bob, stays)  # the address is full
        assert [is_admitted(stranger, stays) for _ in range(2)] == [True, False]

    with ExitStack() as stays:
        assert is_admitted(ann, stays)


def test_a_class_of_thirty_at_one_address_may_all_wait():
    with ExitStack() as stays:
        assert all(is_admitted(request(browser=f"pupil{seat}"), stays) for seat in range(30))


def test_a_browser_has_one_search_in_the_pool_at_a_time_and_an_address_two(monkeypatch, blocked):
    in_pool, finish = [], threading.Event()

    def run(search, seconds):
        in_pool.append(search())
        finish.wait(PATIENCE_SECONDS)

    monkeypatch.setattr(pool, "run", run)
    callers = [("192.0.2.1", "ann")] * 3 + [("192.0.2.2", f"pupil{seat}") for seat in range(5)]
    with ThreadPoolExecutor(len(callers)) as threads, ExitStack() as afterwards:
        afterwards.callback(finish.set)
        for address, browser in callers:
            threads.submit(jobs.search, request(address, browser), str, address)
        assert eventually(lambda: len(in_pool) + len(blocked) == len(callers))
        assert sorted(in_pool) == ["192.0.2.1", "192.0.2.2", "192.0.2.2"]

    assert len(in_pool) == len(callers)


def test_an_address_has_one_long_job_in_the_common_queue_so_that_addresses_take_turns(blocked):
    done = []

    def do(address):
        with jobs.long_job(request(address)):
            done.append(address)

    with ThreadPoolExecutor(7) as threads, jobs.long_job(request("192.0.2.1")):
        for address in ["192.0.2.1"] * 3 + ["192.0.2.2"] * 4:
            threads.submit(do, address)
        assert eventually(lambda: len(blocked) == 7)
        # The first address's turn is the one under way.
        assert blocked.count(jobs._places["long job"]) == 1

    assert len(done) == 7


def test_a_wait_that_is_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(jobs, "LONG_JOB_PATIENCE_SECONDS", 0.01)

    with jobs.long_job(request()), pytest.raises(BusyError), jobs.long_job(request("192.0.2.2")):
        pytest.fail("Two long jobs ran at once.")


def test_work_that_fails_frees_its_place(monkeypatch):
    monkeypatch.setattr(jobs, "MOST_WAITING", 2)
    with jobs.long_job(request("192.0.2.2")):  # keeps the count of places alive
        with pytest.raises(ZeroDivisionError):
            jobs.search(request(), divmod, 1, 0)

        assert jobs.search(request(), divmod, 7, 2) == (3, 1)

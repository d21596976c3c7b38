import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.test import RequestFactory

from solitaire.storage import gate
from solitaire.storage.gate import BusyError, heavy_work
from tests.processes.watching import eventually


def request(address="192.0.2.1", route="/hint/", browser=None):
    cookie = {"Cookie": f"csrftoken={browser}"} if browser else {}
    return RequestFactory().post(route, REMOTE_ADDR=address, headers=cookie)


def served(*requests):
    """They arrive in this order while the first is at work. Gives the order of their turns."""
    turns, all_arrived = [], threading.Event()

    def work(number):
        with heavy_work(requests[number]):
            all_arrived.wait()
            turns.append(number)

    with ThreadPoolExecutor(len(requests)) as pool, ExitStack() as afterwards:
        afterwards.callback(all_arrived.set)
        for number in range(len(requests)):
            ahead, job = len(gate._line), pool.submit(work, number)
            assert eventually(lambda ahead=ahead, job=job: job.done() or len(gate._line) > ahead)
    assert gate._line == []
    return turns


@pytest.mark.parametrize(
    "other",
    [{"address": "192.0.2.2"}, {"route": "/"}, {"browser": "bob"}],
    ids=["another address", "another route", "another browser"],
)
def test_someone_else_waits_for_only_one_piece_of_a_burst(other):
    burst = [request(browser="ann") for _ in range(4)]

    assert served(*burst, request(**{"browser": "ann"} | other)) == [0, 4, 1, 2, 3]


def test_addresses_take_turns_however_many_browsers_each_has():
    first, second = ([request(f"192.0.2.{n}", browser=name) for name in "abc"] for n in (1, 2))

    assert served(*first, *second) == [0, 3, 1, 4, 2, 5]


def test_a_burst_that_is_turned_away_leaves_room_for_everyone_else(monkeypatch):
    monkeypatch.setattr(gate, "MOST_AT_GATE", (5, 4, 3, 2))
    arrivals = [
        *[request(browser="ann")] * 3,
        *[request()] * 2,
        *[request(route="/")] * 2,
        *[request("192.0.2.2")] * 2,
    ]

    assert sorted(served(*arrivals)) == [0, 1, 3, 5, 7]


def test_a_wait_that_is_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(gate, "PATIENCE_SECONDS", 0.01)

    def work():
        with heavy_work(request()):
            return "done"

    with ThreadPoolExecutor(1) as pool:
        with heavy_work(request()), pytest.raises(BusyError):
            pool.submit(work).result()
        assert pool.submit(work).result() == "done"


def test_work_that_fails_frees_the_gate():
    with pytest.raises(ZeroDivisionError), heavy_work(request()):
        divmod(1, 0)

    assert served(request()) == [0]

"""Slow work waits here, with no lock held, so that it holds up nobody's move.

A request that waits keeps its thread, so a process lets only so many wait, and no one browser or
address may be all of them.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import HttpRequest

from ..client_address import client_address
from . import pool
from .orm import release_connection

MOST_WAITING, MOST_FROM_ADDRESS, MOST_FROM_BROWSER = 56, 48, 8  # an address may be a school class
SEARCH_PATIENCE_SECONDS = 8  # the page's script waits 10
LONG_JOB_PATIENCE_SECONDS = 45  # as long as can be, since a proxy gives up at 60

P = ParamSpec("P")
T = TypeVar("T")

_places: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_naming = threading.Lock()
_is_in_long_job = ContextVar("is_in_long_job", default=False)


class BusyError(Exception):
    """Too much is waiting. The request can be sent again."""


def search(request: HttpRequest, find: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Calls `find` in the pool, and waits for its result. Hold no lock.

    The queue holds one search of a browser's and two of an address's, so others get in between.
    """
    deadline = time.monotonic() + SEARCH_PATIENCE_SECONDS
    with (
        _admitted(request) as (address, caller),
        _place(f"search of {caller}", 1, deadline),
        _place(f"search from {address}", 2, deadline),
    ):
        return _in_pool(partial(find, *args, **kwargs), deadline - time.monotonic())


@contextmanager
def long_job(request: HttpRequest) -> Iterator[None]:
    """Waits for a turn to hash a password or make a download.

    One runs at a time, and addresses take turns.
    """
    deadline = time.monotonic() + LONG_JOB_PATIENCE_SECONDS
    with (
        _admitted(request) as (address, _),
        _place(f"long job from {address}", 1, deadline),
        _place("long job", 1, deadline),
    ):
        token = _is_in_long_job.set(True)
        try:
            yield
        finally:
            _is_in_long_job.reset(token)


def run_step(work: Callable[[], T]) -> T:
    """Runs one step of a long job in the pool, where searches get in between the steps.

    Outside a long job, as in a command, it runs in this process.
    """
    return _in_pool(work, LONG_JOB_PATIENCE_SECONDS) if _is_in_long_job.get() else work()


def _in_pool(work: Callable[[], T], seconds: float) -> T:
    try:
        return pool.run(work, seconds)
    except (TimeoutError, BrokenProcessPool):
        raise BusyError from None


@contextmanager
def _admitted(request: HttpRequest) -> Iterator[tuple[str, str]]:
    """Gives the caller's address, and a name. One with no cookie yet is named by its address."""
    address = client_address(request)
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    caller = f"{address} {browser}"
    with (
        _place(caller, MOST_FROM_BROWSER if browser else MOST_FROM_ADDRESS),
        _place(address, MOST_FROM_ADDRESS),
        _place("anyone", MOST_WAITING),
    ):
        release_connection()
        yield address, caller


@contextmanager
def _place(name: str, count: int, deadline: float = 0) -> Iterator[None]:
    """Holds one of `count` places of that name, which exist only while someone wants one."""
    with _naming:
        places = _places.setdefault(name, threading.Semaphore(count))
    if not places.acquire(timeout=max(0, deadline - time.monotonic())):
        raise BusyError
    try:
        yield
    finally:
        places.release()

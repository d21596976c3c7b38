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

from ..game import pool
from .limits import client_address
from .pooled_orm import release_connection

MOST_WAITING, MOST_FROM_ADDRESS, MOST_FROM_BROWSER = 56, 48, 8  # an address may be a school class
SEARCH_PATIENCE_SECONDS = 8  # the page's script waits 10
CHORE_PATIENCE_SECONDS = 45  # as long as can be, since a proxy gives up at 60

P = ParamSpec("P")
T = TypeVar("T")

_places: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_naming = threading.Lock()
_is_in_chore = ContextVar("is_in_chore", default=False)


class BusyError(Exception):
    """Too much is waiting. The request can be sent again."""


def search(request: HttpRequest, find: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Calls `find` in the pool. Its queue holds one search of a browser's and two of an address's,
    so others get in between."""
    deadline = time.monotonic() + SEARCH_PATIENCE_SECONDS
    with (
        _admitted(request) as (address, caller),
        _place(f"search of {caller}", 1, deadline),
        _place(f"search from {address}", 2, deadline),
    ):
        return _in_pool(partial(find, *args, **kwargs), deadline - time.monotonic())


@contextmanager
def chore(request: HttpRequest) -> Iterator[None]:
    """For hashing a password or making a download. One at a time, and addresses take turns."""
    deadline = time.monotonic() + CHORE_PATIENCE_SECONDS
    with (
        _admitted(request) as (address, _),
        _place(f"chore from {address}", 1, deadline),
        _place("chore", 1, deadline),
    ):
        token = _is_in_chore.set(True)
        try:
            yield
        finally:
            _is_in_chore.reset(token)


def chore_step(work: Callable[[], T]) -> T:
    """In the pool, with searches between the steps. Outside a chore, as in a command, in place."""
    return _in_pool(work, CHORE_PATIENCE_SECONDS) if _is_in_chore.get() else work()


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

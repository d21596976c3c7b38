"""Slow work waits here, with no lock held, so that it holds up nobody's move.

A request that waits keeps its thread, so a process lets only so many wait, and no one browser or
address may be all of them.
"""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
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
CHORE_PATIENCE_SECONDS = 45  # a class of sign-ups on one slow worker; a proxy gives up at 60

P = ParamSpec("P")
T = TypeVar("T")

_places: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_naming = threading.Lock()


class BusyError(Exception):
    """Too much is waiting. The request can be sent again."""


def search(request: HttpRequest, find: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Calls `find` in the pool. A browser's searches go one by one, so others get in between."""
    deadline = time.monotonic() + SEARCH_PATIENCE_SECONDS
    with _admitted(request) as caller, _place(f"turn of {caller}", 1, SEARCH_PATIENCE_SECONDS):
        return in_pool(partial(find, *args, **kwargs), deadline - time.monotonic())


@contextmanager
def chore(request: HttpRequest) -> Iterator[None]:
    """For hashing a password or making a download. One at a time, so searches get in between."""
    with _admitted(request), _place("chore", 1, CHORE_PATIENCE_SECONDS):
        yield


def in_pool(work: Callable[[], T], seconds: float = CHORE_PATIENCE_SECONDS) -> T:
    """From a search, or inside a chore."""
    try:
        return pool.run(work, seconds)
    except (TimeoutError, BrokenProcessPool):
        raise BusyError from None


@contextmanager
def _admitted(request: HttpRequest) -> Iterator[str]:
    """Gives a name for the caller. One with no cookie yet is known only by its address."""
    address = client_address(request)
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    caller = f"{address} {browser}"
    with (
        _place(caller, MOST_FROM_BROWSER if browser else MOST_FROM_ADDRESS),
        _place(address, MOST_FROM_ADDRESS),
        _place("anyone", MOST_WAITING),
    ):
        release_connection()
        yield caller


@contextmanager
def _place(name: str, count: int, patience: float = 0) -> Iterator[None]:
    """Holds one of `count` places of that name, which exist only while someone wants one."""
    with _naming:
        places = _places.setdefault(name, threading.Semaphore(count))
    if not places.acquire(timeout=patience):
        raise BusyError
    try:
        yield
    finally:
        places.release()

"""A process of low priority for searches, password hashes and downloads, so none slows a move.

Each serving process has one, from its first search on. Views reach it through `background.jobs`.
"""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

NICENESS = 10  # on a full core, a tenth of the time

T = TypeVar("T")

logger = logging.getLogger(__name__)

_executor: ProcessPoolExecutor | None = None
_replacing = threading.Lock()


def run(search: Callable[[], T], seconds: float) -> T:
    """Runs a function in the pool, and gives its result. Both are pickled.

    Raises `TimeoutError`, or `BrokenProcessPool` if a second process dies too.
    """
    executor = _working_executor()
    try:
        return _result(executor, search, seconds)
    except BrokenProcessPool:
        return _result(_working_executor(broken=executor), search, seconds)


def stop() -> None:
    if _executor:
        _executor.shutdown(cancel_futures=True)


def _result(executor: ProcessPoolExecutor, search: Callable[[], T], seconds: float) -> T:
    future = executor.submit(search)
    try:
        return future.result(seconds)
    finally:
        future.cancel()


def _working_executor(broken: ProcessPoolExecutor | None = None) -> ProcessPoolExecutor:
    global _executor
    with _replacing:
        if _executor is None or _executor is broken:
            if broken:
                logger.error("The process for searches died and is replaced.")
            # Spawned, because a fork would copy locks that the server's other threads hold.
            _executor = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)
        return _executor


def _settle_in() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops it
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    """Exits when the server's process ends, even if that was killed."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)

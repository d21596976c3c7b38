"""The main process, which keeps the workers running. Waitress itself is a single process."""

import logging
import multiprocessing
import signal
import socket
import sys
import time
from multiprocessing.process import BaseProcess

from . import worker

POLL_SECONDS = 0.1
STOP_SECONDS = 6  # Waitress gives requests in progress 5

# A fork shares the loaded application. Python 3.14 would use a fork server, which SIGHUP kills.
if sys.platform == "linux":
    _processes = multiprocessing.get_context("fork")
else:
    _processes = multiprocessing.get_context("spawn")

logger = logging.getLogger(__name__)


def run(listener: socket.socket, count: int) -> None:
    stops = _collect_stop_signals()
    workers: list[BaseProcess] = []
    dead: list[BaseProcess] = []
    try:
        while not stops:
            for gone in dead:
                logger.error("Worker %s died (status %s) and is replaced.", gone.pid, gone.exitcode)
                workers.remove(gone)
            while len(workers) < count:
                # Not a daemon, which could not start a pool.
                process = _processes.Process(target=worker.serve, args=[listener])
                process.start()
                workers.append(process)
            dead = [process for process in workers if not process.is_alive()]
            time.sleep(POLL_SECONDS)  # if every process was told to stop, this one hears by then
    finally:
        listener.close()
        _stop(workers)


def _collect_stop_signals() -> list[int]:
    """Gives a list to which each signal to stop is added.

    A handler that raised would go unheard in the middle of a fork.
    """
    stops: list[int] = []
    signals = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        signals.append(signal.SIGHUP)
    for each in signals:
        signal.signal(each, lambda number, _: stops.append(number))
    return stops


def _stop(workers: list[BaseProcess]) -> None:
    deadline = time.monotonic() + STOP_SECONDS
    for process in workers:
        process.terminate()
    for process in workers:
        process.join(deadline - time.monotonic())
        process.kill()
        process.join()

"""The main process, which keeps the workers running. Waitress itself is a single process."""

import logging
import multiprocessing
import signal
import socket
import sys
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from . import worker

RESPAWN_SECONDS = 0.2
STOP_SECONDS = 6  # Waitress gives requests in progress 5

# A fork shares the loaded application. Python 3.14 would use a fork server, which SIGHUP kills.
if sys.platform == "linux":
    _processes = multiprocessing.get_context("fork")
else:
    _processes = multiprocessing.get_context("spawn")

logger = logging.getLogger(__name__)


def run(listener: socket.socket, count: int) -> None:
    _stop_on_signals()
    workers: list[BaseProcess] = []
    try:
        while True:
            while len(workers) < count:
                # Not a daemon, which could not start a pool.
                process = _processes.Process(target=worker.serve, args=[listener])
                process.start()
                workers.append(process)
            wait([process.sentinel for process in workers])
            time.sleep(RESPAWN_SECONDS)  # if every process was told to stop, this one hears by then
            for dead in [process for process in workers if not process.is_alive()]:
                logger.error("Worker %s died (status %s) and is replaced.", dead.pid, dead.exitcode)
                workers.remove(dead)
    finally:
        listener.close()
        _stop(workers)


def _stop_on_signals() -> None:
    stops = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        stops.append(signal.SIGHUP)

    def stop(*_: object) -> None:
        for each in stops:
            signal.signal(each, signal.SIG_IGN)  # a closed terminal sends more than one
        sys.exit()

    for each in stops:
        signal.signal(each, stop)


def _stop(workers: list[BaseProcess]) -> None:
    deadline = time.monotonic() + STOP_SECONDS
    for process in workers:
        process.terminate()
    for process in workers:
        process.join(deadline - time.monotonic())
        process.kill()

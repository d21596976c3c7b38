"""The main process, which keeps the workers running.

Uvicorn's own supervisor does not replace a lone worker, and restarts on SIGHUP when it should stop.
"""

import logging
import signal
import socket
import sys
import time
from multiprocessing import Process
from multiprocessing.connection import wait

from . import worker

RESPAWN_SECONDS = 0.2

logger = logging.getLogger(__name__)


def run(listener: socket.socket, count: int) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit())
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    workers: list[Process] = []
    try:
        while True:
            while len(workers) < count:
                process = Process(target=worker.serve, args=[listener], daemon=True)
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


def _stop(workers: list[Process]) -> None:
    deadline = time.monotonic() + worker.STOP_SECONDS + 1
    for process in workers:
        process.terminate()
    for process in workers:
        process.join(deadline - time.monotonic())
        process.kill()

"""One process that serves the game, with Uvicorn."""

import gc
import multiprocessing
import signal
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import uvicorn
from django.db import connection

from .wsgi import application

# isort: split
# These use models, which need the application set up.
from solitaire.storage import gate, pruning

from .bridge import Bridge
from .connections import SILENCE_SECONDS, Connection

THREADS = gate.MOST_AT_GATE[0] + 16  # started as needed; a full gate leaves some for moves
STOP_SECONDS = 3


def serve(listener: socket.socket) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # Uvicorn raises it again when it has finished
        signal.signal(stop, signal.SIG_DFL)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    if connection.vendor == "postgresql":
        from .postgresql import use_pool  # its driver is an optional extra

        use_pool()
    pruning.start()
    # A move gives up the interpreter lock at each database call, and beside a search it would wait
    # the default 5 ms to get it back every time. Much less than this, and moves slow each other.
    sys.setswitchinterval(0.0005)
    gc.freeze()  # keeps everything long-lived out of the collector's full passes
    config = uvicorn.Config(
        Bridge(application, ThreadPoolExecutor(THREADS)),
        http=Connection,
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
        timeout_keep_alive=SILENCE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
    )
    uvicorn.Server(config).run([listener])


def _stop_with_parent() -> None:
    """After `kill -9` of the main process, a worker left behind would hold the port for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)

"""One process that serves the game, with Waitress."""

import gc
import multiprocessing
import signal
import socket
import sys
import threading

import waitress
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

from .wsgi import application

# isort: split
# These need the application set up.
from solitaire.background import jobs, pool

THREADS = jobs.MOST_WAITING + 16  # some are free for moves, however many wait for the pool
MOST_CONNECTIONS = 4096
OTHER_FILES = 256  # mostly SQLite's, which are two for each thread
SILENCE_SECONDS = 60


def serve(listener: socket.socket) -> None:
    _stop_only_with_the_main_process()
    HTTPChannel.parser_class = _Parser
    gc.freeze()  # a full collection of the loaded application would pause every request
    gc.set_threshold(10_000)  # a request makes many objects, and frees nearly all of them itself
    try:
        waitress.serve(
            application,
            sockets=[listener],
            threads=THREADS,
            connection_limit=_room_for_connections(),
            asyncore_use_poll=True,  # select() cannot count past 1,024 files
            channel_timeout=SILENCE_SECONDS,
            cleanup_interval=SILENCE_SECONDS // 10,
            max_request_header_size=64 * 1024,
            # Django refuses far less, with a page that says why. A large body waits on disk.
            max_request_body_size=4 * 1024 * 1024,
            inbuf_overflow=16 * 1024,
            clear_untrusted_proxy_headers=False,  # the settings say which proxies to believe
            ident="",
        )
    finally:
        pool.stop()


class _Parser(HTTPRequestParser):
    """Waitress hides that a body was chunked, and has no option to refuse one with our 411."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.chunked:
            self.headers["TRANSFER_ENCODING"] = "chunked"  # type: ignore[index]


def _stop_only_with_the_main_process() -> None:
    """Makes this worker stop when the main process says so or dies, and at no other time.

    A terminal signals every process, and the pool's inherit what this one ignores.
    """

    def stop(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one would cut requests short
        sys.exit()

    def outwait_main() -> None:
        """Stops this worker once the main process has ended.

        After `kill -9` of it, a worker left behind would hold the port for ever.
        """
        if main := multiprocessing.parent_process():
            main.join()
            signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threading.Thread(target=outwait_main, daemon=True).start()


def _room_for_connections() -> int:
    """Raises the limit on open files, and gives how many connections it allows."""
    if sys.platform == "win32":
        return 500  # it has only select(), which counts to 512 there
    import resource

    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = min(ceiling, 2 * MOST_CONNECTIONS + OTHER_FILES)  # a body that waits on disk is one too
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, ceiling))
    return min(MOST_CONNECTIONS, max(files - OTHER_FILES, files // 4))

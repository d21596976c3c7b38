"""A network link to PostgreSQL that a test can cut or freeze."""

import select
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from tests.support.servers import free_port


class Relay:
    def __init__(self, database_url):
        url = urlsplit(database_url)
        self._target, self._port = (url.hostname, url.port or 5432), free_port()
        login, at, _ = url.netloc.rpartition("@")
        self.url = url._replace(netloc=f"{login}{at}127.0.0.1:{self._port}").geturl()

    def __enter__(self):
        self._listener = _Listener(("127.0.0.1", self._port), _Pipe)
        self._listener.target, self._listener.is_cut = self._target, False
        self._listener.is_frozen = False
        threading.Thread(target=self._listener.serve_forever, args=(0.05,)).start()
        return self

    def __exit__(self, *_):
        """Returns once new connections are refused and the open ones are gone."""
        self._listener.is_cut = True
        self._listener.shutdown()
        self._listener.server_close()

    @contextmanager
    def frozen(self):
        """As with a stopped database process, connections are accepted and nothing is answered."""
        self._listener.is_frozen = True
        yield
        self._listener.is_frozen = False


class _Listener(socketserver.ThreadingTCPServer):
    allow_reuse_address = True


class _Pipe(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.target) as database:
            other_end = {self.request: database, database: self.request}
            while not self.server.is_cut:
                for source in select.select(list(other_end), [], [], 0.05)[0]:
                    while self.server.is_frozen and not self.server.is_cut:
                        time.sleep(0.01)
                    if not (data := source.recv(65536)):
                        return
                    other_end[source].sendall(data)

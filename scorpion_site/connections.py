"""A worker's HTTP connections. Those that say nothing cannot keep a player out."""

import asyncio
import sys
from functools import cache

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MOST_CONNECTIONS = 4096
OTHER_FILES = 256  # mostly SQLite's, which are two for each thread
SILENCE_SECONDS = 60
MOST_HEADER_BYTES = 64 * 1024

_quietest_first: dict[asyncio.Transport, asyncio.TimerHandle] = {}


@cache
def _room() -> int:
    """How many connections fit, once the limit on open files is as high as it may be."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    files = min(ceiling, MOST_CONNECTIONS + OTHER_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, ceiling))
    return max(files - OTHER_FILES, files // 4)


class Connection(HttpToolsProtocol):
    """It overrides only the callbacks of asyncio and of httptools."""

    _header_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._line = transport
        if len(_quietest_first) >= _room():
            quietest = next(iter(_quietest_first))
            _forget(quietest)
            quietest.abort()
        _heard_from(transport)

    def data_received(self, data: bytes) -> None:
        _heard_from(self._line)
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > MOST_HEADER_BYTES:  # httptools would collect them without end
            self._line.abort()

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._header_bytes = 0
        _quietest_first[self._line].cancel()  # it is our turn to speak, and then Uvicorn keeps time
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        _forget(self._line)
        super().connection_lost(exc)


def _heard_from(line: asyncio.Transport) -> None:
    _forget(line)
    _quietest_first[line] = asyncio.get_running_loop().call_later(SILENCE_SECONDS, line.close)


def _forget(line: asyncio.Transport) -> None:
    if timer := _quietest_first.pop(line, None):
        timer.cancel()

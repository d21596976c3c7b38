"""Hands whole requests from Uvicorn's event loop to Django's threads, and whole answers back.

A thread never waits for a client, however slowly that sends or reads. Django's own ASGI handler
would start a thread, and open a database connection, for each request.
"""

import asyncio
from concurrent.futures import Executor
from dataclasses import dataclass, field
from io import BytesIO
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication

from .middleware import body_refusal

# Threads share one interpreter, so a rush of them slows each down until the worker falls behind
# for good. A request that outlasts its turn is waiting for something, and lets the next one in.
REQUESTS_AT_ONCE = 2
TURN_SECONDS = 0.02


@dataclass(frozen=True)
class Bridge:
    application: WSGIApplication
    threads: Executor
    _turns: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(REQUESTS_AT_ONCE))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        environ, body = _environ(scope), bytearray()
        has_more = not body_refusal(environ)
        while has_more:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            body += message["body"]
            has_more = message["more_body"]
        environ["wsgi.input"] = BytesIO(body)
        async with self._turns:
            answer = asyncio.get_running_loop().run_in_executor(self.threads, self._answer, environ)
            await asyncio.wait([answer], timeout=TURN_SECONDS)
        for message in await answer:
            await send(message)

    def _answer(self, environ: dict[str, Any]) -> list[dict[str, Any]]:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], *_: Any) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(k.encode(), v.strip().encode("latin-1")) for k, v in headers]

        response: Any = self.application(environ, start_response)
        try:
            return [start, {"type": "http.response.body", "body": b"".join(response)}]
        finally:
            response.close()


def _environ(scope: Any) -> dict[str, Any]:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "REMOTE_ADDR": scope["client"][0] if scope["client"] else "",
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": scope["scheme"],
    }
    for name, value in scope["headers"]:
        if b"_" in name:
            continue  # X_Forwarded_For would pass for the proxy's X-Forwarded-For
        key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
        if key not in ("CONTENT_LENGTH", "CONTENT_TYPE"):
            key = f"HTTP_{key}"
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = environ[key] + separator + text if key in environ else text
    return environ

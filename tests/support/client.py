"""A player who talks HTTP to a server on loopback, as htmx does.

It reads answers with patterns rather than a parser, to take little CPU from the server beside it.
"""

import gzip
import re
import select
import socket
import time
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPConnection, HTTPException, HTTPMessage
from urllib.parse import urlencode

PASSWORD = "sting in the tail"
PATIENCE_SECONDS = 60
IDLE_SECONDS = 50  # any longer, and the server could hang up just as a request leaves
NO_ANSWER = (OSError, HTTPException)

_POST_HEADERS = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
_FIELD = re.compile(r'name="(csrfmiddlewaretoken|state|ticket)" value="([^"]*)"')


class NotPlayedError(Exception):
    """The server answered, but did not do what was asked."""


@dataclass(frozen=True)
class Answer:
    status: int
    headers: HTTPMessage
    body: bytes  # as it was sent
    seconds: float

    @cached_property
    def text(self) -> str:
        is_packed = self.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(self.body) if is_packed else self.body).decode(errors="replace")

    def data(self, name: str) -> str:
        """The first data- attribute of that name."""
        found = re.search(f'data-{name}="([^"]*)"', self.text)
        return found[1] if found else ""

    @property
    def outcome(self) -> str:
        return self.data("outcome")


class Player:
    """One tab, with one kept-alive connection."""

    def __init__(self, port: int, headers: Mapping[str, str] | None = None) -> None:
        self.port = port
        self.headers = {"Accept-Encoding": "gzip", **(headers or {})}
        self.cookies: dict[str, str] = {}
        self.fields: dict[str, str] = {}  # the hidden inputs last seen
        self._connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
        self._idle_until = 0.0

    def __del__(self) -> None:
        self._connection.close()

    def tab(self, port: int | None = None) -> "Player":
        """A copy of this tab in the same browser, perhaps routed to another server."""
        other = Player(port or self.port, self.headers)
        other.cookies, other.fields = self.cookies, dict(self.fields)
        return other

    def cookie(self, name: str) -> str:
        """By its name without the installation's prefix."""
        return next(value for own, value in self.cookies.items() if own.endswith(name))

    def get(self, path: str) -> Answer:
        return self._request("GET", path, None, {})

    def post(self, path: str, **values: str) -> Answer:
        return self._request("POST", path, self.form(**values).encode(), _POST_HEADERS)

    def form(self, **values: str) -> str:
        return urlencode(self.fields | values)

    def start_post(self, path: str, framing: str, start_of_body: str) -> socket.socket:
        """An upload that stalls, on a connection of its own."""
        headers = {"Host": "127.0.0.1", **_POST_HEADERS, **self._cookie()}
        lines = [f"POST {path} HTTP/1.1", *map(": ".join, headers.items()), framing]
        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS)
        connection.sendall("\r\n".join([*lines, "", start_of_body]).encode())
        return connection

    def open(self, variant: str, seed: int) -> Answer:
        return _done(self.get(f"/?seed={seed}&variant={variant}"))

    def send(self, move: str, **values: str) -> Answer:
        """A move such as `2C-2`, or a control such as `deal` or `undo`."""
        card, _, to = move.partition("-")
        if to:
            return self.post("/move/", card=card, to=to, **values)
        return self.post(f"/{move}/", **values)

    def play(self, move: str) -> Answer:
        """Send it with all that the page's script adds, and insist that it is played."""
        return _done(self.send(move, intent=str(time.monotonic_ns()), clock="1000"))

    def sign_up(self, name: str, **more: str) -> Answer:
        return _entered(self.try_to_sign_up(name, **more))

    def try_to_sign_up(self, name: str, **more: str) -> Answer:
        passwords = {"password1": PASSWORD, "password2": PASSWORD}
        return self.submit("/account/sign-up/", username=name, **passwords, **more)

    def sign_in(self, name: str) -> Answer:
        return _entered(self.submit("/account/sign-in/", username=name, password=PASSWORD))

    def submit(self, path: str, **values: str) -> Answer:
        """Opens the page, and sends its form."""
        self.get(path)
        return self.post(path, **values)

    def _cookie(self) -> dict[str, str]:
        pairs = "; ".join(map("=".join, self.cookies.copy().items()))  # other tabs share them
        return {"Cookie": pairs} if pairs else {}

    def _request(self, method: str, path: str, body: bytes | None, more: dict[str, str]) -> Answer:
        connection, headers = self._connection, self.headers | more | self._cookie()
        began = time.perf_counter()
        if connection.sock and (began > self._idle_until or has_hung_up(connection.sock)):
            connection.close()
        self._idle_until = began + IDLE_SECONDS
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            content = response.read()
        except NO_ANSWER:
            connection.close()
            raise
        answer = Answer(response.status, response.headers, content, time.perf_counter() - began)
        for cookie in answer.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].strip().partition("=")
            self.cookies[name] = value
        self.fields.update(_FIELD.findall(answer.text))
        return answer


def has_hung_up(idle: socket.socket) -> bool:
    watcher = select.poll()  # select() cannot count past 1,024 files
    watcher.register(idle, select.POLLIN)
    return bool(watcher.poll(0))


def _entered(answer: Answer) -> Answer:
    if answer.status != 302:
        raise NotPlayedError(f"The account's form answered {answer.status}")
    return answer


def _done(answer: Answer) -> Answer:
    if answer.outcome != "done":
        raise NotPlayedError(f"{answer.status} {answer.data('spoken') or answer.text[:200]}")
    return answer

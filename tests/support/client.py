"""A player who talks HTTP to a server on loopback, as the page's script does.

It reads answers with patterns rather than a parser, to take little CPU from the server beside it.
"""

import gzip
import re
import select
import socket
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from http.client import HTTPConnection, HTTPException, HTTPMessage
from typing import NamedTuple
from urllib.parse import urlencode

PASSWORD = "sting in the tail"
PATIENCE_SECONDS = 60
IDLE_SECONDS = 50  # any longer, and the server could hang up just as a request leaves
NO_ANSWER = (OSError, HTTPException)

_POST_HEADERS = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
_FIELD = re.compile(r'name="(csrfmiddlewaretoken|state|ticket)" value="([^"]*)"')


class NotPlayedError(Exception):
    """The server answered, but did not do what was asked."""


class Action(NamedTuple):
    text: str  # such as `2C-2` or `undo`
    made_at: float  # by time.perf_counter()


def batch_fields(batch: Sequence[Action], clock_started: float) -> dict[str, str]:
    """Returns the fields that the page adds to its board's own when it posts to /play/."""
    now = time.perf_counter()
    return {
        "actions": " ".join(action.text for action in batch),
        "clocks": " ".join(_ms(action.made_at - clock_started) for action in batch),
        "clock": _ms(now - clock_started),
        "left": "",
        "waited": _ms(now - batch[0].made_at),
        "idle": _ms(now - batch[-1].made_at),
        "aside": "",
    }


def hidden_fields(html: str) -> dict[str, str]:
    """Returns a page's CSRF token, and the state and ticket of its board if it has one."""
    fields = dict(_FIELD.findall(html))
    return {"ticket": ""} | fields if "state" in fields else fields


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
        """Returns the value of the first data- attribute of that name."""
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
        self._clock_started = time.perf_counter()
        self.requests = 0  # how many have been answered

    def __del__(self) -> None:
        self.hang_up()

    def connect(self) -> None:
        """Opens a new connection now, rather than with the next request."""
        self.hang_up()
        self._connection.connect()
        self._idle_until = time.perf_counter() + IDLE_SECONDS

    def hang_up(self) -> None:
        self._connection.close()

    def tab(self, port: int | None = None) -> "Player":
        """Copies this tab within the same browser, perhaps routed to another server."""
        other = Player(port or self.port, self.headers)
        other.cookies, other.fields = self.cookies, dict(self.fields)
        other._clock_started = self._clock_started
        return other

    def cookie(self, name: str) -> str:
        """Returns a cookie's value, given its name without the installation's prefix."""
        return next(value for own, value in self.cookies.items() if own.endswith(name))

    def get(self, path: str) -> Answer:
        return self._request("GET", path, None, {})

    def post(self, path: str, **values: str) -> Answer:
        return self._request("POST", path, self.form(**values).encode(), _POST_HEADERS)

    def form(self, **values: str) -> str:
        return urlencode(self.fields | values)

    def start_post(self, path: str, framing: str, start_of_body: str) -> socket.socket:
        """Begins an upload on a connection of its own, and leaves it unfinished."""
        headers = {"Host": "127.0.0.1", **_POST_HEADERS, **self._cookie()}
        lines = [f"POST {path} HTTP/1.1", *map(": ".join, headers.items()), framing]
        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE_SECONDS)
        connection.sendall("\r\n".join([*lines, "", start_of_body]).encode())
        return connection

    def open(self, variant: str, seed: int) -> Answer:
        self._clock_started = time.perf_counter()
        return _done(self.get(f"/?seed={seed}&variant={variant}"))

    def send(self, *actions: str) -> Answer:
        """Sends actions made just now, such as `2C-2`, `deal` or `undo`, as one batch."""
        return self.send_batch([Action(text, time.perf_counter()) for text in actions])

    def send_batch(self, batch: Sequence[Action]) -> Answer:
        return self.post("/play/", **batch_fields(batch, self._clock_started))

    def play(self, *actions: str) -> Answer:
        """Sends the actions as one batch, and raises NotPlayedError unless all are played."""
        return _done(self.send(*actions))

    def ask(self, route: str) -> Answer:
        """Asks a question about the game, such as `hint` or `check`."""
        return self.post(f"/{route}/", clock=_ms(time.perf_counter() - self._clock_started))

    def hint(self) -> Answer:
        """Asks for a hint, and raises NotPlayedError if the server refuses."""
        return _done(self.ask("hint"))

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
        self.requests += 1
        for cookie in answer.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].strip().partition("=")
            self.cookies[name] = value
        self.fields.update(hidden_fields(answer.text))
        return answer


def has_hung_up(idle: socket.socket) -> bool:
    watcher = select.poll()  # select() cannot count past 1,024 files
    watcher.register(idle, select.POLLIN)
    return bool(watcher.poll(0))


def _ms(seconds: float) -> str:
    return str(max(0, round(seconds * 1000)))


def _entered(answer: Answer) -> Answer:
    if answer.status != 302:
        raise NotPlayedError(f"The account's form answered {answer.status}")
    return answer


def _done(answer: Answer) -> Answer:
    if answer.outcome != "done":
        raise NotPlayedError(f"{answer.status} {answer.data('spoken') or answer.text[:200]}")
    return answer

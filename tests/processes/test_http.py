"""Compression, caching and request bodies, as they are on the wire."""

import re
import socket
from http.client import HTTPResponse
from urllib.parse import urlencode

import pytest

from benchmarks.client import Player
from tests.processes.watching import LINE, PATIENCE_SECONDS, columns, columns_after


@pytest.mark.parametrize("encoding", ["gzip", "br"])
def test_static_files_are_hashed_compressed_and_cached_for_good(server, player, encoding):
    paths = set(re.findall(r'"(/static/[^"]+)"', player.get("/").text))
    browser = Player(server.port, {"Accept-Encoding": encoding})

    assert {"css", "js"} <= {path.rpartition(".")[2] for path in paths}
    for path in paths:
        answer = browser.get(path)
        assert re.search(r"\.[0-9a-f]{12}\.\w+$", path)
        assert answer.status == 200
        assert "immutable" in answer.headers["Cache-Control"]
        if path.endswith((".css", ".js")) and len(answer.body) > 500:
            assert answer.headers["Content-Encoding"] == encoding


def test_pages_and_fragments_are_compressed_and_never_cached(player):
    for answer in (player.play(LINE[0]), *map(player.get, ["/", "/stats/", "/rules/"])):
        assert answer.status == 200
        assert answer.headers["Content-Encoding"] == "gzip"
        assert answer.headers["Cache-Control"] == "private, no-store"


def unfinished_post(server, player, framing, start_of_body):
    """The rest of the body never comes, so any answer shows that the server did not wait for it."""
    head = [
        "POST /deal/ HTTP/1.1",
        "Host: 127.0.0.1",
        "Content-Type: application/x-www-form-urlencoded",
        f"Cookie: {'; '.join(map('='.join, player.cookies.items()))}",
        "HX-Request: true",
        framing,
    ]
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS) as connection:
        connection.sendall("\r\n".join([*head, "", start_of_body]).encode())
        with HTTPResponse(connection) as response:
            response.begin()
            return response.status, response.read().decode()


def test_an_oversized_body_is_refused_unread(server, player):
    form = urlencode(player.fields)

    status, text = unfinished_post(server, player, "Content-Length: 1000000000", form)

    assert (status, text) == (413, "A request may hold at most 64 kB.")
    assert columns(player.get("/")) == columns_after([])


def test_a_chunked_body_is_refused_unread(server, player):
    form = urlencode(player.fields)
    chunk = f"{len(form):x}\r\n{form}\r\n"

    status, _ = unfinished_post(server, player, "Transfer-Encoding: chunked", chunk)

    assert 400 <= status < 500
    assert columns(player.get("/")) == columns_after([])

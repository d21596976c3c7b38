"""Compression, caching and request bodies, as they are on the wire."""

import re
import socket
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse

import pytest

from tests.processes.watching import LINE, PATIENCE_SECONDS, columns, columns_after
from tests.support.client import Player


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


def answer_to(connection):
    with connection, HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read().decode()


def test_a_huge_body_is_refused_unread(player):
    status, _ = answer_to(player.start_post("/deal/", "Content-Length: 1000000000", player.form()))

    assert status == 413
    assert columns(player.get("/")) == columns_after([])


def test_an_oversized_body_is_refused_with_the_limit(player):
    answer = player.post("/deal/", padding="x" * 2_000_000)

    assert (answer.status, answer.text) == (413, "A request may hold at most 64 kB.")
    assert columns(player.get("/")) == columns_after([])


def test_a_chunked_body_is_refused(player):
    chunks = f"{len(player.form()):x}\r\n{player.form()}\r\n0\r\n\r\n"

    status, _ = answer_to(player.start_post("/deal/", "Transfer-Encoding: chunked", chunks))

    assert status == 411
    assert columns(player.get("/")) == columns_after([])


def test_a_body_is_played_when_its_last_byte_comes_and_never_if_it_does_not(player):
    form = player.form(actions="2C-2", padding="x")
    framing = f"Content-Length: {len(form)}"
    player.start_post("/play/", framing, form[:-1]).close()
    slow = player.start_post("/play/", framing, form[:-1])
    assert columns(player.get("/")) == columns_after([])

    slow.sendall(b"x")

    assert 'data-outcome="done"' in answer_to(slow)[1]
    assert columns(player.get("/")) == columns_after(["2C-2"])


@pytest.mark.slow
def test_a_connection_that_falls_silent_is_closed_unless_it_awaits_an_answer(site):
    shorten = (
        "import waitress as w; serve = w.serve; w.serve = lambda app, **given: serve(app, **given "
        "| {name: given[name] // 60 for name in ('channel_timeout', 'cleanup_interval')})"
    )
    with site.serving(python=shorten) as server:
        address = ("127.0.0.1", server.port)
        unused, in_headers = (socket.create_connection(address, PATIENCE_SECONDS) for _ in range(2))
        in_headers.sendall(b"GET / HT")
        in_body = Player(server.port).start_post("/deal/", "Content-Length: 10", "")

        for connection in (unused, in_headers, in_body):
            with connection:
                assert connection.recv(1) == b""

        with site.locked():  # for longer than the silence
            assert Player(server.port).get("/healthz").status == 503


def test_headers_without_end_are_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE_SECONDS) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nPadding: ")
        with pytest.raises(ConnectionError):
            connection.sendall(b"x" * 20_000_000)


def test_a_head_request_gets_the_headers_alone_and_the_connection_stays_usable(server):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        bodies = []
        for method in ("HEAD", "GET"):
            connection.request(method, "/robots.txt")
            response = connection.getresponse()
            bodies.append((int(response.headers["Content-Length"]), len(response.read())))

    length = bodies[1][1]
    assert bodies == [(length, 0), (length, length)]


@pytest.mark.parametrize("path", ["/%ff", "/%00", "/%E2%99%A0/", "/static/../secret-key"])
def test_an_odd_path_is_not_found(server, path):
    assert Player(server.port).get(path).status == 404


@pytest.mark.parametrize(
    ("content_type", "body", "status"),
    [
        ("text/plain; charset=hex", "card=2C", 403),
        ("application/x-www-form-urlencoded; charset=hex", "card=2C", 403),
        ("text/plain; charset*=nonsense''x", "card=2C", 403),
        ("multipart/form-data; boundary=", "card=2C", 400),
        ("multipart/form-data; boundary=b", "--b\r\nA: b; c*=nonsense''%41\r\n\r\n\r\n--b--", 403),
        ("application/x-www-form-urlencoded", "x=1&" * 200, 400),
    ],
    ids=["hex", "hex form", "encoded parameter", "no boundary", "in a part", "too many fields"],
)
def test_a_clients_fault_is_refused_and_logs_no_traceback(
    server, player, content_type, body, status
):
    headers = {
        "Content-Type": content_type,
        "Cookie": "; ".join(map("=".join, player.cookies.items())),
    }
    logged = len(server.log.read_text())
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("POST", "/play/?x=1", body, headers)

        assert connection.getresponse().status == status
    assert "Traceback" not in server.log.read_text()[logged:]

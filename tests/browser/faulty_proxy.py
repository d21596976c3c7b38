"""A proxy on loopback that mistreats actions the ways that real networks and servers do."""

import http.client
import random
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

FAULTS = ("slow", "request lost", "answer lost", "sent twice", "late twin", "500", "sign-in page")
FAULTY_SHARE = 0.45


class _Handler(BaseHTTPRequestHandler):
    def _is_connected(self):
        while self.server.line == "hanging":
            time.sleep(0.05)
        return self.server.line == "up" and self.path != self.server.unreachable

    def do_GET(self):
        if not self._is_connected():
            return
        with suppress(ConnectionRefusedError):  # a slow request may outlast the server
            self._answer(*self.server.own_answer or self._forward(None))

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        fault = self.server.next_fault() if self._is_connected() else "request lost"
        if self.server.own_answer:
            self._answer(*self.server.own_answer)
        elif fault == "500":
            self._answer(500, [("Scorpion-Game", "1")], b"Something went wrong.")
        elif fault == "sign-in page":
            self._answer(200, [("Content-Type", "text/html")], b"<h1>Sign in to the Wi-Fi</h1>")
        elif fault != "request lost":
            time.sleep(0.4 if fault == "slow" else 0.03)
            answer = self._forward(body)
            if fault == "sent twice":
                answer = self._forward(body)
            if fault != "answer lost":
                self._answer(*answer)
            if fault == "late twin":
                time.sleep(0.3)
                self._forward(body)

    def _forward(self, body):
        self.server.forwarded.append((self.path, self.headers))
        time.sleep(self.server.round_trip / 2)
        connection = http.client.HTTPConnection(self.server.target, timeout=30)
        connection.request(self.command, self.path, body, dict(self.headers))
        with connection.getresponse() as response:
            answer = response.status, response.getheaders(), response.read()
        time.sleep(self.server.round_trip / 2)
        return answer

    def _answer(self, status, headers, body):
        with suppress(ConnectionError):  # the page may have gone
            self.send_response_only(status)
            for name, value in headers:
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


class FaultyProxy(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, site, seed, share):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.target, self.url = urlsplit(site).netloc, f"http://127.0.0.1:{self.server_port}"
        self.faults, self.share = Counter(), share
        self.line = "up"  # or "cut", or "hanging"
        self.round_trip = 0  # seconds
        self.own_answer = None  # a status, headers and body to give in place of the game's
        self.unreachable = None  # one path
        self.forwarded = []
        self._random = random.Random(seed)

    def hang_for(self, seconds):
        self.line = "hanging"
        threading.Timer(seconds, setattr, [self, "line", "up"]).start()

    def next_fault(self):
        fault = self._random.choice(FAULTS) if self._random.random() < self.share else None
        self.faults[fault] += 1
        return fault


@contextmanager
def faulty_proxy(site, seed, share=FAULTY_SHARE):
    with FaultyProxy(site, seed, share) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.line = "cut"
            proxy.shutdown()

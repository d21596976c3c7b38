"""What the tests look at, and ways to wait for it."""

import csv
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from bs4 import BeautifulSoup

from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import VARIANTS
from tests.cases import drawn, winning_line

LINE = winning_line("scorpion", 4)
PATIENCE_SECONDS = 30


def columns(answer):
    return [
        [card.get("data-card") for card in column.select("[data-card], [data-down]")]
        for column in BeautifulSoup(answer.text, "html.parser").select("[data-column]")
    ]


def columns_after(moves, variant="scorpion", seed=4):
    position = deal(VARIANTS[variant], seed).after(parse_line(" ".join(moves)))
    return [
        [None if code.islower() else code for code in column.split()] for column in drawn(position)
    ]


def note(answer):
    return BeautifulSoup(answer.text, "html.parser").select_one("#board .note").get_text()


def records(player):
    """The deal, result and moves of each game, from the player's download."""
    rows = csv.DictReader(player.get("/stats/records.csv").text.splitlines())
    return [(int(row["deal"]), row["result"], int(row["moves"])) for row in rows]


def race(*requests):
    """Calls them all at the same moment."""
    start = threading.Barrier(len(requests), timeout=PATIENCE_SECONDS)

    def run(request):
        start.wait()
        return request()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(run, requests))


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return met


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def refusal(result):
    """The one line with which a command failed."""
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line

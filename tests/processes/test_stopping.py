"""The signals that stop a server, and the one that must not."""

import signal
import sys
from contextlib import suppress

import psutil
import pytest

from tests.processes.sites import MAIN
from tests.processes.watching import PATIENCE_SECONDS, eventually, is_free
from tests.support.client import Player
from tests.support.servers import free_port, launched


def with_a_pool(server):
    """All that the server has started, once a search has run."""
    player = Player(server.port)
    player.open("scorpion", 4)
    assert player.hint().data("hint")
    processes = psutil.Process(server.process.pid).children(recursive=True)
    assert any(process.nice() > psutil.Process().nice() for process in processes)
    return processes


def is_alive(process):
    """An orphan stays a zombie where nothing reaps it, as in a container."""
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("stop", "reaches_workers"),
    [
        pytest.param(signal.SIGHUP, False, id="kill -HUP", marks=pytest.mark.slow),
        pytest.param(signal.SIGTERM, True, id="a service manager", marks=pytest.mark.slow),
        pytest.param(signal.SIGINT, True, id="Ctrl-C"),
        pytest.param(signal.SIGHUP, True, id="a closed terminal"),
    ],
)
def test_it_prints_its_address_and_stops_cleanly_with_connections_open(
    site, tmp_path, stop, reaches_workers
):
    usual = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # these tests may be run under nohup
    with site.serving(workers=2, log=tmp_path / "log") as server:
        signal.signal(signal.SIGHUP, usual)
        idle = [Player(server.port) for _ in range(4)]
        assert [player.get("/healthz").status for player in idle] == [200] * 4
        processes = with_a_pool(server)

        for process in processes if reaches_workers else []:
            process.send_signal(stop)
        server.process.send_signal(stop)

        assert server.process.wait(PATIENCE_SECONDS) == 0
    assert eventually(lambda: not any(map(is_alive, processes)))
    assert is_free(server.port)
    assert server.log.read_text().splitlines() == [
        f"Scorpion Solitaire is at {server.url}/",
        f"Its data folder is {site.folder}. Ctrl+C stops it.",
    ]


@pytest.mark.parametrize("victim", ["the main process", "the worker"])
def test_no_pool_outlives_kill_9(site, victim):
    with site.serving() as server:
        processes = with_a_pool(server)

        if victim == "the worker":
            server.kill_worker(*server.workers)
        else:
            server.process.kill()
            server.process.wait(PATIENCE_SECONDS)

        assert eventually(lambda: not any(map(is_alive, processes)))


def test_a_signal_in_the_middle_of_a_fork_is_heard(site):
    at_fork = (
        "import os, signal; "
        "os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGTERM))"
    )
    port = free_port()
    arguments = [sys.executable, "-c", f"{at_fork}; {MAIN}", "--port", str(port)]
    with launched(arguments, site.environment(), port) as server:
        try:
            assert server.process.wait(PATIENCE_SECONDS) == 0
        finally:
            server.process.kill()


def test_under_nohup_it_outlives_its_terminal(site):
    with site.serving(shell="trap '' HUP") as server:
        (worker,) = server.workers

        server.process.send_signal(signal.SIGHUP)
        worker.send_signal(signal.SIGHUP)

        assert Player(server.port).get("/healthz").status == 200
        server.kill_worker(worker)  # only a main process that is not stopping replaces it
        assert eventually(lambda: "is replaced" in server.log.read_text())


def test_a_stalled_upload_does_not_keep_it_from_stopping(site):
    with site.serving() as server:
        player = Player(server.port)
        with player.start_post("/deal/", "Content-Length: 10", ""):
            assert player.get("/healthz").status == 200

            server.process.terminate()

            assert server.process.wait(PATIENCE_SECONDS) == 0
        assert is_free(server.port)

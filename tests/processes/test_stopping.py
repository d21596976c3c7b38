"""The signals that stop a server, and the one that must not."""

import signal

import psutil
import pytest

from benchmarks.client import Player
from tests.processes.watching import PATIENCE_SECONDS, eventually, is_free


@pytest.mark.parametrize(
    ("stop", "reaches_workers"),
    [
        pytest.param(signal.SIGHUP, False, id="kill -HUP"),
        pytest.param(signal.SIGTERM, True, id="a service manager"),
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
        workers = server.workers

        for worker in workers if reaches_workers else []:
            worker.send_signal(stop)
        server.process.send_signal(stop)

        assert server.process.wait(PATIENCE_SECONDS) == 0
    assert not any(map(psutil.Process.is_running, workers))
    assert is_free(server.port)
    assert server.log.read_text().splitlines() == [
        f"Scorpion Solitaire is at {server.url}/",
        f"Its data folder is {site.folder}. Ctrl+C stops it.",
    ]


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

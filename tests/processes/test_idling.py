"""A server whose players come in bursts."""

from functools import partial

from benchmarks.client import Player
from scorpion_site.server import THREADS_PER_WORKER
from tests.processes.watching import eventually, race


def test_a_worker_outlives_its_idle_threads_and_their_connections_do_not_pile_up(site):
    def burst():
        visits = [partial(Player(server.port).get, "/") for _ in range(2 * THREADS_PER_WORKER)]
        assert {answer.status for answer in race(*visits)} == {200}

    with site.serving() as server:
        (worker,) = server.workers
        quiet = worker.num_threads()
        burst()
        assert eventually(lambda: worker.num_threads() <= quiet)
        burst()

        assert server.workers == [worker]
        if site.postgresql_url:
            held = site.sql("SELECT 1 FROM pg_stat_activity WHERE datname = current_database()")
        else:
            held = [file for file in worker.open_files() if file.path.endswith("-wal")]
        assert len(held) <= THREADS_PER_WORKER + 1

"""One worker, kept busy by someone else. A move must be answered before their work is over."""

import resource
import socket
from contextlib import ExitStack
from functools import partial

import pytest

from benchmarks.client import Player, has_hung_up
from tests.processes.watching import LINE, columns, columns_after, race


@pytest.fixture
def bystander(second_server):
    player = Player(second_server.port)
    player.open("scorpion", 4)
    return player


def test_a_move_is_answered_while_uploads_are_stalled(bystander):
    with ExitStack() as stack:
        stalled = [
            stack.enter_context(bystander.start_post("/deal/", "Content-Length: 1000", "state="))
            for _ in range(200)
        ]

        assert columns(bystander.tab().play(LINE[0])) == columns_after(LINE[:1])
        assert not any(map(has_hung_up, stalled))


@pytest.mark.parametrize(("limit", "keeps_all"), [("-Sn", True), ("-n", False)])
def test_more_idle_connections_than_files_keep_nobody_out(site, limit, keeps_all):
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(ceiling, 8192), ceiling))
    with site.serving(shell=f"ulimit {limit} 1024") as server, ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            for _ in range(1100)
        ]

        def arrive_and_move():
            player = Player(server.port)
            player.open("scorpion", 4)
            return columns(player.play(LINE[0]))

        assert race(*[arrive_and_move] * 20) == [columns_after(LINE[:1])] * 20
        assert has_hung_up(idle[0]) != keeps_all
        assert not has_hung_up(idle[-1])


def test_bursts_leave_the_worker_alive_and_its_database_connections_few(empty_site):
    with empty_site.serving() as server:
        (worker,) = server.workers
        for _ in range(2):
            visits = [partial(Player(server.port).get, "/?seed=4") for _ in range(100)]
            assert {answer.status for answer in race(*visits)} == {200}

        assert server.workers == [worker]
        if empty_site.postgresql_url:
            ours = "datname = current_database() AND pid <> pg_backend_pid()"
            assert len(empty_site.sql(f"SELECT 1 FROM pg_stat_activity WHERE {ours}")) <= 8
        else:
            held = [file for file in worker.open_files() if file.path.endswith("-wal")]
            assert len(held) < worker.num_threads() < 100

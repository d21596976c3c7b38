"""One worker, kept busy by someone else. A move must be answered before their work is over."""

import resource
import socket
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial

import pytest

from tests.processes.watching import LINE, columns, columns_after, eventually, race, records
from tests.support.client import Player, has_hung_up
from tests.support.veterans import veteran

PUPILS = 12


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


@pytest.mark.slow
def test_others_wait_neither_for_a_queue_of_sign_ups_nor_for_a_burst_of_hints(site, bystander):
    def sign_up(name):
        """A slow machine runs out of patience with the queue, and asks for the form again."""
        pupil = Player(bystander.port)
        answer = pupil.try_to_sign_up(name)
        return pupil.sign_up(name) if answer.status == 503 else answer

    nagger = Player(bystander.port)
    nagger.open("scorpion", 4)
    with ThreadPoolExecutor(PUPILS + 30) as pool:
        sign_ups = [pool.submit(sign_up, f"pupil {n}") for n in range(PUPILS)]
        wait(sign_ups, return_when=FIRST_COMPLETED)
        hints = [pool.submit(nagger.tab().ask, "hint") for _ in range(30)]

        assert columns(bystander.play(LINE[0])) == columns_after(LINE[:1])
        assert bystander.hint().data("hint")
        assert Player(bystander.port).get("/").data("seed")
        assert not all(sign_up.done() for sign_up in sign_ups)

    assert {sign_up.result().status for sign_up in sign_ups} == {302}
    assert len(site.sql("SELECT 1 FROM solitaire_account WHERE username LIKE 'pupil %'")) == PUPILS
    outcomes = {(hint.result().status, hint.result().headers["Retry-After"]) for hint in hints}
    assert outcomes == {(200, None), (503, "2")}


@pytest.mark.slow
def test_a_move_is_answered_in_the_middle_of_a_long_reset(site, bystander):
    games = 15_000
    member = veteran(bystander.port, site.environment(), games)
    member.get("/stats/reset/")

    def games_left():
        owner = "SELECT id FROM solitaire_account WHERE username = 'veteran'"
        return site.sql(f"SELECT COUNT(*) FROM solitaire_gamerecord WHERE account_id = ({owner})")[
            0
        ][0]

    with ThreadPoolExecutor(1) as pool:
        reset = pool.submit(member.post, "/stats/reset/")
        assert eventually(lambda: games_left() < games)

        assert columns(bystander.play(LINE[0])) == columns_after(LINE[:1])
        assert games_left() > 0

    assert reset.result().status == 302
    assert records(member) == []


@pytest.mark.slow
def test_more_idle_connections_than_the_usual_limit_on_files_keep_nobody_out(site):
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(ceiling, 8192), ceiling))
    with site.serving(shell="ulimit -Sn 1024") as server, ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            for _ in range(1100)
        ]

        def arrive_and_move():
            player = Player(server.port)
            player.open("scorpion", 4)
            return columns(player.play(LINE[0]))

        assert race(*[arrive_and_move] * 20) == [columns_after(LINE[:1])] * 20
        assert not any(map(has_hung_up, idle))


@pytest.mark.slow
def test_a_burst_leaves_the_worker_alive_and_its_database_connections_few(empty_site):
    with empty_site.serving() as server:
        (worker,) = server.workers
        visits = [partial(Player(server.port).get, "/?seed=4") for _ in range(100)]

        # On a slow machine, some may wait too long for one of PostgreSQL's connections.
        assert {answer.status for answer in race(*visits)} in ({200}, {200, 503})
        assert server.workers == [worker]
        if empty_site.postgresql_url:
            ours = "datname = current_database() AND pid <> pg_backend_pid()"
            assert len(empty_site.sql(f"SELECT 1 FROM pg_stat_activity WHERE {ours}")) <= 8
        else:
            held = [file for file in worker.open_files() if file.path.endswith("-wal")]
            assert len(held) < worker.num_threads() < 100

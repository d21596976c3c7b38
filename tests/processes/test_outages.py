"""A database that is locked, full, read-only, frozen or out of reach."""

import resource
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest

from tests.processes.relay import Relay
from tests.processes.watching import LINE, columns, columns_after, eventually, race, records
from tests.settings import POSTGRESQL_URL
from tests.support.client import PASSWORD, Player


def attempts(player):
    """A move, a page and the health check, together so that their waits overlap."""
    reads = [partial(player.tab().get, path) for path in ("/", "/healthz")]
    return race(partial(player.send, LINE[1]), *reads)


def assert_told_to_try_again(*answers):
    for answer in answers:
        assert answer.status == 503
        assert "try again" in answer.text
        assert "Retry-After" in answer.headers
        assert "Set-Cookie" not in answer.headers


def assert_play_resumes(player):
    assert player.get("/healthz").status == 200
    assert columns(player.tab().get("/")) == columns_after(LINE[:1])
    assert columns(player.play(LINE[1])) == columns_after(LINE[:2])
    assert records(player) == [(4, "playing", 2)]


def test_a_locked_database_says_try_again_and_play_resumes(site, player):
    player.play(LINE[0])

    with site.locked():
        answers = attempts(player)

    assert_told_to_try_again(*answers)
    assert_play_resumes(player)


@pytest.mark.slow
def test_a_deletion_that_a_lock_cuts_short_finishes_by_itself(empty_site):
    def left(table):
        return empty_site.sql(f"SELECT 1 FROM solitaire_{table}")

    slow_deletes = (
        "from solitaire.storage import long_deletes as it; it.BATCH = it.PAUSE_SECONDS = 1"
    )
    with empty_site.serving(python=slow_deletes) as server, ThreadPoolExecutor(1) as pool:
        player = Player(server.port)
        player.sign_up("ann")
        for seed in range(4):
            player.open("scorpion", seed)
            player.play("deal")
        deleting = pool.submit(player.submit, "/account/delete/", password=PASSWORD)
        assert eventually(lambda: len(left("gamerecord")) < 4)
        with empty_site.locked("solitaire_gamerecord"):
            assert deleting.result().status == 302

        assert eventually(lambda: not left("account"))
        assert not left("gamerecord")


@pytest.mark.slow
def test_a_crowd_that_was_turned_away_by_a_lock_all_play_on(site, server):
    crowd = [Player(server.port) for _ in range(8)]
    for player in crowd:
        player.open("scorpion", 4)
    with site.locked():
        assert_told_to_try_again(*race(*(partial(player.send, LINE[0]) for player in crowd)))

    def win(player):
        for move in LINE:
            player.play(move)
        return records(player)

    assert race(*(partial(win, player) for player in crowd)) == [[(4, "won", len(LINE))]] * 8


if not POSTGRESQL_URL:

    def test_a_full_disk_says_try_again_and_play_resumes(empty_site):
        with empty_site.serving() as server:
            player = Player(server.port)
            player.open("scorpion", 4)
            player.play(LINE[0])
            (worker,) = server.workers
            usual = worker.rlimit(resource.RLIMIT_FSIZE)
            written = (empty_site.folder / "scorpion.sqlite3-wal").stat().st_size

            # Room for a page, but not for a move.
            worker.rlimit(resource.RLIMIT_FSIZE, (written + 5000, usual[1]))
            assert_told_to_try_again(player.get("/healthz"), player.send(LINE[1]))

            worker.rlimit(resource.RLIMIT_FSIZE, usual)
            assert_play_resumes(player)

else:

    def drop_connections(site):
        others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        site.sql(f"SELECT pg_terminate_backend(pid, 5000) FROM {others}")

    def test_no_player_notices_a_database_that_restarted_while_it_was_idle(site, second_server):
        crowd = [Player(second_server.port) for _ in range(16)]
        with site.locked():  # so that the pool fills
            race(*(partial(player.get, "/healthz") for player in crowd))

        drop_connections(site)

        assert crowd[0].open("scorpion", 4).status == 200

    def test_a_read_only_database_says_try_again_and_play_resumes(site, player):
        player.play(LINE[0])

        site.set_read_only("on")
        try:
            drop_connections(site)
            answers = attempts(player)
        finally:
            site.set_read_only("off")  # and whatever connections were made meanwhile stay

        assert_told_to_try_again(*answers)
        assert_play_resumes(player)

    def test_a_frozen_database_says_try_again_and_play_resumes(site):
        with Relay(site.postgresql_url) as relay, site.serving(DATABASE_URL=relay.url) as server:
            player = Player(server.port)
            player.open("scorpion", 4)
            player.play(LINE[0])

            with relay.frozen():
                assert_told_to_try_again(*attempts(player))

            assert_play_resumes(player)

    def test_an_unreachable_database_says_try_again_and_play_resumes(site):
        relay = Relay(site.postgresql_url)
        with ExitStack() as running:
            with relay:
                server = running.enter_context(site.serving(DATABASE_URL=relay.url))
                player = Player(server.port)
                player.open("scorpion", 4)
                player.play(LINE[0])

            assert_told_to_try_again(*attempts(player))

            with relay:
                assert_play_resumes(player)
